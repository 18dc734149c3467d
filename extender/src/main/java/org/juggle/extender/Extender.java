package org.juggle.extender;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.juggle.board.Board;
import org.juggle.board.BoardRegion;
import org.juggle.board.Fault;
import org.juggle.board.Simulation;
import org.juggle.controller.JuggleEvent;
import org.juggle.controller.JuggleException;
import org.juggle.controller.JuggleRequest;
import org.juggle.controller.Juggler;
import org.juggle.controller.ServiceStatus;
import org.juggle.controller.Session;
import org.juggle.controller.Snapshot;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;

/** The {@link Juggler}: resolves names, and lets one juggle at a time change the floor. */
final class Extender implements Juggler {
    private static final Duration LOCK_LIMIT = Duration.ofMinutes(2);

    private interface Exclusive<T> {
        T run() throws JuggleException;
    }

    private final BundleContext context;
    private final CoModuleTracker modules;
    private final Events events;
    private final Controllers controllers;
    private final ReentrantLock juggling = new ReentrantLock(true);
    private final AtomicReference<@Nullable Floor> floor = new AtomicReference<>();

    Extender(BundleContext context, CoModuleTracker modules, Events events) {
        this.context = context;
        this.modules = modules;
        this.events = events;
        this.controllers = new Controllers(context, this, modules);
        events.onNews(controllers::wake);
    }

    Controllers controllers() {
        return controllers;
    }

    /** Returns whether the board was taken: the extender works with one at a time. */
    boolean attach(Board board) {
        boolean taken = floor.compareAndSet(null, new Floor(board));
        controllers.wake();
        return taken;
    }

    void detach(String reason) {
        Floor old = floor.getAndSet(null);
        if (old != null) {
            List<Publisher> publishers = hardwareOnly(
                    old.placements().stream().map(Placement::service).toList());
            publishers.forEach(Publisher::withdraw);
            old.close(reason);
            publishers.forEach(Publisher::endWithdrawal);
        }
    }

    @Override
    public JuggleEvent juggle(JuggleRequest request) throws JuggleException {
        JuggleEvent event = juggle(request, Requester.PERSON);
        // Pinning a service that is in hardware already is no event.
        if (event.sequence() == 0) {
            controllers.wake();
        }
        return event;
    }

    JuggleEvent juggle(JuggleRequest request, Requester requester) throws JuggleException {
        AcceleratedService service = modules.find(request.service());
        try {
            List<AcceleratedService> evicted = new ArrayList<>();
            for (String name : request.evictions()) {
                evicted.add(modules.find(name));
            }
            JuggleOperation operation = new JuggleOperation(usableFloor(), request, requester, service, evicted);
            List<AcceleratedService> leaving = new ArrayList<>(evicted);
            service.openPlacement()
                    .filter(now ->
                            !request.region().map(now.region().name()::equals).orElse(true))
                    .ifPresent(moving -> leaving.add(service));
            if (!hardwareOnly(leaving).isEmpty()) {
                // A refusal changes nothing, so it must come before anything is unregistered.
                exclusively(List.of(), operation::rehearse);
            }
            return exclusively(leaving, operation::run);
        } catch (JuggleException e) {
            if (e.isRefusal()) {
                events.publish(JuggleEvent.Kind.REFUSED, service.name(), null, String.valueOf(e.getMessage()));
            }
            throw e;
        } finally {
            service.publisher().update();
        }
    }

    @Override
    public void release(String name) throws JuggleException {
        release(modules.find(name), "released on request", Requester.PERSON);
    }

    /** Returns whether it was in hardware. */
    boolean release(AcceleratedService service, String reason, Requester requester) throws JuggleException {
        Placement before = service.placement();
        if (before != null) {
            // A refusal changes nothing, so it must come before anything is unregistered.
            requester.checkMayMove(before);
        }
        return exclusively(List.of(service), () -> {
            Placement placement = service.placement();
            if (placement != null) {
                requester.checkMayMove(placement);
                JuggleOperation.drain(List.of(placement));
                placement.release(reason);
            }
            return placement != null;
        });
    }

    List<String> regionsFor(AcceleratedService service) throws JuggleException {
        Board board = usableFloor().board();
        return exclusively(
                List.of(),
                () -> service.bitstreams().regions(board).stream()
                        .map(BoardRegion::name)
                        .toList());
    }

    @Override
    public void useController(String name, Map<String, String> settings) throws JuggleException {
        controllers.choose(name, settings);
    }

    /** Consumers of a hardware-only service among {@code leaving} see it unregistered while it still works. */
    private <T> T exclusively(List<AcceleratedService> leaving, Exclusive<T> action) throws JuggleException {
        Floor current = floor.get();
        if (juggling.isHeldByCurrentThread()
                || (current != null
                        && current.placements().stream()
                                .anyMatch(placement -> placement.core().isInUseByThisThread()))) {
            throw new JuggleException(
                    "a driver cannot juggle: the juggle might have to wait for the driver's own call");
        }
        List<Publisher> publishers = hardwareOnly(leaving);
        publishers.forEach(Publisher::withdraw);
        try {
            if (!Waiting.forLock(juggling, LOCK_LIMIT)) {
                throw new JuggleException("another juggle has held the board for " + LOCK_LIMIT.toSeconds() + " s");
            }
            try {
                return action.run();
            } finally {
                juggling.unlock();
            }
        } finally {
            publishers.forEach(Publisher::endWithdrawal);
        }
    }

    private static List<Publisher> hardwareOnly(List<AcceleratedService> services) {
        return services.stream()
                .filter(AcceleratedService::isHardwareOnly)
                .map(AcceleratedService::publisher)
                .toList();
    }

    private Floor usableFloor() throws JuggleException {
        Floor current = floor.get();
        Optional<String> problem = current == null
                ? Optional.of(Statuses.NO_BOARD)
                : current.board().problem();
        if (current == null || problem.isPresent()) {
            throw new JuggleException("there is no hardware: " + problem.orElseThrow());
        }
        return current;
    }

    @Override
    public void keepInJava(String name, long consumerBundleId, boolean keep) throws JuggleException {
        AcceleratedService service = withJava(name);
        Bundle consumer = context.getBundle(consumerBundleId);
        if (consumer == null) {
            throw new JuggleException("there is no bundle " + consumerBundleId);
        }
        service.callsOf(consumer).keepInJava(keep);
    }

    @Override
    public void setSmallestCall(String name, long bytes) throws JuggleException {
        withJava(name).openPlacement().ifPresent(current -> current.routing().setSmallestCall(bytes, Requester.PERSON));
    }

    private AcceleratedService withJava(String name) throws JuggleException {
        AcceleratedService service = modules.find(name);
        service.checkHasJava();
        return service;
    }

    @Override
    public <T> Session<T> openSession(String name, Class<T> type, Bundle consumer) throws JuggleException {
        AcceleratedService service = modules.find(name);
        if (!type.isAssignableFrom(service.type().serviceInterface())) {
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
            }
        };
    }

    @Override
    public ServiceStatus status(String name) throws JuggleException {
        return modules.find(name).status(power());
    }

    private Optional<Board.Power> power() {
        Floor current = floor.get();
        return current == null ? Optional.empty() : current.board().power();
    }

    @Override
    public Snapshot snapshot() {
        Optional<Board.Power> power = power();
        List<ServiceStatus> services = modules.services()
                .map(service -> service.status(power))
                .sorted(Comparator.comparing(ServiceStatus::name))
                .toList();
        return new Statuses.OfAll(
                Statuses.of(floor.get(), services),
                services,
                events.history(),
                modules.problems(),
                controllers.status());
    }

    @Override
    public long boardNanos() {
        Floor current = floor.get();
        return current == null ? System.nanoTime() : current.board().nanoTime();
    }

    @Override
    public void injectFault(String label, @Nullable String region, long afterCycles) throws JuggleException {
        Board board = usableFloor().board();
        Simulation simulation = simulation("takes injected faults");
        Fault fault = Stream.of(Fault.values())
                .filter(known -> known.label().equals(label))
                .findFirst()
                .orElseThrow(() -> new JuggleException("there is no fault '" + label + "'; there are "
                        + Stream.of(Fault.values()).map(Fault::label).collect(joining(", "))));
        simulation.inject(fault, region == null ? null : Regions.named(board, region), afterCycles);
    }

    private Simulation simulation(String ability) throws JuggleException {
        return usableFloor()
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
        return Optional.ofNullable(floor.get())
                .flatMap(current -> current.board().simulation())
                .map(Simulation::clearFaults)
                .orElse(0);
    }
}
