package org.juggle.extender.tracking;

import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.juggle.controller.JuggleEvent;
import org.juggle.controller.JuggleException;
import org.juggle.extender.service.AcceleratedService;
import org.juggle.extender.service.ServiceEnvironment;
import org.juggle.extender.support.BundleFiles;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleEvent;
import org.osgi.framework.Constants;
import org.osgi.framework.wiring.BundleWire;
import org.osgi.framework.wiring.BundleWiring;
import org.osgi.util.tracker.BundleTrackerCustomizer;

/** Follows the started co-modules, and finds their services by name. */
public final class CoModuleTracker implements BundleTrackerCustomizer<CoModule> {
    private static final String EXTENDER_NAMESPACE = "osgi.extender";

    private final Bundle extender;
    private final Fragments fragments;
    private final ServiceEnvironment environment;
    private final Map<Long, CoModule> modules = new ConcurrentSkipListMap<>();

    /** Those that have been read while their activator was still running. */
    private final Map<Long, CoModule> activating = new HashMap<>();

    public CoModuleTracker(Bundle extender, Fragments fragments, ServiceEnvironment environment) {
        this.extender = extender;
        this.fragments = fragments;
        this.environment = environment;
    }

    @Override
    public @Nullable CoModule addingBundle(Bundle bundle, @Nullable BundleEvent event) {
        // A lazy bundle stays in STARTING until one of its classes is loaded, which reading it does. Any other is
        // about to run its activator, and comes here again when that has returned.
        String policy = bundle.getHeaders("").get(Constants.BUNDLE_ACTIVATIONPOLICY);
        boolean mayBeWaiting = policy != null && (event == null || event.getType() == BundleEvent.LAZY_ACTIVATION);
        if (bundle.getBundleId() == 0 || (bundle.getState() == Bundle.STARTING && !mayBeWaiting)) {
            return null;
        }
        BundleFiles files = new BundleFiles(bundle, () -> fragments.attachedTo(bundle));
        boolean isCoModule = files.bundles().stream().anyMatch(CoModuleReader::hasDescriptors)
                || CoModuleReader.isMeantAsCoModule(bundle);
        if (!isCoModule || isWiredToAnotherExtender(bundle)) {
            return null;
        }
        CoModule module = new CoModuleReader(files, environment).read();
        synchronized (activating) {
            activating.put(bundle.getBundleId(), module);
        }
        // A policy with directives may leave the service's packages out, and then no activation is due.
        if (bundle.getState() == Bundle.ACTIVE
                || module.services().isEmpty()
                || (policy != null && policy.contains(":="))) {
            publish(bundle);
        }
        return module;
    }

    private void publish(Bundle bundle) {
        CoModule module;
        synchronized (activating) {
            module = activating.remove(bundle.getBundleId());
            if (module == null) {
                return;
            }
            modules.put(bundle.getBundleId(), module);
        }
        for (AcceleratedService service : module.services()) {
            service.registrar().update();
            environment.events().publish(JuggleEvent.Kind.ADDED, service.key(), null, "");
        }
    }

    private boolean isWiredToAnotherExtender(Bundle bundle) {
        BundleWiring wiring = bundle.adapt(BundleWiring.class);
        List<BundleWire> wires = wiring == null ? null : wiring.getRequiredWires(EXTENDER_NAMESPACE);
        return wires != null
                && wires.stream()
                        .filter(wire -> "juggle"
                                .equals(wire.getCapability().getAttributes().get(EXTENDER_NAMESPACE)))
                        .anyMatch(wire -> !wire.getProvider().getBundle().equals(extender));
    }

    @Override
    public void modifiedBundle(Bundle bundle, @Nullable BundleEvent event, CoModule module) {}

    @Override
    public void removedBundle(Bundle bundle, @Nullable BundleEvent event, CoModule module) {
        synchronized (activating) {
            activating.remove(bundle.getBundleId());
            if (!modules.remove(bundle.getBundleId(), module)) {
                return;
            }
        }
        AcceleratedService.remove(module.services());
    }

    /** Publishes a co-module whose activator has returned, and drops what is kept for a consumer that has gone. */
    public void bundleChanged(BundleEvent event) {
        long id = event.getBundle().getBundleId();
        if (event.getType() == BundleEvent.STARTED) {
            publish(event.getBundle());
        } else if (event.getType() == BundleEvent.STOPPED) {
            services().forEach(service -> service.closeSessions(session -> session.consumerId() == id));
        } else if (event.getType() == BundleEvent.UNINSTALLED) {
            services().forEach(service -> service.calls().forget(id));
        }
    }

    public Stream<AcceleratedService> services() {
        return modules.values().stream().flatMap(module -> module.services().stream());
    }

    List<String> problems() {
        return Stream.concat(
                        modules.values().stream()
                                .flatMap(module ->
                                        Stream.concat(module.problems().stream(), module.damagedBitstreams())),
                        fragments.problems(modules).stream())
                .toList();
    }

    /** Takes a name, a {@code service.id} or a key. */
    public AcceleratedService find(String selector) throws JuggleException {
        List<AcceleratedService> found = matching(selector).toList();
        if (found.size() > 1) {
            throw new JuggleException("'" + selector + "' is the name of several services; use one of "
                    + found.stream().map(AcceleratedService::key).collect(joining(", ")));
        }
        if (found.isEmpty()) {
            List<String> names = services()
                    .map(AcceleratedService::name)
                    .distinct()
                    .sorted()
                    .limit(20)
                    .toList();
            throw new JuggleException("there is no service '" + selector + "'; "
                    + (names.isEmpty() ? "no co-module is started" : "there are " + String.join(", ", names)));
        }
        return found.get(0);
    }

    public Stream<AcceleratedService> matching(String selector) {
        return services().filter(service -> matches(service, selector));
    }

    private static boolean matches(AcceleratedService service, String selector) {
        // No name begins with a digit.
        if (selector.isEmpty() || !Character.isDigit(selector.charAt(0))) {
            return service.name().equals(selector);
        }
        OptionalLong id = service.registrar().serviceId();
        return service.key().equals(selector)
                || (id.isPresent() && Long.toString(id.getAsLong()).equals(selector));
    }
}
