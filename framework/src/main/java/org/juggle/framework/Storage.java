package org.juggle.framework;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Comparator;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * A framework's cache: a private temporary folder, so that no start depends on how the last run
 * ended. A lock marks it as in use, and the next start removes what a killed process left.
 */
final class Storage {
    private static final String PREFIX = "juggle-cache-";
    private static final String LOCK = "lock";
    /** Closing any channel to a file drops this process's lock on it, so these are never probed. */
    private static final Set<Path> OWN = ConcurrentHashMap.newKeySet();

    private final Path folder;
    private final FileChannel lock;

    private Storage(Path folder, FileChannel lock) {
        this.folder = folder;
        this.lock = lock;
    }

    static Storage create() throws IOException {
        // Frameworks load a bundle's native code from their cache. The board reports a folder that is of no use.
        Path natives = Path.of(System.getProperty("juggle.native.dir", System.getProperty("java.io.tmpdir")));
        boolean usable = Files.isDirectory(natives) && Files.isWritable(natives);
        Path folder = usable ? Files.createTempDirectory(natives, PREFIX) : Files.createTempDirectory(PREFIX);
        OWN.add(folder);
        // Locked before it has its name, or another start could take the folder for abandoned.
        Path unnamed = folder.resolve(LOCK + ".new");
        FileChannel lock = FileChannel.open(unnamed, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        lock.lock();
        Files.move(unnamed, folder.resolve(LOCK));
        try (DirectoryStream<Path> siblings =
                Files.newDirectoryStream(requireNonNull(folder.getParent()), PREFIX + "*")) {
            siblings.forEach(sibling -> deleteIfAbandoned(sibling, folder));
        }
        return new Storage(folder, lock);
    }

    private static synchronized void deleteIfAbandoned(Path sibling, Path own) {
        try {
            if (OWN.contains(sibling)
                    || Files.isSymbolicLink(sibling)
                    || !Files.getOwner(sibling).equals(Files.getOwner(own))) {
                return;
            }
            try (FileChannel probe = FileChannel.open(sibling.resolve(LOCK), StandardOpenOption.WRITE)) {
                if (probe.tryLock() != null) {
                    deleteTree(sibling);
                }
            }
        } catch (IOException | UncheckedIOException e) {
            // Another process is making or removing it.
        }
    }

    private static void deleteTree(Path root) throws IOException {
        try (Stream<Path> tree = Files.walk(root)) {
            for (Path path : tree.sorted(Comparator.reverseOrder()).toList()) {
                Files.deleteIfExists(path);
            }
        }
    }

    Path folder() {
        return folder;
    }

    void delete() {
        try (lock) {
            deleteTree(folder);
        } catch (IOException | UncheckedIOException e) {
            Log.warn("the cache " + folder + " cannot be removed: " + e);
        }
        OWN.remove(folder);
    }
}
