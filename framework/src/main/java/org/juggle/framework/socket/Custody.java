package org.juggle.framework.socket;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.UserPrincipal;
import java.util.List;
import jdk.net.ExtendedSocketOptions;

/** Finds out who is at a socket's other end, and who could put a socket at a path. */
final class Custody {
    private static final int STICKY = 01000;
    private static final int GROUP_WRITES = 0020;
    private static final int OTHERS_WRITE = 0002;

    /** Root, and this process's user. */
    private final List<UserPrincipal> ours;

    Custody() throws IOException {
        ours = List.of(Files.getOwner(Path.of("/")), Files.getOwner(Path.of("/proc/self")));
    }

    boolean isOurs(UserPrincipal user) {
        return ours.contains(user);
    }

    static UserPrincipal peerOf(SocketChannel channel) throws IOException {
        return channel.getOption(ExtendedSocketOptions.SO_PEERCRED).user();
    }

    /** Refuses a listener that is neither ours, nor has been given its path by one of ours. */
    void checkListener(SocketChannel channel, Path socket) throws IOException {
        UserPrincipal peer = peerOf(channel);
        if (!isOurs(peer)) {
            try {
                checkGivenTo(peer, socket);
            } catch (IOException e) {
                throw new IOException("the user " + peer.getName() + " listens there, and " + e.getMessage(), e);
            }
        }
    }

    /** Refuses a folder in which a user other than ours could make or replace a socket. */
    void checkOurs(Path folder) throws IOException {
        UserPrincipal root = ours.get(0);
        checkFolder(follow(folder.toAbsolutePath(), root), root, false);
    }

    /** Refuses a socket of another user unless one of ours has given that user the path. */
    void checkGivenTo(UserPrincipal keeper, Path socket) throws IOException {
        follow(socket.toAbsolutePath(), keeper);
    }

    /** Checks each folder that the kernel passes, also on the way to a link's target. Returns the real path. */
    private Path follow(Path path, UserPrincipal keeper) throws IOException {
        // It fails on a loop of links.
        Path real = path.toRealPath();
        Path folder = requireNonNull(path.getRoot());
        for (Path name : path) {
            Path entry = folder.resolve(name);
            checkFolder(folder, keeper, isOurs(Files.getOwner(entry, NOFOLLOW_LINKS)));
            folder = Files.isSymbolicLink(entry)
                    ? follow(folder.resolve(Files.readSymbolicLink(entry)), keeper)
                    : entry.normalize();
        }
        return real;
    }

    /** In a folder such as /tmp, anybody can take a name, but nobody can take away one of ours. */
    private void checkFolder(Path folder, UserPrincipal keeper, boolean entryIsOurs) throws IOException {
        PosixFileAttributes attributes = Files.readAttributes(folder, PosixFileAttributes.class);
        UserPrincipal owner = attributes.owner();
        if (!isOurs(owner) && !owner.equals(keeper)) {
            throw new IOException("the folder " + folder + " belongs to " + owner.getName()
                    + ", who could put another socket in its place");
        }
        int mode = (Integer) Files.getAttribute(folder, "unix:mode");
        // Many systems give each user a group of that name, and let it write to all that the user makes.
        boolean hasOwnGroup = attributes.group().getName().equals(owner.getName());
        boolean isOpen = (mode & (hasOwnGroup ? OTHERS_WRITE : OTHERS_WRITE | GROUP_WRITES)) != 0;
        if (isOpen && !((mode & STICKY) != 0 && entryIsOurs)) {
            throw new IOException("other users can write to the folder " + folder
                    + ", and so put another socket in its place; use one such as $XDG_RUNTIME_DIR");
        }
    }
}
