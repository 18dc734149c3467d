package org.juggle.extender;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import org.juggle.controller.Controller;
import org.juggle.controller.ControllerStatus;
import org.juggle.controller.Decision;
import org.juggle.controller.JuggleException;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceReference;
import org.osgi.util.tracker.ServiceTrackerCustomizer;

/** Follows the registered controllers, and gives the chosen one its turn. It never calls one. Thread-safe. */
final class Controllers implements ServiceTrackerCustomizer<Controller, ControllerEntry> {
    private static final int DECISIONS_KEPT = 128;

    private final BundleContext context;
    private final Extender extender;
    private final CoModuleTracker modules;
    private final ControllerConfiguration configuration;
    private final FocusHolder focus = new FocusHolder(this::wake);
    private final List<ControllerEntry> entries = new CopyOnWriteArrayList<>();
    private final Deque<Decision> decisions = new ArrayDeque<>();
    private volatile @Nullable ControllerTurn turn;

    Controllers(BundleContext context, Extender extender, CoModuleTracker modules) {
        this.context = context;
        this.extender = extender;
        this.modules = modules;
        this.configuration = new ControllerConfiguration(context, this::follow);
    }

    ControllerConfiguration configuration() {
        return configuration;
    }

    FocusHolder focus() {
        return focus;
    }

    @Override
    public @Nullable ControllerEntry addingService(ServiceReference<Controller> reference) {
        Controller controller = context.getService(reference);
        ControllerEntry entry = controller == null ? null : ControllerEntry.of(reference, controller);
        if (entry == null) {
            context.ungetService(reference);
            return null;
        }
        entries.add(entry);
        follow();
        return entry;
    }

    @Override
    public void modifiedService(ServiceReference<Controller> reference, ControllerEntry entry) {}

    @Override
    public void removedService(ServiceReference<Controller> reference, ControllerEntry entry) {
        entries.removeIf(known -> known.thread() == entry.thread());
        follow();
        entry.thread().shutdownNow();
        context.ungetService(reference);
    }

    /** Of several with one name, the latest counts. */
    private Optional<ControllerEntry> named(String name) {
        return entries.stream().filter(entry -> entry.name().equals(name)).reduce((earlier, later) -> later);
    }

    private List<String> names() {
        Set<String> names = new TreeSet<>();
        entries.forEach(entry -> names.add(entry.name()));
        return List.copyOf(names);
    }

    private String missing(String name) {
        List<String> names = names();
        return "there is no controller '" + name + "'; "
                + (names.isEmpty() ? "none is started" : "there are " + String.join(", ", names));
    }

    void choose(String name, Map<String, String> settings) throws JuggleException {
        ControllerEntry entry = named(name).orElseThrow(() -> new JuggleException(missing(name)));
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

    /** Brings the turn into line with the configuration and with what is registered. */
    private synchronized void follow() {
        ControllerEntry wanted = named(configuration.chosen()).orElse(null);
        ControllerTurn current = turn;
        if (current != null && (wanted == null || !current.isOf(wanted))) {
            current.end();
            current = null;
        }
        if (wanted != null) {
            Map<String, Double> settings = configuration.settingsOf(wanted);
            current = current != null ? current : new ControllerTurn(wanted, extender, modules, this::keep);
            current.setSettings(settings);
        }
        turn = current;
        wake();
    }

    /** Never blocks, as calls come here. */
    void wake() {
        ControllerTurn current = turn;
        if (current != null) {
            current.wake();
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

    ControllerStatus status() {
        ControllerTurn current = turn;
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
