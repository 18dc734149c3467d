package org.juggle.jce.embedded;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.juggle.framework.Dashboard;
import org.juggle.framework.JuggleFramework;
import org.juggle.framework.LaunchException;
import org.juggle.framework.Launcher;
import org.juggle.framework.log.SignInLink;
import org.juggle.framework.socket.SocketServer;
import org.juggle.jce.sessions.Host;
import org.osgi.framework.hooks.weaving.WeavingHook;

/** The ways to watch a program, as the system properties {@code juggle.socket} and {@code juggle.dashboard} ask. */
final class SocketAndDashboard {
    private final @Nullable SocketServer server;

    SocketAndDashboard(Launcher launcher) throws LaunchException {
        String address = System.getProperty("juggle.dashboard");
        if (address != null) {
            String tokenFile = System.getProperty("juggle.dashboard.tokenFile");
            String hosts = System.getProperty("juggle.dashboard.hosts");
            launcher.withDashboard(new Dashboard(
                    Dashboard.addressOf(address),
                    tokenFile == null ? null : Path.of(tokenFile),
                    hosts == null ? List.of() : List.of(hosts.split(",", -1))));
        }
        if (Host.isWatched()) {
            launcher.beforeBundles(context -> context.registerService(WeavingHook.class, new DaemonThreads(), null));
        }
        String socket = System.getProperty("juggle.socket");
        server = socket == null
                ? null
                : SocketServer.bind(
                        Path.of(socket),
                        System.getProperty("juggle.socket.group"),
                        System.getProperty("juggle.socket.adminGroup"));
    }

    void admitTo(JuggleFramework framework) {
        framework.dashboard().ifPresent(SignInLink::announce);
        if (server != null) {
            server.serve(framework);
        }
    }
}
