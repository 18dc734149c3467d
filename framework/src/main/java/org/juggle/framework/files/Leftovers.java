package org.juggle.framework.files;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.UserPrincipal;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One kind of temporary file or folder. Its user holds a lock on a file, and writes to that file only then. So one
 * whose file has content and no lock was left by a process that was killed. Thread-safe.
 */
public final class Leftovers {
    /** What has not been locked after this long never will be. */
    private static final Duration TIME_TO_LOCK = Duration.ofMinutes(1);

    private final Pattern name;
    private final UnaryOperator<Path> lockOf;

    /** Closing any channel to a file drops this process's lock on it, so these are never probed. */
    private final Set<Path> own = ConcurrentHashMap.newKeySet();

    public Leftovers(String namePattern, UnaryOperator<Path> lockOf) {
        this.name = Pattern.compile(namePattern);
        this.lockOf = lockOf;
    }

    /** Those of this process. Add one before it is locked. */
    public Set<Path> own() {
        return own;
    }

    /** Removes what this user has left in the folder of one of this process's own. */
    public synchronized void sweepBeside(Path one, UserPrincipal owner) {
        try (DirectoryStream<Path> others = Files.newDirectoryStream(
                requireNonNull(one.getParent()),
                other -> name.matcher(other.getFileName().toString()).matches())) {
            others.forEach(other -> removeIfLeft(other, owner));
        } catch (IOException | DirectoryIteratorException e) {
            // Some folders cannot be listed.
        }
    }

    private void removeIfLeft(Path other, UserPrincipal owner) {
        Path lock = lockOf.apply(other);
        try {
            if (own.contains(other)
                    || Files.isSymbolicLink(other)
                    || !Files.getOwner(other).equals(owner)) {
                return;
            }
            boolean isOld = Files.getLastModifiedTime(other)
                    .toInstant()
                    .isBefore(Instant.now().minus(TIME_TO_LOCK));
            if (!Files.isRegularFile(lock, NOFOLLOW_LINKS)) {
                if (isOld && !lock.equals(other)) {
                    deleteTree(other);
                }
                return;
            }
            try (FileChannel probe = FileChannel.open(lock, StandardOpenOption.WRITE, NOFOLLOW_LINKS)) {
                if ((isOld || probe.size() != 0) && probe.tryLock() != null) {
                    deleteTree(other);
                }
            }
        } catch (IOException | UncheckedIOException e) {
            // Another process is making or removing it, or the file system has no locks.
        }
    }

    public static void deleteTree(Path root) throws IOException {
        try (Stream<Path> tree = Files.walk(root)) {
            for (Path path : tree.sorted(Comparator.reverseOrder()).toList()) {
                Files.deleteIfExists(path);
            }
        }
    }
}
