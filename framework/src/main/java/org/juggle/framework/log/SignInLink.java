package org.juggle.framework.log;

import static java.nio.file.attribute.PosixFilePermission.GROUP_EXECUTE;
import static java.nio.file.attribute.PosixFilePermission.GROUP_READ;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_EXECUTE;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_READ;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Collections;
import java.util.Set;

/** Shows the dashboard's link, which may hold its token, to whoever started the process and to nobody else. */
public final class SignInLink {
    private static final Path OUTPUT = Path.of("/proc/self/fd/1");
    private static final Path ERRORS = Path.of("/proc/self/fd/2");

    private SignInLink() {}

    /** What to print on standard output. */
    public static String forOutput(URI link) {
        return textFor(OUTPUT, link);
    }

    /** Prints it on standard error, past the log. */
    public static void announce(URI link) {
        System.err.println("juggle: the dashboard is at " + textFor(ERRORS, link));
    }

    static String textFor(Path stream, URI link) {
        if (link.getFragment() == null || isPrivate(stream)) {
            return link.toString();
        }
        try {
            Path file = Files.createTempFile("juggle-dashboard-", ".txt");
            file.toFile().deleteOnExit();
            Files.writeString(file, link + "\n");
            return link.resolve("/") + " (others may read this output, so the link that signs in is in " + file + ")";
        } catch (IOException e) {
            throw new UncheckedIOException("the dashboard's link cannot be saved; give --dashboard-token-file", e);
        }
    }

    private static boolean isPrivate(Path stream) {
        try {
            if (!Files.isRegularFile(stream)) {
                // That is how systemd connects a service to its journal.
                return System.getenv("JOURNAL_STREAM") == null
                        || !Files.readSymbolicLink(stream).toString().startsWith("socket:");
            }
            if (hasNone(stream, Set.of(GROUP_READ, OTHERS_READ))) {
                return true;
            }
            for (Path folder = stream.toRealPath().getParent(); folder != null; folder = folder.getParent()) {
                if (hasNone(folder, Set.of(GROUP_EXECUTE, OTHERS_EXECUTE))) {
                    return true;
                }
            }
            return false;
        } catch (IOException cannotTell) {
            return false;
        }
    }

    private static boolean hasNone(Path path, Set<PosixFilePermission> permissions) throws IOException {
        return Collections.disjoint(Files.getPosixFilePermissions(path), permissions);
    }
}
