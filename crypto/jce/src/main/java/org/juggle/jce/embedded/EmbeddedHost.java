package org.juggle.jce.embedded;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.juggle.controller.JuggleException;
import org.juggle.controller.Juggler;
import org.juggle.framework.Home;
import org.juggle.framework.JuggleFramework;
import org.juggle.framework.LaunchException;
import org.juggle.framework.Launcher;
import org.juggle.framework.log.SignInLink;
import org.juggle.framework.settings.Settings;
import org.juggle.framework.socket.OwnerConnection;
import org.juggle.framework.socket.SocketServer;
import org.juggle.framework.steering.RunOn;
import org.juggle.framework.steering.RunReport;
import org.juggle.framework.steering.Steering;
import org.juggle.jce.osgi.JugglerSessions;
import org.juggle.jce.sessions.Host;
import org.juggle.jce.sessions.JdkWork;
import org.juggle.jce.sessions.SessionSource;
import org.osgi.framework.hooks.weaving.WeavingHook;

/**
 * Starts a framework as the system properties {@code juggle.on}, {@code board}, {@code waveform} and {@code report}
 * say, or one that uses a service's board, or none.
 */
public final class EmbeddedHost implements Host {
    private final RunOn on =
            RunOn.valueOf(System.getProperty("juggle.on", "auto").toUpperCase(Locale.ROOT));
    private final boolean hasBoard = Host.isBoardWanted();
    private final Settings settings;
    private final String board;
    private final @Nullable String report = System.getProperty("juggle.report");
    private final Map<String, JdkWork> jdkWork = new ConcurrentHashMap<>();
    private final Path home;
    private volatile @Nullable Juggler juggler;

    public EmbeddedHost(Path home) throws IOException {
        this.home = home;
        try {
            this.settings = Settings.ofSystemProperties();
        } catch (LaunchException e) {
            throw new IOException(e.getMessage(), e);
        }
        this.board = hasBoard ? settings.board().nameOrVirtual() : RunReport.NO_BOARD;
        if (report != null) {
            Path file = Path.of(report).toAbsolutePath();
            if (Files.isDirectory(file)
                    || !Files.isWritable(Files.exists(file) ? file : requireNonNull(file.getParent()))) {
                throw new IOException("cannot write " + report);
            }
            Runtime.getRuntime().addShutdownHook(new Thread(() -> writeReport(file), "juggle-report"));
        }
    }

    @Override
    public SessionSource start() throws IOException {
        if (!hasBoard && !Host.isGuest()) {
            return new Source(null);
        }
        Launcher plain = new Launcher(new Home(home));
        Launcher launcher = (hasBoard
                        ? on.prepare(plain)
                        : OwnerConnection.prepare(
                                plain, OwnerConnection.namedSocket().orElseThrow()))
                .leftRunningAtExit()
                .sharePackage(StandardErrorLog.class.getPackageName())
                .beforeBundles(context -> context.registerService(WeavingHook.class, new LogDiversion(), null));
        if (Host.isWatched()) {
            launcher.beforeBundles(context -> context.registerService(WeavingHook.class, new DaemonThreads(), null));
        }
        // What the log would warn of ends these runs, which say so in their own one line.
        StandardErrorLog.setMuted(on == RunOn.FPGA || on == RunOn.FLIP);
        try {
            if (hasBoard) {
                settings.page().addTo(settings.board().addTo(launcher));
            }
            SocketServer server = settings.socket().bind();
            JuggleFramework framework = launcher.start();
            juggler = framework.juggler();
            if (!hasBoard) {
                return new Source(new JugglerSessions(framework.context()));
            }
            Steering steering = Steering.start(framework.juggler(), on);
            framework.dashboard().ifPresent(SignInLink::announce);
            if (server != null) {
                server.serve(framework);
            }
            return new Source(new SteeredSessions(new JugglerSessions(framework.context()), steering, on));
        } catch (LaunchException | JuggleException e) {
            throw new IOException(e.getMessage(), e);
        } finally {
            StandardErrorLog.setMuted(false);
        }
    }

    /** The framework's services, if there is one, and the counts for the report. */
    private final class Source implements SessionSource {
        private final @Nullable SessionSource services;

        Source(@Nullable SessionSource services) {
            this.services = services;
        }

        @Override
        public @Nullable Placing placing(String service) {
            return services == null ? null : services.placing(service);
        }

        @Override
        public <T> @Nullable Opened<T> open(String service, Class<T> type) {
            return services == null ? null : services.open(service, type);
        }

        @Override
        public @Nullable JdkWork jdkWork(String service) {
            return report == null ? null : jdkWork.computeIfAbsent(service, none -> new JdkWork());
        }
    }

    private void writeReport(Path file) {
        Juggler started = juggler;
        RunReport all = started == null ? RunReport.ofNothing(board) : RunReport.of(started.snapshot());
        for (Map.Entry<String, JdkWork> work : jdkWork.entrySet()) {
            all = all.plusJavaCalls(
                    work.getKey(), work.getValue().calls(), work.getValue().bytes());
        }
        try {
            Files.writeString(file, all.toJson());
        } catch (IOException e) {
            System.err.println("juggle: cannot write " + file + ": " + e);
        }
    }
}
