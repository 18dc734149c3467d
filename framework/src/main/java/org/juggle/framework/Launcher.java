package org.juggle.framework;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.juggle.controller.Controller;
import org.juggle.controller.Juggler;
import org.juggle.controller.host.Restoration;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;

/** Chooses how a framework is to start. Not thread-safe. */
public final class Launcher {
    private final Home home;
    private final Map<String, String> properties = new HashMap<>();
    private final List<String> sharedPackages = new ArrayList<>();
    private FrameworkKind kind = FrameworkKind.FELIX;
    private boolean sharesApi = true;
    private boolean withCoModules = true;
    private boolean withConfigAdmin;
    private boolean withStandardServices;
    private boolean withProvider;
    private boolean stopsAtExit = true;
    private @Nullable Dashboard dashboard;
    private Consumer<BundleContext> beforeBundles = context -> {};

    public Launcher(Home home) {
        this.home = home;
        properties.put(Shell.ARGUMENTS_PROPERTY, Shell.WITHOUT_CONSOLE);
    }

    /**
     * Felix is the default. The others need {@code --add-opens java.base/java.net=ALL-UNNAMED}, and
     * Concierge takes the JVM's one URL handler factory, so it must be the only framework there.
     */
    public Launcher framework(FrameworkKind framework) {
        kind = framework;
        return this;
    }

    /** {@code virtual}, which is the default, {@code virtual-single} or a board file. */
    public Launcher board(String name) {
        return property("juggle.board", name);
    }

    /** Saves the simulated board's waveform to a VCD file. */
    public Launcher waveform(Path file) {
        return property("juggle.waveform", file.toAbsolutePath().toString());
    }

    /** The first active controller. Under {@code manual}, which is the default, services move only when told. */
    public Launcher controller(String name) {
        return property(Controller.PROPERTY, name);
    }

    /** Starts Config Admin, which then holds the controllers' settings. */
    public Launcher withConfigAdmin() {
        withConfigAdmin = true;
        return this;
    }

    /** Starts Declarative Services, the Log Service and Metatype, and logs what bundles tell the Log Service. */
    public Launcher withStandardServices() {
        withStandardServices = true;
        // Equinox keeps no entries unless told, and a Log Service drops all below warnings.
        return property("org.osgi.service.log.admin.loglevel", "INFO").property("equinox.log.history.max", "100");
    }

    /**
     * Keeps pins, routes, the controller and its settings in this folder, and restores them as their bundles start.
     * {@link JuggleFramework#awaitRestored} waits for that.
     */
    public Launcher withState(Path folder) {
        return property("juggle.state", folder.toAbsolutePath().toString());
    }

    /** Serves the dashboard. {@link JuggleFramework#dashboard} then says where. */
    public Launcher withDashboard(Dashboard options) {
        dashboard = options;
        return this;
    }

    /** Sets a framework property. */
    public Launcher property(String name, String value) {
        properties.put(name, value);
        return this;
    }

    /** Lets bundles import a package from this program's class path. */
    public Launcher sharePackage(String name) {
        sharedPackages.add(name);
        return this;
    }

    /**
     * Installs the API jars as bundles, instead of sharing their classes from this program's class
     * path. The program can then call neither the services nor the {@link Juggler}.
     */
    public Launcher withPrivateApi() {
        sharesApi = false;
        // With no program around it, the framework may have the JVM's URL handlers.
        return property(FrameworkKind.FELIX_URL_HANDLERS, "true");
    }

    /** Has the shell, once started, converse on the terminal, and stop the framework when it ends. */
    public Launcher withConsole() {
        // The console reads its profile through a bundle's URL.
        return property(Shell.ARGUMENTS_PROPERTY, "").property(FrameworkKind.FELIX_URL_HANDLERS, "true");
    }

    /** Makes the JCE provider named {@code Juggle} this JVM's first, for as long as the framework runs. */
    public Launcher withProvider() {
        withProvider = true;
        return this;
    }

    /** Leaves out the co-modules that come with Juggle. */
    public Launcher withoutCoModules() {
        withCoModules = false;
        return this;
    }

    /**
     * For a framework that nobody will close. It keeps no JVM from exiting, other shutdown hooks can still call
     * its services, and its storage is removed at exit.
     */
    public Launcher leftRunningAtExit() {
        stopsAtExit = false;
        return property("osgi.framework.activeThreadType", "daemon");
    }

    /** Is given the system bundle's context before any bundle is installed, as hooks need. */
    public Launcher beforeBundles(Consumer<BundleContext> preparation) {
        beforeBundles = beforeBundles.andThen(preparation);
        return this;
    }

    /** Returns once the bundles have started. */
    public JuggleFramework start() throws LaunchException {
        if (stopsAtExit || Thread.currentThread().isDaemon()) {
            return startHere();
        }
        // A framework's threads are daemons if the thread that starts them is one.
        CompletableFuture<JuggleFramework> started = new CompletableFuture<>();
        Thread starter = new Thread(() -> startInto(started), "juggle-start");
        starter.setDaemon(true);
        starter.start();
        try {
            return started.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof LaunchException cause
                    ? cause
                    : new LaunchException(kind.label() + " cannot start: " + e.getCause(), e);
        }
    }

    private void startInto(CompletableFuture<JuggleFramework> started) {
        try {
            started.complete(startHere());
        } catch (Throwable e) {
            started.completeExceptionally(e);
        }
    }

    private JuggleFramework startHere() throws LaunchException {
        Dashboard served = dashboard == null ? null : dashboard.checked(kind);
        JuggleFramework framework = null;
        boolean started = false;
        try {
            framework = new JuggleFramework(home, kind, configuration(served), stopsAtExit);
            beforeBundles.accept(framework.context());
            if (withStandardServices) {
                startLog(framework);
            }
            List<String> groups = new ArrayList<>(List.of("api", "libraries", "core", "controllers"));
            groups.removeAll(sharedGroups());
            if (withConfigAdmin) {
                groups.add(0, kind == FrameworkKind.CONCIERGE ? "config-r5" : "config");
            }
            if (withStandardServices) {
                groups.add(0, kind == FrameworkKind.CONCIERGE ? "services-r5" : "services");
            }
            if (withCoModules) {
                groups.add("comodules");
            }
            if (withProvider) {
                groups.add("jce");
            }
            framework.startGroups(groups);
            if (served != null) {
                framework.setDashboard(served.start(framework));
            }
            started = true;
            return framework;
        } catch (IOException | BundleException e) {
            // An activator that cannot use a file says why.
            boolean isExplained = e instanceof BundleException && e.getCause() instanceof IOException;
            throw new LaunchException(
                    isExplained
                            ? String.valueOf(requireNonNull(e.getCause()).getMessage())
                            : kind.label() + " cannot start: " + e,
                    e);
        } finally {
            if (framework != null && !started) {
                framework.close();
            }
        }
    }

    private void startLog(JuggleFramework framework) throws IOException, BundleException {
        // Equinox has one built in.
        if (kind != FrameworkKind.EQUINOX) {
            framework.startGroups(List.of(kind == FrameworkKind.CONCIERGE ? "log-r5" : "log"));
        }
        LogRelay.start(framework);
        // The commands of Declarative Services need Gogo's packages when it is resolved.
        framework.installGroups(List.of(kind == FrameworkKind.CONCIERGE ? "gogo-r5" : "gogo"));
    }

    /** The folders of bundles that come from this program's class path instead of being installed. */
    private List<String> sharedGroups() {
        List<String> groups = new ArrayList<>(sharesApi ? List.of("api") : List.of());
        // BouncyCastle's bundle imports java.*, which R5 forbids.
        if (kind == FrameworkKind.CONCIERGE) {
            groups.add("libraries");
        }
        return groups;
    }

    private Map<String, String> configuration(@Nullable Dashboard served) throws IOException {
        List<String> packages = new ArrayList<>(sharedPackages);
        packages.addAll(kind.missingSystemPackages());
        if (!sharesApi) {
            packages.add(Restoration.class.getPackageName() + ";version=1.0.0");
        }
        for (String group : sharedGroups()) {
            for (Path jar : home.bundles(group)) {
                packages.add(Home.header(jar, Constants.EXPORT_PACKAGE));
            }
        }
        Map<String, String> configuration = new HashMap<>(kind.properties());
        if (!packages.isEmpty()) {
            configuration.put(Constants.FRAMEWORK_SYSTEMPACKAGES_EXTRA, String.join(",", packages));
        }
        configuration.putAll(served == null ? Map.of() : served.properties());
        configuration.putAll(properties);
        return configuration;
    }
}
