package org.juggle.flow;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.juggle.flow.hdl.DesignException;
import org.juggle.flow.hdl.SavedText;
import org.juggle.flow.hdl.Sources;
import org.juggle.flow.hdl.Tool;

/**
 * A project's {@code target/juggle}, with copies of the makefiles and the shared RTL. So every path is relative and
 * has no spaces, which make cannot take, wherever the project and Juggle lie. A file is written only when it changes.
 */
final class BuildFolder {
    static final Path SOURCES = Path.of("src/main/verilog");
    static final Path GENERATED = Path.of("target/generated-sources/annotations");
    static final Path COMPILED = Path.of("target/generated-sources/verilog");
    static final Path CLASSES = Path.of("target/classes");
    static final Path FOLDER = Path.of("target/juggle");
    static final Path HEADERS = FOLDER.resolve("include");
    static final Path RTL = FOLDER.resolve("rtl");

    static final Path RUNTIME = FOLDER.resolve("runtime/libverilated.a");
    private static final String SHIPPED = "META-INF/juggle-flow";

    final Path project;

    BuildFolder(Path project) throws IOException {
        this.project = project;
        Path code = Path.of(URI.create(BuildFolder.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toString()));
        try (FileSystem jar = Files.isDirectory(code) ? null : FileSystems.newFileSystem(code)) {
            Path shipped = jar == null ? code.resolve(SHIPPED) : jar.getPath(SHIPPED);
            for (Path file : filesIn(shipped, "")) {
                write(FOLDER.resolve(shipped.relativize(file).toString()), Files.readAllBytes(file));
            }
        }
        Files.createDirectories(project.resolve(HEADERS));
        for (Path header : filesIn(project.resolve(GENERATED), ".vh")) {
            write(HEADERS.resolve(header.getFileName()), Files.readAllBytes(header));
        }
    }

    static List<Path> filesIn(Path folder, String ending) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> tree = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
            return tree.filter(
                            file -> Files.isRegularFile(file) && file.toString().endsWith(ending))
                    .sorted()
                    .toList();
        }
    }

    /** The folders that modules and includes are found in. */
    private List<Path> libraries() throws IOException {
        try (Stream<Path> shared = Files.list(project.resolve(RTL))) {
            return Stream.concat(
                            Stream.of(COMPILED, SOURCES, SOURCES.resolveSibling("vhdl"), HEADERS),
                            shared.map(project::relativize).sorted())
                    .toList();
        }
    }

    Sources sources() throws IOException {
        Path list = project.resolve(SOURCES).resolve(Sources.PREFERENCES);
        List<Path> preferred = (Files.exists(list)
                        ? new String(SavedText.read(list).getBytes(ISO_8859_1), UTF_8)
                        : "")
                .lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                .map(line -> SOURCES.resolve(line.replace('\\', '/').replace('\0', '?'))
                        .normalize())
                .toList();
        for (Path file : preferred) {
            if (!Files.exists(project.resolve(file))) {
                throw new IOException(
                        SOURCES.resolve(Sources.PREFERENCES) + " names " + file + ", which does not exist");
            }
        }
        return new Sources(project, libraries(), preferred);
    }

    void writeLines(Path file, List<String> lines) throws IOException {
        write(file, (String.join("\n", lines) + "\n").getBytes(UTF_8));
    }

    boolean holds(Path file, byte[] content) throws IOException {
        return Files.exists(project.resolve(file)) && Arrays.equals(Files.readAllBytes(project.resolve(file)), content);
    }

    void write(Path file, byte[] content) throws IOException {
        if (!holds(file, content)) {
            Files.createDirectories(project.resolve(file).getParent());
            Files.write(project.resolve(file), content);
        }
    }

    /** Of the names and contents of all that a core may be made of. */
    String digest() throws IOException {
        CRC32C digest = new CRC32C();
        for (Path folder : Stream.concat(libraries().stream(), Stream.of(FOLDER.resolve("native")))
                .toList()) {
            for (Path file : filesIn(project.resolve(folder), "")) {
                digest.update(project.relativize(file).toString().getBytes(UTF_8));
                digest.update(Files.readAllBytes(file));
            }
        }
        return Long.toHexString(digest.getValue());
    }

    void make(String makefile, String... arguments) throws IOException, DesignException, InterruptedException {
        Stream<String> fixed = Stream.of(
                "make",
                "-s",
                "-f" + FOLDER.resolve("native").resolve(makefile),
                "RTL=" + RTL,
                "RUNTIME=" + RUNTIME,
                "GENERATED=" + HEADERS);
        run(Stream.concat(fixed, Stream.of(arguments)).toArray(String[]::new));
    }

    String run(String... command) throws IOException, DesignException, InterruptedException {
        return Tool.run(project, List.of(command));
    }
}
