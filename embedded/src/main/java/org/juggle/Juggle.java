package org.juggle;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.juggle.controller.JuggleException;
import org.juggle.controller.Juggler;
import org.juggle.controller.ServiceStatus;
import org.juggle.controller.Session;
import org.juggle.controller.Snapshot;
import org.juggle.framework.Home;
import org.juggle.framework.JuggleFramework;
import org.juggle.framework.LaunchException;
import org.juggle.framework.Launcher;
import org.juggle.framework.settings.Settings;
import org.juggle.framework.socket.OwnerConnection;
import org.osgi.framework.BundleException;

/**
 * Juggle in an ordinary Java program. It finds the co-modules on the class path, and hands out their services.
 *
 * <pre>{@code
 * try (Juggle juggle = Juggle.start()) {
 *     ScaleService scale = juggle.service(ScaleService.class);
 * }
 * }</pre>
 *
 * <p>With a board, the controller {@code adaptive} decides where calls run. With none, they run in Java. Thread-safe.
 */
public final class Juggle implements AutoCloseable {
    private final JuggleFramework framework;
    private final Juggler juggler;
    private final Map<String, Session<?>> sessions = new HashMap<>();

    /** Chooses how Juggle starts. Not thread-safe. */
    public static final class Builder {
        private final Map<String, String> properties = new HashMap<>();
        private @Nullable String board = Settings.Board.defaultName();
        private @Nullable Path socket = OwnerConnection.namedSocket().orElse(null);
        private @Nullable String controller;
        private @Nullable Path state;
        private ClassLoader classes = Objects.requireNonNullElse(
                Thread.currentThread().getContextClassLoader(), Juggle.class.getClassLoader());

        private Builder() {}

        /**
         * A board file, {@code virtual} for the simulated board, or {@code none}. The default is the system property
         * {@code juggle.board}, or else the variable {@code JUGGLE_BOARD}.
         */
        public Builder board(String name) {
            board = name;
            return this;
        }

        /**
         * Uses the board of the Juggle that listens on this socket, whenever one does. If no board is named, the
         * default is the variable {@code JUGGLE_SOCKET}.
         */
        public Builder socket(Path path) {
            socket = path;
            board = null;
            return this;
        }

        /** {@code adaptive}, {@code foreground}, or {@code manual}, where only {@link #juggler} moves services. */
        public Builder controller(String name) {
            controller = name;
            return this;
        }

        /** Keeps pins, and how far each bitstream's probation has come, in this folder over restarts. */
        public Builder state(Path folder) {
            state = folder;
            return this;
        }

        /** Where co-modules are looked for. The default is the thread's context class loader. */
        public Builder classLoader(ClassLoader loader) {
            classes = loader;
            return this;
        }

        /** Sets a property of the OSGi framework. */
        public Builder property(String name, String value) {
            properties.put(name, value);
            return this;
        }

        /**
         * Returns once the co-modules' services are there.
         *
         * @throws IllegalStateException if Juggle cannot start, with the cause in its message
         */
        public Juggle start() {
            JuggleFramework framework = null;
            try (PackedRuntime runtime = new PackedRuntime()) {
                framework = launcherOf(runtime.home()).start();
                ClassPathCoModules.install(framework.context(), classes);
                framework.checkController();
                framework.awaitRestored();
                Juggle juggle = new Juggle(framework, framework.juggler());
                framework = null;
                return juggle;
            } catch (IOException | LaunchException | BundleException e) {
                throw new IllegalStateException("Juggle cannot start: " + e.getMessage(), e);
            } finally {
                if (framework != null) {
                    framework.close();
                }
            }
        }

        private Launcher launcherOf(Home home) {
            String named = board == null || board.isEmpty() ? null : board;
            boolean hasBoard = named != null && !named.equals("none");
            Launcher launcher = new Launcher(home)
                    .withoutCoModules()
                    .leftRunningAtExit()
                    .board(hasBoard ? requireNonNull(named) : "none")
                    .controller(Objects.requireNonNullElse(controller, hasBoard ? "adaptive" : "manual"));
            properties.forEach(launcher::property);
            Optional.ofNullable(state).ifPresent(launcher::withState);
            return named == null && socket != null ? OwnerConnection.prepare(launcher, socket) : launcher;
        }
    }

    private Juggle(JuggleFramework framework, Juggler juggler) {
        this.framework = framework;
        this.juggler = juggler;
    }

    /** With the board that the environment names, if it names one; see {@link Builder#start}. */
    public static Juggle start() {
        return builder().start();
    }

    public static Builder builder() {
        return new Builder();
    }

    /**
     * The one service with this interface. Each call gives the same object, with the same state.
     *
     * @throws IllegalArgumentException if there is none, or there are several
     */
    public <T> T service(Class<T> type) {
        Snapshot snapshot = juggler.snapshot();
        List<String> names = snapshot.services().stream()
                .filter(service -> service.interfaceNames().contains(type.getName()))
                .map(ServiceStatus::name)
                .toList();
        if (names.size() > 1) {
            throw new IllegalArgumentException(
                    "several services are a " + type.getName() + "; name one of " + String.join(", ", names));
        } else if (names.isEmpty()) {
            throw new IllegalArgumentException("no co-module on the class path has a " + type.getName()
                    + (snapshot.problems().isEmpty()
                            ? "; a jar that merges several must keep the descriptor of each"
                            : ": " + String.join("; ", snapshot.problems())));
        }
        return service(type, names.get(0));
    }

    /** As {@link #service(Class)}, by the service's name. */
    public synchronized <T> T service(Class<T> type, String name) {
        Object service =
                sessions.computeIfAbsent(name, first -> openSession(type, name)).service();
        if (!type.isInstance(service)) {
            throw new IllegalArgumentException(name + " is no " + type.getName());
        }
        return type.cast(service);
    }

    /** A further view of a service, with state of its own, such as a key. */
    public <T> Session<T> openSession(Class<T> type, String name) {
        try {
            return juggler.openSession(name, type, framework.context().getBundle());
        } catch (JuggleException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    /** Moves services, and gives their statistics. */
    public Juggler juggler() {
        return juggler;
    }

    /** Frees the board, and erases the sessions' state. */
    @Override
    public synchronized void close() {
        sessions.values().forEach(Session::close);
        sessions.clear();
        framework.close();
    }
}
