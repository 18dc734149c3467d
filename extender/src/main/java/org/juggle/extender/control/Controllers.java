package org.juggle.extender.control;

import static java.util.stream.Collectors.joining;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.juggle.controller.Controller;
import org.juggle.controller.ControllerStatus;
import org.juggle.controller.Decision;
import org.juggle.controller.JuggleException;
import org.juggle.controller.Snapshot;
import org.juggle.extender.operation.JuggleCoordinator;
import org.juggle.extender.status.Statuses;
import org.juggle.extender.support.Log;
import org.juggle.extender.tracking.CoModuleTracker;
import org.juggle.extender.tracking.Snapshots;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceReference;
import org.osgi.util.tracker.ServiceTrackerCustomizer;

/** Follows the registered controllers, and makes the chosen one active. It never calls one. Thread-safe. */
public final class Controllers implements ServiceTrackerCustomizer<Controller, RegisteredController> {
    private static final int DECISIONS_KEPT = 128;

    private final BundleContext context;
    private final Bundle systemBundle;
    private final JuggleCoordinator juggles;
    private final Snapshots snapshots;
    private final CoModuleTracker modules;
    private final ControllerConfiguration configuration;
    private final FocusHolder focus = new FocusHolder(this::wake);
    private final List<RegisteredController> entries = new CopyOnWriteArrayList<>();
    private final Deque<Decision> decisions = new ArrayDeque<>();
    private volatile @Nullable ActiveController active;
    private Consumer<Map<String, String>> save = values -> {};
    /** Until one is chosen, the default goes without saying. */
    private String logged = ControllerConfiguration.DEFAULT_CONTROLLER;

    public Controllers(BundleContext context, JuggleCoordinator juggles, CoModuleTracker modules, Snapshots snapshots) {
        this.context = context;
        this.systemBundle = context.getBundle(0);
        this.juggles = juggles;
        this.snapshots = snapshots;
        this.modules = modules;
        this.configuration = new ControllerConfiguration(context, this::follow);
    }

    public ControllerConfiguration configuration() {
        return configuration;
    }

    /** Begins with a saved configuration, and hands over each later one whose controller exists. */
    public synchronized void resume(Map<String, String> saved, Consumer<Map<String, String>> saving) {
        configuration.resume(saved);
        save = saving;
    }

    public FocusHolder focus() {
        return focus;
    }

    @Override
    public @Nullable RegisteredController addingService(ServiceReference<Controller> reference) {
        Controller controller = context.getService(reference);
        RegisteredController entry = controller == null ? null : RegisteredController.of(reference, controller);
        if (entry == null) {
            context.ungetService(reference);
            return null;
        }
        entries.add(entry);
        follow();
        return entry;
    }

    @Override
    public void modifiedService(ServiceReference<Controller> reference, RegisteredController entry) {}

    @Override
    public void removedService(ServiceReference<Controller> reference, RegisteredController entry) {
        entries.removeIf(known -> known.thread() == entry.thread());
        follow();
        entry.thread().shutdownNow();
        context.ungetService(reference);
    }

    /** Of several with one name, the latest counts. */
    Optional<RegisteredController> named(String name) {
        return entries.stream().filter(entry -> entry.name().equals(name)).reduce((earlier, later) -> later);
    }

    List<String> names() {
        Set<String> names = new TreeSet<>();
        entries.forEach(entry -> names.add(entry.name()));
        return List.copyOf(names);
    }

    String missing(String name) {
        List<String> names = names();
        return "there is no controller '" + name + "'; "
                + (names.isEmpty() ? "none is started" : "there are " + String.join(", ", names));
    }

    public void choose(String name, Map<String, String> settings) throws JuggleException {
        RegisteredController entry = named(name).orElseThrow(() -> new JuggleException(missing(name)));
        Map<String, String> changes = new HashMap<>(Map.of(ControllerConfiguration.CHOICE, name));
        for (Map.Entry<String, String> setting : settings.entrySet()) {
            Optional<String> objection = entry.objection(setting.getKey(), setting.getValue());
            if (objection.isPresent()) {
                throw new JuggleException(objection.get());
            }
            changes.put(ControllerConfiguration.key(name, setting.getKey()), setting.getValue());
        }
        configuration.add(changes);
    }

    /** Brings the active controller into line with the configuration and with what is registered. */
    private synchronized void follow() {
        RegisteredController wanted = named(configuration.chosen()).orElse(null);
        ActiveController current = active;
        if (current != null && (wanted == null || !current.isOf(wanted))) {
            current.end();
            current = null;
        }
        if (wanted != null) {
            Map<String, Double> settings = configuration.settingsOf(wanted);
            current = current != null
                    ? current
                    : new ActiveController(wanted, juggles, modules, this::snapshot, this::keep);
            current.setSettings(settings);
            save.accept(configuration.toSave());
            logChange(wanted, settings);
        } else if (active != null) {
            logged = "";
            if (systemBundle.getState() != Bundle.STOPPING) {
                Log.event(System.Logger.Level.INFO, () -> "nothing steers, as " + missing(configuration.chosen()));
            }
        }
        active = current;
        wake();
    }

    private void logChange(RegisteredController entry, Map<String, Double> settings) {
        String now = entry.name()
                + settings.entrySet().stream()
                        .filter(setting ->
                                !setting.getValue().equals(entry.defaults().get(setting.getKey())))
                        .map(setting -> ", " + setting.getKey() + " " + setting.getValue())
                        .collect(joining());
        if (!now.equals(logged)) {
            logged = now;
            Log.event(System.Logger.Level.INFO, () -> "the controller is " + now);
        }
    }

    /** Never blocks, as calls come here. */
    public void wakeForWork() {
        ActiveController current = active;
        if (current != null) {
            current.wakeForWork();
        }
    }

    public void wake() {
        ActiveController current = active;
        if (current != null) {
            current.wake();
        }
    }

    /** For the end of start-up. */
    public void warnIfNoneIsActive() {
        if (active == null) {
            Log.warn("nothing steers, as " + missing(configuration.chosen()));
        }
    }

    private void keep(Decision decision) {
        synchronized (decisions) {
            if (decisions.size() == DECISIONS_KEPT) {
                decisions.removeFirst();
            }
            decisions.addLast(decision);
        }
    }

    public Snapshot snapshot() {
        return snapshots.take(status());
    }

    private ControllerStatus status() {
        ActiveController current = active;
        List<Decision> latest;
        synchronized (decisions) {
            latest = List.copyOf(decisions);
        }
        if (current == null) {
            String name = configuration.chosen();
            return new Statuses.OfController(
                    name, names(), Map.of(), Optional.of(missing(name)), false, focus.application(), latest);
        }
        return new Statuses.OfController(
                current.name(),
                names(),
                current.settings(),
                current.problem(),
                current.isBusy(),
                focus.application(),
                latest);
    }
}
