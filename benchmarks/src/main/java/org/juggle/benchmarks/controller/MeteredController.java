package org.juggle.benchmarks.controller;

import static java.util.Objects.requireNonNull;

import java.lang.management.ManagementFactory;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.Hashtable;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.juggle.controller.Controller;
import org.juggle.controller.Controls;
import org.juggle.controller.JuggleEvent;
import org.juggle.controller.JuggleException;
import org.juggle.controller.JuggleRequest;
import org.juggle.controller.Juggler;
import org.juggle.framework.JuggleFramework;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.ServiceRegistration;

/** {@code adaptive} under another name, with a meter on all that its thread does. */
final class MeteredController implements Controller {
    static final String METERED = "metered-adaptive";

    private final Controller adaptive;
    private final Juggler juggler;
    private final ServiceRegistration<Controller> registration;
    private final AtomicLong looks = new AtomicLong();
    private final AtomicLong lookNanos = new AtomicLong();
    private final AtomicLong juggleNanos = new AtomicLong();

    @SuppressWarnings("JdkObsolete") // OSGi wants a Dictionary
    MeteredController(JuggleFramework framework) throws Exception {
        BundleContext context = framework.context();
        ServiceReference<Controller> reference = context.getServiceReferences(
                        Controller.class, "(" + NAME + "=adaptive)")
                .iterator()
                .next();
        Hashtable<String, Object> properties = new Hashtable<>(Map.of(NAME, METERED));
        Stream.of(reference.getPropertyKeys())
                .filter(key -> key.startsWith(SETTING))
                .forEach(key -> properties.put(key, reference.getProperty(key)));
        this.adaptive = context.getService(reference);
        this.juggler = framework.juggler();
        this.registration = context.registerService(Controller.class, this, properties);
    }

    private static long processorNanos() {
        return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
    }

    @Override
    public void activate() {
        adaptive.activate();
        looks.set(0);
        lookNanos.set(0);
        juggleNanos.set(0);
    }

    @Override
    public void steer(Controls controls) throws JuggleException {
        Controls metered = (Controls) Proxy.newProxyInstance(
                Controls.class.getClassLoader(), new Class<?>[] {Controls.class}, (proxy, method, arguments) -> {
                    if (arguments != null && arguments[0] instanceof JuggleRequest request) {
                        return juggle(controls, request);
                    }
                    try {
                        return method.invoke(controls, arguments);
                    } catch (InvocationTargetException e) {
                        throw requireNonNull(e.getCause());
                    }
                });
        looks.incrementAndGet();
        long start = processorNanos();
        try {
            adaptive.steer(metered);
        } finally {
            lookNanos.addAndGet(processorNanos() - start);
        }
    }

    /** On the board's clock, as most of its processor time is the simulator's. */
    private JuggleEvent juggle(Controls controls, JuggleRequest request) throws JuggleException {
        long onProcessor = processorNanos();
        long onBoard = juggler.boardNanos();

        try {
            return controls.juggle(request);
        } finally {
            juggleNanos.addAndGet(juggler.boardNanos() - onBoard);
            lookNanos.addAndGet(onProcessor - processorNanos());
        }
    }

    /** Its processor time since it was activated, apart from juggles. */
    long lookNanos() {
        return lookNanos.get();
    }

    long looks() {
        return looks.get();
    }

    long juggleNanos() {
        return juggleNanos.get();
    }

    void unregister() {
        registration.unregister();
    }
}
