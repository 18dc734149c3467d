package org.juggle.framework;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.juggle.controller.BoardBuffers;
import org.juggle.controller.Controller;
import org.juggle.controller.Focus;
import org.juggle.controller.Juggler;
import org.juggle.controller.ServiceStatus;
import org.juggle.controller.host.Restoration;
import org.juggle.framework.bundles.ShippedBundles;
import org.juggle.framework.log.Log;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.FrameworkEvent;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.launch.Framework;
import org.osgi.framework.launch.FrameworkFactory;
import org.osgi.framework.wiring.FrameworkWiring;

/** A running framework with Juggle in it. {@link Launcher} makes one. */
public final class JuggleFramework implements AutoCloseable {

    private static final Duration DEADLINE = Duration.ofSeconds(30);

    private final Home home;
    private final FrameworkKind kind;
    private final Storage storage;
    private final Framework framework;
    private final BundleContext context;
    private final Thread closeAtExit;
    private final List<DeployFolder> deployFolders = new CopyOnWriteArrayList<>();
    private final Map<Bundle, Path> shipped = new ConcurrentHashMap<>();
    private final Object shellStart = new Object();
    private volatile @Nullable URI dashboard;
    private volatile boolean hasShell;
    private volatile boolean made;
    private volatile boolean closed;

    JuggleFramework(Home home, FrameworkKind kind, Map<String, String> configuration, boolean stopsAtExit)
            throws IOException, BundleException {
        this.home = home;
        this.kind = kind;
        FrameworkFactory factory =
                FrameworkFactories.of(home.folder().resolve("frameworks").resolve(kind.label() + ".jar"));
        this.storage = new Storage();
        this.closeAtExit = new Thread(stopsAtExit ? this::closeOnceMade : storage::delete, "juggle-exit");
        // Whichever comes first, the folder is either never made or removed at exit.
        try (Storage.Use starting = storage.use()) {
            Runtime.getRuntime().addShutdownHook(closeAtExit);
            Map<String, String> all = new HashMap<>(configuration);
            all.put(
                    Constants.FRAMEWORK_STORAGE,
                    starting.folder().resolve("framework").toString());
            this.framework = factory.newFramework(all);
            kind.withoutBanner(framework::start);
        } catch (IllegalStateException e) {
            throw new IOException("the JVM is exiting", e);
        } catch (BundleException e) {
            storage.delete();
            throw e;
        }
        this.context = framework.getBundleContext();
        if (kind == FrameworkKind.CONCIERGE) {
            context.addBundleListener(new ConciergeLibraries());
        }
        context.addFrameworkListener(event -> {
            if (event.getType() == FrameworkEvent.ERROR) {
                Log.warn(event.getBundle().getSymbolicName() + ": " + Log.causes(event.getThrowable()));
            }
            if (kind == FrameworkKind.CONCIERGE && event.getType() == FrameworkEvent.PACKAGES_REFRESHED) {
                ConciergeWirings.dropStale(framework);
            }
        });
        context.registerService(ShippedBundles.class, group -> startGroups(List.of(group)), null);
        made = true;
    }

    public FrameworkKind kind() {
        return kind;
    }

    /** The system bundle's context. */
    public BundleContext context() {
        return context;
    }

    public Juggler juggler() throws LaunchException {
        return fromExtender(Juggler.class);
    }

    /** Where to say which application has the focus. */
    public Focus focus() throws LaunchException {
        return fromExtender(Focus.class);
    }

    /** Hands out buffers that streams in hardware need not copy. */
    public BoardBuffers boardBuffers() throws LaunchException {
        return fromExtender(BoardBuffers.class);
    }

    /**
     * The link to the page, after {@link Launcher#withDashboard}. Without a token file it ends in {@code #token=TOKEN},
     * which signs in, so keep it out of logs.
     */
    public Optional<URI> dashboard() {
        return Optional.ofNullable(dashboard);
    }

    void setDashboard(URI page) {
        dashboard = page;
    }

    private <T> T fromExtender(Class<T> type) throws LaunchException {
        ServiceReference<T> reference = context.getServiceReference(type);
        if (reference == null) {
            throw new LaunchException("the extender is not running");
        }
        return context.getService(reference);
    }

    /** Gets an accelerated service by its name, as a consumer would from the service registry. */
    public <T> T service(Class<T> type, String name) throws LaunchException {
        try {
            for (ServiceReference<T> reference : context.getServiceReferences(type, null)) {
                if (name.equals(reference.getProperty(ServiceStatus.NAME_PROPERTY))) {
                    return Optional.ofNullable(context.getService(reference))
                            .orElseThrow(() -> new LaunchException("the service " + name + " cannot be instantiated"));
                }
            }
        } catch (InvalidSyntaxException e) {
            throw new AssertionError("there is no filter", e);
        }
        throw new LaunchException("no " + type.getSimpleName() + " named " + name + " is registered");
    }

    /**
     * After {@link Launcher#withState}, waits until the saved pins are restored, and logs those that are not. Call it
     * once your own bundles have started.
     */
    public void awaitRestored() {
        Optional.ofNullable(context.getServiceReference(Restoration.class))
                .map(context::getService)
                .ifPresent(Restoration::await);
    }

    /** Fails if the controller that the framework was launched with is not registered. */
    public void checkController() throws LaunchException {
        String wanted = context.getProperty(Controller.PROPERTY);
        Set<String> names = new TreeSet<>();
        for (ServiceReference<?> reference : references(Controller.class.getName())) {
            names.add(String.valueOf(reference.getProperty(Controller.NAME)));
        }
        if (wanted != null && !names.contains(wanted)) {
            throw new LaunchException("there is no controller '" + wanted + "'; there are " + String.join(", ", names));
        }
    }

    /** Also those of a class that this program does not share. */
    List<ServiceReference<?>> references(String className) {
        try {
            ServiceReference<?>[] found = context.getAllServiceReferences(className, null);
            return found == null ? List.of() : List.of(found);
        } catch (InvalidSyntaxException e) {
            throw new AssertionError("there is no filter", e);
        }
    }

    /** Installs all the bundles in these folders of the distribution, and then starts them. */
    @SuppressWarnings("try") // the use is only held
    void startGroups(List<String> groups) throws IOException, BundleException {
        for (Bundle bundle : installGroups(groups)) {
            try (Storage.Use unused = storage.use()) {
                bundle.start();
            }
        }
    }

    @SuppressWarnings("try") // the use is only held
    List<Bundle> installGroups(List<String> groups) throws IOException, BundleException {
        List<Bundle> installed = new ArrayList<>();
        for (String group : groups) {
            for (Path jar : home.bundles(group)) {
                try (Storage.Use unused = storage.use()) {
                    Bundle bundle = installShipped(jar);
                    installed.add(bundle);
                    shipped.put(bundle, jar);
                }
            }
        }
        return installed;
    }

    /** Starts some of the example bundles that come with Juggle. */
    public void startExamples(List<String> names) throws LaunchException {
        try {
            Map<String, Path> examples = home.examples();
            for (String name : names) {
                Path jar = examples.get(name);
                if (jar == null) {
                    throw new LaunchException(
                            "there is no example '" + name + "'; there are " + String.join(", ", examples.keySet()));
                }
                Bundle bundle = installShipped(jar);
                shipped.put(bundle, jar);
                bundle.start();
            }
        } catch (IOException | BundleException e) {
            throw new LaunchException("an example cannot start: " + Log.causes(e), e);
        }
    }

    private Bundle installShipped(Path jar) throws IOException, BundleException {
        // The frameworks disagree on whether a reference is escaped.
        if (kind.installsByReference() && jar.toUri().getRawPath().equals(jar.toString())) {
            return context.installBundle("reference:file:" + jar);
        }
        try (InputStream content = Files.newInputStream(jar)) {
            return context.installBundle(jar.toUri().toString(), content);
        }
    }

    /** The bundles that came with Juggle, each with its jar. */
    Map<Bundle, Path> shipped() {
        return shipped;
    }

    /** Starts the bundles in a folder, and keeps the framework in step with it until closed. */
    public void deploy(Path folder) throws LaunchException {
        deployFolders.add(DeployFolder.watch(folder, this, storage));
    }

    /** Starts Gogo with Juggle's commands. After {@link Launcher#withConsole} it also takes over the terminal. */
    public Shell startShell() throws LaunchException {
        // Gogo replaces these with streams that lead to its session's.
        return startShell(System.in, System.out, System.err);
    }

    /** As {@link #startShell()}, but for a session on these streams. There may be several at once. */
    public Shell startShell(InputStream in, PrintStream out, PrintStream err) throws LaunchException {
        synchronized (shellStart) {
            hasShell = true;
            return new Shell(this, in, out, err);
        }
    }

    /** Rewires whatever depends on updated or uninstalled bundles, and waits for that. */
    public void refresh(Collection<Bundle> bundles) throws InterruptedException {
        CountDownLatch done = new CountDownLatch(1);
        framework.adapt(FrameworkWiring.class).refreshBundles(bundles, event -> done.countDown());
        // A framework that stops meanwhile may never answer.
        if (!done.await(DEADLINE.toSeconds(), TimeUnit.SECONDS) && !closed) {
            Log.warn("refreshing " + bundles + " is taking more than " + DEADLINE.toSeconds() + " s");
        }
    }

    /** Waits until the framework stops. */
    public void awaitStop() throws InterruptedException {
        framework.waitForStop(0);
    }

    /** The JVM may exit while the constructor runs. */
    private void closeOnceMade() {
        if (made) {
            close();
        } else {
            storage.delete();
        }
    }

    private void stop() throws BundleException {
        if (framework.getState() == Bundle.ACTIVE) {
            if (hasShell) {
                Shell.awaitConsoleThread(context);
            }
            framework.stop();
        }
        try {
            // In short waits, as Concierge wakes only one of the threads that wait for it.
            long deadline = System.nanoTime() + DEADLINE.toNanos();
            do {
                framework.waitForStop(100);
            } while (framework.getState() > Bundle.RESOLVED && System.nanoTime() - deadline < 0);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        deployFolders.forEach(DeployFolder::close);
        try {
            kind.withoutBanner(this::stop);
        } catch (BundleException e) {
            Log.warn("the framework did not stop cleanly: " + e.getMessage());
        }
        storage.delete();
        try {
            Runtime.getRuntime().removeShutdownHook(closeAtExit);
        } catch (IllegalStateException e) {
            // The JVM is exiting already.
        }
    }
}
