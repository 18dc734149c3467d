package org.juggle.framework;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.juggle.framework.files.Leftovers;
import org.juggle.framework.log.Log;

/**
 * A framework's cache: a private temporary folder, so that no start depends on how the last run
 * ended. A lock marks it as in use, and the next start removes what a killed process left.
 */
final class Storage {
    private static final String PREFIX = "juggle-cache-";
    private static final String LOCK = "lock";
    private static final Set<PosixFilePermission> PRIVATE = PosixFilePermissions.fromString("rwx------");
    private static final Leftovers CACHES = new Leftovers(PREFIX + ".*", cache -> cache.resolve(LOCK));

    /** How long an exit waits for a step of the start. */
    private static final long WAIT_SECONDS = 5;

    private final ReentrantLock inUse = new ReentrantLock();
    private volatile boolean deleted;
    private volatile @Nullable Path folder;
    private volatile @Nullable FileChannel lock;
    private volatile @Nullable UserPrincipal owner;
    private volatile List<Path> subfolders = List.of();

    /** While it is open the folder stays, so a framework that is starting cannot make parts of it anew. */
    final class Use implements AutoCloseable {
        /** Makes it at first. */
        Path folder() throws IOException {
            if (folder == null) {
                create();
            }
            return Storage.this.folder();
        }

        /** Makes it anew, and locks it again, if the system has cleaned its temporary folder since. */
        Path restoredFolder() throws IOException {
            Path own = Storage.this.folder();
            if (!Files.exists(own, LinkOption.NOFOLLOW_LINKS)) {
                Files.createDirectory(own, PosixFilePermissions.asFileAttribute(PRIVATE));
            }
            // Its name is known by now, so another user could have made it.
            PosixFileAttributes found = Files.readAttributes(own, PosixFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
            if (!found.isDirectory() || !found.owner().equals(owner)) {
                throw new IOException("the cache " + own + " is no longer Juggle's own; restart Juggle");
            }
            if (!Files.exists(own.resolve(LOCK))) {
                requireNonNull(lock).close();
                takeLock(own);
            }
            for (Path subfolder : subfolders) {
                Files.createDirectories(subfolder);
            }
            return own;
        }

        /** For {@link #restoredFolder}, as a framework counts on the folders that it has made. */
        void rememberSubfolders() {
            try (Stream<Path> tree = Files.walk(Storage.this.folder())) {
                subfolders = tree.filter(Files::isDirectory).toList();
            } catch (IOException | UncheckedIOException e) {
                // Something is being removed from it, so those of the last time must do.
            }
        }

        @Override
        public void close() {
            inUse.unlock();
        }
    }

    @SuppressWarnings("LockNotBeforeTry") // the use unlocks
    Use use() throws IOException {
        inUse.lock();
        if (deleted) {
            inUse.unlock();
            throw new IOException("the JVM is exiting");
        }
        return new Use();
    }

    private void create() throws IOException {
        // Frameworks load a bundle's native code from their cache. The board reports a folder that is of no use.
        Path natives = Path.of(System.getProperty("juggle.native.dir", System.getProperty("java.io.tmpdir")));
        boolean usable = Files.isDirectory(natives) && Files.isWritable(natives);
        Path made = usable ? Files.createTempDirectory(natives, PREFIX) : Files.createTempDirectory(PREFIX);
        folder = made;
        CACHES.own().add(made);
        owner = Files.getOwner(made);
        takeLock(made);
        CACHES.sweepBeside(made, owner);
    }

    private void takeLock(Path own) throws IOException {
        lock = FileChannel.open(own.resolve(LOCK), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        lock.lock();
        lock.write(ByteBuffer.allocate(1));
    }

    Path folder() {
        return requireNonNull(folder);
    }

    @SuppressWarnings("try") // the channel is only closed
    void delete() {
        deleted = true;
        awaitUse();
        Path made = folder;
        if (made == null) {
            return;
        }
        try (FileChannel unused = lock) {
            synchronized (this) {
                Leftovers.deleteTree(made);
            }
        } catch (NoSuchFileException deletedBefore) {
            // Both a failed start and the exit remove it.
        } catch (IOException | UncheckedIOException e) {
            Log.warn("the cache " + made + " cannot be removed: " + e);
        }
        CACHES.own().remove(made);
    }

    private void awaitUse() {
        try {
            if (inUse.tryLock(WAIT_SECONDS, TimeUnit.SECONDS)) {
                inUse.unlock();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
