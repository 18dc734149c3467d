package org.juggle.console.options;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.juggle.framework.LaunchException;
import org.juggle.framework.settings.Settings;
import org.juggle.framework.socket.SocketServer;
import picocli.CommandLine.Option;

/** The options of the commands that can listen on a socket. */
public final class SocketOptions {
    @Option(
            names = "--socket",
            paramLabel = "PATH",
            description = "Listens there for 'juggle shell' and OpenSSL. For run, the default is JUGGLE_SOCKET.")
    @Nullable
    Path path;

    @Option(
            names = "--socket-group",
            paramLabel = "GROUP",
            description = "Lets this group's members use services through the socket, but not the shell.")
    @Nullable
    String group;

    @Option(
            names = "--admin-group",
            paramLabel = "GROUP",
            description = "Lets this group's members use the shell too, and so do all that Juggle's user can.")
    @Nullable
    String adminGroup;

    public static @Nullable Path orFromEnvironment(@Nullable Path given) {
        String named = System.getenv().getOrDefault("JUGGLE_SOCKET", "");
        return given != null || named.isEmpty() ? given : Path.of(named);
    }

    public boolean isWanted() {
        return orFromEnvironment(path) != null;
    }

    /** Null if no socket is asked for. */
    public @Nullable SocketServer bind() throws LaunchException {
        return new Settings.Socket(orFromEnvironment(path), group, adminGroup).bind();
    }
}
