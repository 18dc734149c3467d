package org.juggle.console.files;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import org.juggle.console.Failure;
import org.juggle.framework.files.Leftovers;

/**
 * A file that is to take the place of another. That of a secret is private, and has no name where the file system
 * allows. Any other is hidden: a lock marks it as in use, and the next draft in that folder removes those that a
 * killed process left.
 */
final class Draft implements AutoCloseable {
    static final Set<PosixFilePermission> OWNER_ONLY = PosixFilePermissions.fromString("rwx------");

    private static final Leftovers DRAFTS = new Leftovers("\\.juggle-\\p{XDigit}+\\.part", draft -> draft);

    private final Path file;
    private final Path target;
    private final boolean isSecret;
    private final @Nullable NamelessFile nameless;
    private final FileChannel channel;

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> DRAFTS.own().forEach(Draft::delete)));
    }

    Draft(Path target, boolean isSecret) throws IOException {
        Path folder = requireNonNull(target.getParent());
        this.target = target;
        this.isSecret = isSecret;
        this.file = folder.resolve(
                ".juggle-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".part");
        DRAFTS.own().add(file);
        this.nameless = isSecret ? NamelessFile.in(folder).orElse(null) : null;
        String mode = isSecret || Files.exists(target) ? "rw-------" : "rw-rw-rw-";
        this.channel = nameless != null
                ? FileChannel.open(nameless.handle(), READ, WRITE)
                : FileChannel.open(
                        file,
                        Set.of(CREATE_NEW, READ, WRITE),
                        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(mode)));
        try {
            channel.lock();
            DRAFTS.sweepBeside(file, Files.getOwner(nameless != null ? nameless.handle() : file));
        } catch (IOException e) {
            // Some file systems have no locks.
        }
    }

    FileChannel channel() {
        return channel;
    }

    /** It becomes the target. */
    void commit() throws IOException {
        Replaced old = Files.exists(target) ? new Replaced(target, isSecret) : null;
        if (old != null && !old.passesOnTo(nameless != null ? nameless.handle() : file)) {
            old.overwriteWith(channel);
            return;
        }
        // On disk first, or a crash could leave neither the old content nor the new.
        channel.force(false);
        if (nameless != null) {
            nameless.name(target, old == null ? Optional.empty() : Optional.of(file));
        } else {
            Files.move(file, target, StandardCopyOption.ATOMIC_MOVE);
        }
    }

    @Override
    public void close() throws IOException {
        try (nameless;
                channel) {
            delete(file);
        }
    }

    private static void delete(Path file) {
        try {
            Files.deleteIfExists(file);
        } catch (IOException e) {
            System.err.println("juggle: " + Failure.cannot("remove", file, e).getMessage());
        }
    }
}
