package org.juggle.framework.settings;

import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.juggle.bitstreams.virtual.VirtualBoards;
import org.juggle.framework.Dashboard;
import org.juggle.framework.LaunchException;
import org.juggle.framework.Launcher;
import org.juggle.framework.socket.SocketServer;

/**
 * The board of a run, and who may watch it. A command fills it from its options, and a program under the JCE provider
 * from the system properties, into which {@code juggle java} turns the same options. Each rule for them is here.
 */
public record Settings(Board board, Page page, Socket socket) {
    /** Its name is null unless one has been given. */
    public record Board(
            @Nullable String name,
            @Nullable Path waveform,
            @Nullable Path trustStore) {
        /** The one that the system property or the environment names, or null. */
        public static @Nullable String defaultName() {
            String name = System.getProperty("juggle.board", System.getenv("JUGGLE_BOARD"));
            return name == null || name.isEmpty() ? null : name;
        }

        public String nameOrVirtual() {
            return name == null ? VirtualBoards.DEFAULT : name;
        }

        /** Absent for a virtual board. */
        public Optional<Path> file() {
            return Optional.of(nameOrVirtual())
                    .filter(named -> !VirtualBoards.has(named))
                    .map(Path::of);
        }

        public void check() throws LaunchException {
            if (file().filter(file -> !Files.isRegularFile(file)).isPresent()) {
                throw new LaunchException(VirtualBoards.unknown(nameOrVirtual()));
            } else if (file().isPresent() && waveform != null) {
                throw new LaunchException("only a simulated board has a waveform");
            } else if (trustStore != null && !Files.isRegularFile(trustStore)) {
                throw new LaunchException("cannot read the trust store " + trustStore + ": no such file");
            }
        }

        public Launcher addTo(Launcher launcher) throws LaunchException {
            check();
            launcher.board(file().map(file -> file.toAbsolutePath().toString()).orElse(nameOrVirtual()));
            if (trustStore != null) {
                launcher.property(TRUST_STORE, trustStore.toAbsolutePath().toString());
            }
            return waveform == null ? launcher : launcher.waveform(waveform);
        }
    }

    /** The dashboard, which is wanted if it has an address. */
    public record Page(
            @Nullable InetSocketAddress address, @Nullable Path tokenFile, List<String> hosts) {
        void check() throws LaunchException {
            if (address == null && (tokenFile != null || !hosts.isEmpty())) {
                throw new LaunchException("the dashboard's options need --dashboard PORT");
            }
        }

        public Launcher addTo(Launcher launcher) throws LaunchException {
            check();
            return address == null ? launcher : launcher.withDashboard(new Dashboard(address, tokenFile, hosts));
        }
    }

    /** It is wanted if it has a path. */
    public record Socket(
            @Nullable Path path,
            @Nullable String group,
            @Nullable String adminGroup) {
        void check() throws LaunchException {
            if (path == null && (group != null || adminGroup != null)) {
                throw new LaunchException(
                        (group != null ? "--socket-group" : "--admin-group") + " needs --socket PATH");
            }
        }

        public @Nullable SocketServer bind() throws LaunchException {
            check();
            return path == null ? null : SocketServer.bind(path, group, adminGroup);
        }
    }

    private static final String TRUST_STORE = "juggle.trust.store";

    public static Settings ofSystemProperties() throws LaunchException {
        String address = System.getProperty("juggle.dashboard");
        String hosts = System.getProperty("juggle.dashboard.hosts");
        Settings settings = new Settings(
                new Board(Board.defaultName(), pathIn("juggle.waveform"), pathIn(TRUST_STORE)),
                new Page(
                        address == null ? null : Dashboard.addressOf(address),
                        pathIn("juggle.dashboard.tokenFile"),
                        hosts == null ? List.of() : List.of(hosts.split(",", -1))),
                new Socket(
                        pathIn("juggle.socket"),
                        System.getProperty("juggle.socket.group"),
                        System.getProperty("juggle.socket.adminGroup")));
        settings.board.check();
        settings.page.check();
        settings.socket.check();
        return settings;
    }

    private static @Nullable Path pathIn(String property) {
        String name = System.getProperty(property);
        return name == null ? null : Path.of(name);
    }
}
