package org.juggle.extender.operation;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.juggle.bitstreams.Bitstream;
import org.juggle.bitstreams.BitstreamException;
import org.juggle.board.Board;
import org.juggle.board.BoardRegion;
import org.juggle.comodule.HardwareFault;
import org.juggle.controller.JuggleEvent;
import org.juggle.controller.JuggleException;
import org.juggle.controller.JuggleRequest;
import org.juggle.controller.Step;
import org.juggle.extender.core.AcceptanceTests;
import org.juggle.extender.events.EventRecord;
import org.juggle.extender.events.StepClock;
import org.juggle.extender.events.StepTimes;
import org.juggle.extender.placement.Placement;
import org.juggle.extender.placement.RegionChoice;
import org.juggle.extender.placement.RegionTable;
import org.juggle.extender.placement.Regions;
import org.juggle.extender.placement.Requester;
import org.juggle.extender.placement.Routing;
import org.juggle.extender.service.AcceleratedService;
import org.juggle.extender.support.CleanUp;
import org.juggle.extender.support.Log;

/** One juggle, from its check to its last step or its undoing. The caller holds the juggle lock. */
final class JuggleOperation {
    /** What the check found. A fixed core needs no bitstream. */
    private record Plan(
            List<Placement> leaving, BoardRegion region, boolean isThereAlready, Optional<Bitstream> bitstream) {}

    private final RegionTable table;
    private final JuggleRequest request;
    private final Requester requester;
    private final AcceleratedService service;
    private final List<AcceleratedService> evicted;

    JuggleOperation(
            RegionTable table,
            JuggleRequest request,
            Requester requester,
            AcceleratedService service,
            List<AcceleratedService> evicted) {
        this.table = table;
        this.request = request;
        this.requester = requester;
        this.service = service;
        this.evicted = evicted;
    }

    /** Throws what {@link #run} would refuse with, or returns the region that it would take. */
    BoardRegion rehearse() throws JuggleException {
        return check().region;
    }

    JuggleEvent run() throws JuggleException {
        StepClock clock = new StepClock(table.board());
        Plan plan = check();
        if (letsBack()) {
            service.history().letBack();
        }
        clock.begin(Step.DRAIN);
        try {
            drain(plan.leaving);
            clock.begin(Step.ISOLATE);
            plan.leaving.forEach(placement -> placement.release("evicted for " + service.name()));
            if (plan.isThereAlready) {
                service.openPlacement().ifPresent(current -> route(current.routing()));
                return alreadyThere(plan.region, clock.finish());
            }
            place(service, plan.region, plan.bitstream, this::route, clock);
        } catch (Throwable e) {
            throw failure(
                    plan,
                    clock,
                    e instanceof JuggleException known
                            ? known
                            : new JuggleException(clock.current(), Log.describe(e), e));
        }
        return service.reconfigured(JuggleEvent.Kind.JUGGLED, plan.region, request.reason(), clock.finish());
    }

    private JuggleException failure(Plan plan, StepClock clock, JuggleException cause) {
        StepTimes times = clock.finish();
        String message = "juggling " + service.name() + " failed at the "
                + cause.step().label() + " step: " + cause.getMessage();
        table.settle();
        service.reconfigured(JuggleEvent.Kind.FAILED, plan.region, message, times);
        return new JuggleException(cause.step(), message + putBack(plan.leaving), cause.getCause());
    }

    private void route(Routing routing) {
        routing.set(request.smallestCall(), requester.isPerson(), request.verifies());
    }

    private JuggleEvent alreadyThere(BoardRegion region, StepTimes times) {
        return new EventRecord(
                0,
                Instant.now(),
                JuggleEvent.Kind.JUGGLED,
                service.name(),
                service.key(),
                Optional.of(region.name()),
                request.reason(),
                times.steps(),
                0,
                0);
    }

    private Plan check() throws JuggleException {
        requester.checkStillInCharge();
        if (request.verifies()) {
            service.checkRepeatable();
        }
        if (evicted.contains(service)) {
            throw new JuggleException(service.name() + " cannot evict itself");
        }
        List<Placement> leaving = new ArrayList<>();
        List<Placement> staying = new ArrayList<>();
        Placement current = null;
        for (Placement placement : table.placements()) {
            boolean moves = serviceIn(placement).isPresent();
            if (moves) {
                requester.checkMayMove(placement);
            }
            if (placement.occupant() == service) {
                current = placement;
            } else {
                (moves ? leaving : staying).add(placement);
            }
        }
        if (current != null) {
            if (current.gate().isOpen()
                    && request.region().map(current.region().name()::equals).orElse(true)) {
                return new Plan(leaving, current.region(), true, Optional.empty());
            }
            leaving.add(current);
        }
        if (!request.overridesHold()) {
            checkHold(service);
        }
        if (!letsBack()) {
            checkNotKeptOut(service);
        }
        BoardRegion region = choose(new RegionChoice(table.board().regions(), staying));
        try {
            return new Plan(leaving, region, false, service.bitstreams().forRegion(region));
        } catch (BitstreamException e) {
            throw new JuggleException(
                    "the bitstream of " + service.name() + " for " + region.name() + " is unusable: " + e.getMessage());
        }
    }

    /** Which of the services that the request names has this placement. */
    private Optional<AcceleratedService> serviceIn(Placement placement) {
        return Stream.concat(Stream.of(service), evicted.stream())
                .filter(placement.occupant()::equals)
                .findFirst();
    }

    private boolean letsBack() {
        return request.overridesHold() && requester.isPerson();
    }

    private static void checkNotKeptOut(AcceleratedService barred) throws JuggleException {
        Optional<String> cause = barred.history().keptOut();
        if (cause.isPresent()) {
            throw new JuggleException(barred.name() + " is kept out of hardware, as " + cause.get()
                    + "; replace its bitstream, or let it back with --force");
        }
    }

    private static void checkHold(AcceleratedService held) throws JuggleException {
        Duration hold = held.faults().hold();
        if (!hold.isZero()) {
            throw new JuggleException(held.name() + " keeps faulting, so it is held back for another "
                    + hold.plusMillis(999).toSeconds() + " s; its last fault: "
                    + held.faults().last().orElse(""));
        }
    }

    /** Usually one bitstream is read. All are if that is not what its name says, or to word a refusal. */
    private BoardRegion choose(RegionChoice choice) throws JuggleException {
        Board board = table.board();
        Set<BoardRegion> likely = service.bitstreams().likelyRegions(board);
        likely.removeIf(region -> !request.region().map(region.name()::equals).orElse(true));
        Optional<BoardRegion> best = choice.best(likely);
        return best.isPresent() && service.bitstreams().confirms(best.get(), board)
                ? best.get()
                : choice.among(candidates(), service.name());
    }

    private List<BoardRegion> candidates() throws JuggleException {
        List<BoardRegion> candidates = new ArrayList<>(service.bitstreams().regions(table.board()));
        if (request.region().isPresent()) {
            candidates.retainAll(
                    List.of(Regions.named(table.board(), request.region().get())));
        }
        if (candidates.isEmpty()) {
            String rejections = service.bitstreams().rejections();
            throw new JuggleException(service.name() + " has no usable bitstream for "
                    + request.region().orElse("this board") + (rejections.isEmpty() ? "" : ": " + rejections));
        }
        return candidates;
    }

    /**
     * Routes these services' new calls to Java, and waits for the calls in hardware. If one stays, all is
     * as before.
     */
    static void drain(List<Placement> leaving) throws JuggleException {
        leaving.forEach(placement -> placement.gate().close());
        for (Placement placement : leaving) {
            if (!placement.drain()) {
                leaving.forEach(Placement::open);
                throw new JuggleException(
                        Step.DRAIN,
                        "a call of " + placement.occupant().name() + " does not leave "
                                + placement.region().name(),
                        null);
            }
        }
    }

    /** Brings a core up in a free region. After a failure the region is isolated and free again. */
    private void place(
            AcceleratedService placed,
            BoardRegion region,
            Optional<Bitstream> bitstream,
            Consumer<Routing> route,
            StepClock clock)
            throws JuggleException {
        // A juggle that an error cut off at its very end has taken the region, though it counts as failed.
        if (!new RegionChoice(table.board().regions(), table.placements()).isFree(region)) {
            throw new JuggleException(clock.current(), region.name() + " is not free", null);
        }
        Placement placement = new Placement(placed, table, region, bitstream);
        route.accept(placement.routing());
        try {
            if (!table.add(placement) || !placed.setPlacement(placement)) {
                placement.release("it is being stopped");
            }
            placement
                    .lease()
                    .run(leased -> CleanUp.each(
                            table.board().regions().stream()
                                    .filter(other -> RegionTable.overlap(other, leased))
                                    .toList(),
                            BoardRegion::isolate));
            if (bitstream.isPresent()) {
                clock.beginWrite(bitstream.get());
                placement.lease().run(leased -> leased.load(bitstream.get()));
            }
            clock.begin(Step.CONNECT);
            placement.lease().run(BoardRegion::connect);
            clock.begin(Step.IDENTIFY);
            AcceptanceTests.identify(placed.type(), placement.lease());
            clock.begin(Step.SELF_TEST);
            AcceptanceTests.selfTest(placed.type(), placement.core());
            clock.begin(Step.ROUTE);
            if (!placement.open()) {
                throw new HardwareFault("it is being stopped");
            }
            placed.juggled();
            table.usage().countJuggle(region);
        } catch (Throwable e) {
            boolean stopped = placement.isRetiring();
            placement.release("its juggle failed");
            // The port's faults are the board's; what goes wrong after the write is the service's, or the JVM's.
            if (!stopped
                    && !(e instanceof VirtualMachineError)
                    && clock.current().compareTo(Step.WRITE) > 0) {
                placed.faults().add(Log.describe(e));
            }
            throw new JuggleException(
                    clock.current(),
                    stopped ? "its bundle, the board or the extender was stopped" : Log.describe(e),
                    e);
        }
    }

    /** Returns what there is to tell about it, to follow a failure's message. */
    private String putBack(List<Placement> evictedPlacements) {
        StringBuilder outcome = new StringBuilder();
        for (Placement was : evictedPlacements) {
            AcceleratedService victim = serviceIn(was).orElseThrow();
            // One that left for a reason of its own, such as a fault during the drain, stays out.
            if (victim.placement() == null && !was.hasFaulted()) {
                StepClock clock = new StepClock(table.board());
                try {
                    checkHold(victim);
                    checkNotKeptOut(victim);
                    place(
                            victim,
                            was.region(),
                            victim.bitstreams().forRegion(was.region()),
                            routing -> routing.set(
                                    was.routing().smallestCall(),
                                    was.routing().isPinned(),
                                    was.routing().isVerified()),
                            clock);
                    victim.reconfigured(
                            JuggleEvent.Kind.JUGGLED, was.region(), "put back after a failed juggle", clock.finish());
                    outcome.append("; ")
                            .append(victim.name())
                            .append(" is back in ")
                            .append(was.region().name());
                } catch (JuggleException | BitstreamException e) {
                    outcome.append("; ")
                            .append(victim.name())
                            .append(" could not be put back: ")
                            .append(e.getMessage());
                }
            }
        }
        return outcome.toString();
    }
}
