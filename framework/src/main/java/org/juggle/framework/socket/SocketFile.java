package org.juggle.framework.socket;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.net.ConnectException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipalNotFoundException;
import java.security.SecureRandom;
import org.jspecify.annotations.Nullable;

/** A listening socket's name in the file system. */
final class SocketFile {
    /** The address has room for 107 bytes, of which Java uses 106. */
    private static final int LONGEST_PATH = 106;

    private static final int FILE_TYPE = 0xF000;
    private static final int SOCKET = 0xC000;

    private final Path path;
    private final Object identity;

    private SocketFile(Path path) throws IOException {
        this.path = path;
        this.identity = identityOf(path);
    }

    /** Only the owner can connect, and the members of {@code group} if there is one. */
    static SocketFile bind(ServerSocketChannel channel, Path path, @Nullable String group) throws IOException {
        Path folder = path.toAbsolutePath().getParent();
        if (folder == null || !Files.isDirectory(folder)) {
            throw new IOException("its folder does not exist");
        }
        checkLength(path);
        new Custody().checkOurs(folder);
        // Or two that start at once could both find a stale socket, and the second remove the first's new one.
        Path lockFile = path.resolveSibling("." + path.getFileName() + ".lock");
        try (FileChannel lock =
                FileChannel.open(lockFile, StandardOpenOption.CREATE, StandardOpenOption.WRITE, NOFOLLOW_LINKS)) {
            if (lock.tryLock() == null) {
                throw new OverlappingFileLockException();
            }
            try {
                removeIfStale(path);
                bindInPrivate(channel, path, group);
                return new SocketFile(path);
            } finally {
                Files.deleteIfExists(lockFile);
            }
        } catch (OverlappingFileLockException e) {
            throw new IOException("another Juggle is starting to listen there", e);
        }
    }

    private static void checkLength(Path path) throws IOException {
        int excess = path.toString().getBytes(UTF_8).length - LONGEST_PATH;
        if (excess > 0) {
            throw new IOException("the path is " + excess + " bytes too long for a socket");
        }
    }

    private static void removeIfStale(Path path) throws IOException {
        if (!Files.exists(path, NOFOLLOW_LINKS)) {
            return;
        }
        if (((Integer) Files.getAttribute(path, "unix:mode", NOFOLLOW_LINKS) & FILE_TYPE) != SOCKET) {
            throw new IOException("it exists, and is no socket");
        }
        try (SocketChannel probe = SocketChannel.open(StandardProtocolFamily.UNIX)) {
            // A listener that has stopped accepting would block it.
            probe.configureBlocking(false);
            probe.connect(UnixDomainSocketAddress.of(path));
        } catch (ConnectException nobodyListens) {
            Files.delete(path);
            return;
        }
        throw new IOException("another process listens there");
    }

    /** Java cannot set the umask, so the socket gets its permissions in a folder that nobody else can enter. */
    private static void bindInPrivate(ServerSocketChannel channel, Path path, @Nullable String group)
            throws IOException {
        Path folder = path.resolveSibling("." + Integer.toString(new SecureRandom().nextInt(1 << 25), 32));
        Path hidden = folder.resolve("s");
        checkLength(hidden);
        Files.createDirectory(
                folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        try {
            channel.bind(UnixDomainSocketAddress.of(hidden), Greetings.MOST_WAITING);
            PosixFileAttributeView file = Files.getFileAttributeView(hidden, PosixFileAttributeView.class);
            if (group != null) {
                file.setGroup(
                        path.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByGroupName(group));
            }
            // Not through the view, which may open the file. A socket cannot be opened.
            Files.setAttribute(hidden, "unix:mode", group == null ? 0600 : 0660);
            // Unlike a rename, a link replaces nothing.
            Files.createLink(path, hidden);
        } catch (UserPrincipalNotFoundException e) {
            throw new IOException("there is no group '" + group + "'", e);
        } finally {
            Files.deleteIfExists(hidden);
            Files.delete(folder);
        }
    }

    private static Object identityOf(Path path) throws IOException {
        return Files.readAttributes(path, BasicFileAttributes.class, NOFOLLOW_LINKS)
                .fileKey();
    }

    /** Leaves alone what another process has put in its place. */
    void remove() {
        try {
            if (identity.equals(identityOf(path))) {
                Files.delete(path);
            }
        } catch (IOException e) {
            // It is gone, or the next start finds it stale.
        }
    }
}
