package org.juggle.kit.importer;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** The folder that an import reads, which it never writes to, and a temporary one for the tools. */
final class SourceTree implements AutoCloseable {
    private static final int LARGEST_FILE_BYTES = 64 << 20;
    private static final long MOST_UNPACKED_BYTES = 1L << 30;

    private final Path temporary;
    private final Path root;
    private final Optional<Path> namedFile;

    /** {@code source} is a folder, a ZIP archive, or one file among others, which may list them. */
    SourceTree(Path source) throws IOException {
        if (!Files.exists(source)) {
            throw new IOException(source + " does not exist");
        }
        if (source.toString().matches("(?is).*\\.(java|class|jar)") && Files.isRegularFile(source)) {
            throw new IOException(source + " is Java, and import takes a core in Verilog or VHDL. To make a core of a "
                    + "method, use juggle accelerate 'CLASS#METHOD' DIR");
        } else if (source.toString().matches("(?is).*\\.(c|cc|cpp|h|hpp)") && Files.isRegularFile(source)) {
            throw new IOException(
                    source + " is C or C++. Synthesize it with HLS first, and import the solution's folder");
        }
        boolean isHdl = source.toString().matches("(?is).*\\.(s?v|vhdl?)") && Files.isRegularFile(source);
        namedFile = isHdl ? Optional.of(source.getFileName()) : Optional.empty();
        temporary = Files.createTempDirectory("juggle-import-");
        if (isHdl || FileList.isOne(source) || Files.isDirectory(source)) {
            root = (Files.isDirectory(source) ? source : source.toAbsolutePath().resolveSibling("")).toRealPath();
            return;
        }
        root = Files.createDirectory(temporary.resolve("unpacked"));
        try {
            unpack(source);
        } catch (ZipException | InvalidPathException e) {
            close();
            throw new IOException(source + " is no folder, and no sound ZIP archive: " + e.getMessage(), e);
        }
    }

    private void unpack(Path archive) throws IOException {
        long unpacked = 0;
        try (ZipFile zip = new ZipFile(archive.toFile(), ISO_8859_1)) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                // Archives made on Windows may have its separator.
                String name = entry.getName().replace('\\', '/');
                Path file = root.resolve(name).normalize();
                if (!file.startsWith(root)) {
                    throw new ZipException("it has a file outside itself");
                } else if (name.endsWith("/") || name.startsWith("__MACOSX/")) {
                    continue;
                }
                try (InputStream content = zip.getInputStream(entry)) {
                    byte[] bytes = content.readNBytes(LARGEST_FILE_BYTES + 1);
                    unpacked += bytes.length;
                    if (unpacked > MOST_UNPACKED_BYTES) {
                        throw new ZipException("it unpacks to more than 1 GiB; unpack the core's folder yourself");
                    } else if (bytes.length <= LARGEST_FILE_BYTES) {
                        Files.write(Files.createDirectories(file.getParent()).resolve(file.getFileName()), bytes);
                    }
                }
            }
        }
    }

    Path root() {
        return root;
    }

    /** A place that the author has named, from the root or from the current folder, as a path from the root. */
    Path find(Path named) throws IOException {
        Path place = Files.exists(root.resolve(named)) ? root.resolve(named) : named.toAbsolutePath();
        if (!Files.exists(place)) {
            throw new IOException(named + " does not exist");
        }
        return root.relativize(
                Files.isDirectory(place)
                        ? place.toRealPath()
                        : place.resolveSibling("").toRealPath().resolve(place.getFileName()));
    }

    /** Relative to the root. */
    Optional<Path> namedFile() {
        return namedFile;
    }

    Path work() {
        return temporary.resolve("work");
    }

    @Override
    public void close() throws IOException {
        try (Stream<Path> tree = Files.walk(temporary)) {
            for (Path file : tree.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }
}
