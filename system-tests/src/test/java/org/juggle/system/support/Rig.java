package org.juggle.system.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.UnaryOperator;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.juggle.controller.CallStatistics;
import org.juggle.controller.JuggleException;
import org.juggle.controller.Juggler;
import org.juggle.controller.RegionStatus;
import org.juggle.controller.ServiceStatus;
import org.juggle.controller.Session;
import org.juggle.controller.Side;
import org.juggle.fixtures.api.Probe;
import org.juggle.framework.Home;
import org.juggle.framework.JuggleFramework;
import org.juggle.framework.LaunchException;
import org.juggle.framework.Launcher;
import org.juggle.framework.log.Log;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;

/** A framework for one test, with Juggle's log captured. */
public final class Rig implements AutoCloseable {
    private static final Logger JUGGLE_LOG = Logger.getLogger("org.juggle");

    public final JuggleFramework framework;
    public final BundleContext context;
    public final List<String> log = new CopyOnWriteArrayList<>();
    public final List<String> events = new CopyOnWriteArrayList<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Handler capture = new Handler() {
        @Override
        public void publish(LogRecord record) {
            (record.getLoggerName().equals(Log.EVENTS) ? events : log).add(record.getMessage());
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
    };

    public Rig(UnaryOperator<Launcher> options) throws LaunchException {
        Probe.reset();
        JUGGLE_LOG.setUseParentHandlers(false);
        JUGGLE_LOG.addHandler(capture);
        framework = options.apply(new Launcher(Home.fromProperty()).sharePackage(Probe.class.getPackageName()))
                .start();
        context = framework.context();
    }

    public Juggler juggler() {
        return context.getService(context.getServiceReference(Juggler.class));
    }

    public Bundle install(TestBundle jar) throws BundleException {
        Bundle bundle = context.installBundle(jar.name, jar.stream());
        bundle.start();
        return bundle;
    }

    public Bundle bundle(String symbolicName) {
        return Stream.of(context.getBundles())
                .filter(bundle -> symbolicName.equals(bundle.getSymbolicName()))
                .findFirst()
                .orElseThrow();
    }

    public <T> Optional<ServiceReference<T>> reference(Class<T> type, String name) {
        try {
            return context.getServiceReferences(type, "(juggle.name=" + name + ")").stream()
                    .findFirst();
        } catch (InvalidSyntaxException e) {
            throw new AssertionError(e);
        }
    }

    /** The service as a consuming bundle gets it from the registry. */
    public <T> T service(Class<T> type, String name, Bundle consumer) {
        return consumer.getBundleContext().getService(reference(type, name).orElseThrow());
    }

    public <T> T service(Class<T> type, String name) {
        return service(type, name, context.getBundle());
    }

    public <T> Session<T> session(Class<T> type, String name) throws JuggleException {
        return juggler().openSession(name, type, context.getBundle());
    }

    public ServiceStatus status(String name) throws JuggleException {
        return juggler().status(name);
    }

    public long calls(String name, Side side) throws JuggleException {
        return status(name).total(side, CallStatistics::count);
    }

    /** Each occupied region with its occupant. */
    public Map<String, String> floor() {
        return juggler().snapshot().board().regions().stream()
                .filter(region -> region.occupant().isPresent())
                .collect(Collectors.toMap(
                        RegionStatus::name, region -> region.occupant().get()));
    }

    public <T> Future<T> inBackground(Callable<T> work) {
        return threads.submit(work);
    }

    public static void eventually(Callable<Boolean> condition) throws Exception {
        for (long start = System.nanoTime(); !condition.call(); Thread.sleep(2)) {
            assertThat(Duration.ofNanos(System.nanoTime() - start))
                    .as("the time spent waiting")
                    .isLessThan(Duration.ofSeconds(30));
        }
    }

    @Override
    public void close() {
        threads.shutdownNow();
        framework.close();
        JUGGLE_LOG.removeHandler(capture);
        Probe.reset();
    }
}
