package org.juggle.console.files;

import static java.nio.file.attribute.PosixFilePermission.GROUP_READ;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_READ;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.util.EnumSet;
import java.util.Set;

/** An existing output, which keeps its owner, group and links. A secret takes it from the eyes of the whole machine. */
final class Replaced {
    private final Path file;
    private final PosixFileAttributes before;
    private final Set<PosixFilePermission> permissions = EnumSet.noneOf(PosixFilePermission.class);
    private final boolean isSecret;

    Replaced(Path file, boolean isSecret) throws IOException {
        this.file = file;
        this.before = Files.readAttributes(file, PosixFileAttributes.class);
        this.isSecret = isSecret;
        permissions.addAll(before.permissions());
        if (isSecret && permissions.contains(OTHERS_READ)) {
            permissions.retainAll(Draft.OWNER_ONLY);
        }
    }

    /** Makes a draft its like, and returns whether that can take its place with nothing lost. */
    boolean passesOnTo(Path draft) throws IOException {
        // The group's bits may stand for an access list, which the JDK cannot copy.
        if ((int) Files.getAttribute(file, "unix:nlink") > 1 || (isSecret && permissions.contains(GROUP_READ))) {
            return false;
        }
        PosixFileAttributeView like = Files.getFileAttributeView(draft, PosixFileAttributeView.class);
        try {
            like.setOwner(before.owner());
            like.setGroup(before.group());
            like.setPermissions(permissions);
            return true;
        } catch (FileSystemException notOurs) {
            return false;
        }
    }

    /** What lies beyond its end goes first, so that a full disk leaves it as it was. */
    void overwriteWith(FileChannel content) throws IOException {
        if (!permissions.equals(before.permissions())) {
            try {
                Files.setPosixFilePermissions(file, permissions);
            } catch (FileSystemException e) {
                throw new IOException("everyone can read it, and only its owner can change that", e);
            }
        }
        try (FileChannel target = FileChannel.open(file, StandardOpenOption.WRITE)) {
            long common = Math.min(target.size(), content.size());
            try {
                copy(content, target, common, content.size());
            } catch (IOException e) {
                target.truncate(common);
                throw e;
            }
            copy(content, target, 0, common);
            target.truncate(content.size());
        }
    }

    private static void copy(FileChannel from, FileChannel to, long start, long end) throws IOException {
        to.position(start);
        for (long at = start; at < end; ) {
            at += from.transferTo(at, end - at, to);
        }
    }
}
