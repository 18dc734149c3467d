package org.juggle.extender;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.juggle.board.Board;
import org.juggle.board.Fault;
import org.juggle.board.Simulation;
import org.juggle.controller.JuggleEvent;
import org.juggle.controller.JuggleException;
import org.juggle.controller.JuggleRequest;
import org.juggle.controller.Juggler;
import org.juggle.controller.Route;
import org.juggle.controller.ServiceStatus;
import org.juggle.controller.Session;
import org.juggle.controller.Snapshot;
import org.juggle.extender.control.Controllers;
import org.juggle.extender.operation.JuggleCoordinator;
import org.juggle.extender.placement.CurrentBoard;
import org.juggle.extender.placement.RegionTable;
import org.juggle.extender.placement.Regions;
import org.juggle.extender.placement.Requester;
import org.juggle.extender.service.AcceleratedService;
import org.juggle.extender.service.ServiceSession;
import org.juggle.extender.state.ChoiceRecorder;
import org.juggle.extender.support.BundleNames;
import org.juggle.extender.support.Log;
import org.juggle.extender.tracking.CoModuleTracker;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;

/** The {@link Juggler} service: resolves names, and hands each request to the part that serves it. */
final class Extender implements Juggler {
    private final BundleContext context;
    private final CurrentBoard board;
    private final CoModuleTracker modules;
    private final JuggleCoordinator juggles;
    private final Controllers controllers;
    private final ChoiceRecorder choices;

    Extender(
            BundleContext context,
            CurrentBoard board,
            CoModuleTracker modules,
            JuggleCoordinator juggles,
            Controllers controllers,
            ChoiceRecorder choices) {
        this.context = context;
        this.board = board;
        this.modules = modules;
        this.juggles = juggles;
        this.controllers = controllers;
        this.choices = choices;
    }

    @Override
    public JuggleEvent juggle(JuggleRequest request) throws JuggleException {
        // Found first, as a hardware-only service loses its id when it is evicted.
        List<AcceleratedService> moved = Stream.concat(request.evictions().stream(), Stream.of(request.service()))
                .flatMap(modules::matching)
                .toList();
        JuggleEvent event;
        try {
            event = juggles.juggle(request, Requester.PERSON);
        } catch (JuggleException e) {
            if (!e.isRefusal() && request.regionCount().isPresent()) {
                // It keeps the regions that it took before the one that failed.
                moved.forEach(choices::notePlace);
            }
            throw e;
        }
        moved.forEach(choices::notePlace);
        // Pinning a service that is in hardware already is no event.
        if (event.sequence() == 0) {
            Log.event(
                    System.Logger.Level.INFO,
                    () -> event.service() + " was pinned where it is, in "
                            + event.region().orElseThrow());
            controllers.wake();
        }
        choices.confirmSaved();
        return event;
    }

    @Override
    public List<String> regionsFor(String name) throws JuggleException {
        return juggles.regionsFor(modules.find(name));
    }

    @Override
    public void release(String name) throws JuggleException {
        List<AcceleratedService> moved = modules.matching(name).toList();
        juggles.release(name, "released on request", Requester.PERSON);
        moved.forEach(choices::notePlace);
        choices.confirmSaved();
    }

    @Override
    public void useController(String name, Map<String, String> settings) throws JuggleException {
        try {
            controllers.choose(name, settings);
        } catch (JuggleException e) {
            JuggleCoordinator.logRefusal("the change of controller", e);
            throw e;
        }
        choices.confirmSaved();
    }

    @Override
    public void keepInJava(String name, long consumerBundleId, boolean keep) throws JuggleException {
        AcceleratedService service = withJava(name);
        Bundle consumer = context.getBundle(consumerBundleId);
        if (consumer == null) {
            throw new JuggleException("there is no bundle " + consumerBundleId);
        }
        service.callsOf(consumer).keepInJava(keep);
        choices.noteRoute(service, consumer);
        Log.event(
                System.Logger.Level.INFO,
                () -> "the calls of " + BundleNames.of(consumer) + (keep ? " stay in Java for " : " follow ")
                        + service.name());
        choices.confirmSaved();
    }

    @Override
    public void setSmallestCall(String name, long bytes) throws JuggleException {
        AcceleratedService service = withJava(name);
        service.openRouting().ifPresent(routing -> {
            routing.setSmallestCall(bytes, Requester.PERSON);
            if (routing.isPinned()) {
                choices.notePlace(service);
            }
        });
        choices.confirmSaved();
    }

    @Override
    public Route route(String name, String method, Bundle consumer) throws JuggleException {
        AcceleratedService service = modules.find(name);
        return service.route(consumer, service.indexOf(method));
    }

    private AcceleratedService withJava(String name) throws JuggleException {
        AcceleratedService service = modules.find(name);
        service.checkHasJava();
        return service;
    }

    @Override
    public <T> Session<T> openSession(String name, Class<T> type, Bundle consumer) throws JuggleException {
        AcceleratedService service = modules.find(name);
        if (service.type().interfaces().stream().noneMatch(type::isAssignableFrom)) {
            throw new JuggleException(
                    service.name() + " is no " + type.getName() + ", or has that class from another bundle");
        }
        if (!service.shouldBeRegistered()) {
            throw new JuggleException(service.name() + " runs only in hardware, and is not there; juggle it first");
        }
        ServiceSession session = service.openSession(consumer);
        return new Session<>() {
            @Override
            public T service() {
                return type.cast(session.proxy());
            }

            @Override
            public void close() {
                service.closeSession(session.proxy());
                session.forget();
            }
        };
    }

    @Override
    public ServiceStatus status(String name) throws JuggleException {
        return modules.find(name).status(board.power());
    }

    @Override
    public Snapshot snapshot() {
        return controllers.snapshot();
    }

    @Override
    public long boardNanos() {
        RegionTable current = board.find().orElse(null);
        return current == null ? System.nanoTime() : current.board().nanoTime();
    }

    @Override
    public void keepPace() {
        board.find().flatMap(current -> current.board().simulation()).ifPresent(Simulation::keepPace);
    }

    @Override
    public void injectFault(String label, @Nullable String region, long afterCycles) throws JuggleException {
        Board device = board.usable().board();
        Simulation simulation = simulation("takes injected faults");
        Fault fault = Stream.of(Fault.values())
                .filter(known -> known.label().equals(label))
                .findFirst()
                .orElseThrow(() -> new JuggleException("there is no fault '" + label + "'; there are "
                        + Stream.of(Fault.values()).map(Fault::label).collect(joining(", "))));
        if (region != null && fault.isOfPort()) {
            throw new JuggleException(
                    label + " strikes the configuration port, which all regions share; name no region");
        }
        simulation.inject(fault, region == null ? null : Regions.named(device, region), afterCycles);
    }

    private Simulation simulation(String ability) throws JuggleException {
        return board.usable()
                .board()
                .simulation()
                .orElseThrow(() -> new JuggleException("only a simulated board " + ability));
    }

    @Override
    public void setBackPressure(int percent) throws JuggleException {
        simulation("has back-pressure to set").setBackPressure(percent);
    }

    @Override
    public void beginWaveform(Path file) throws JuggleException, IOException {
        simulation("has a waveform").beginWaveform(file);
    }

    @Override
    public void endWaveform() throws JuggleException {
        simulation("has a waveform").endWaveform();
    }

    @Override
    public int clearFaults() {
        return board.find()
                .flatMap(current -> current.board().simulation())
                .map(Simulation::clearFaults)
                .orElse(0);
    }
}
