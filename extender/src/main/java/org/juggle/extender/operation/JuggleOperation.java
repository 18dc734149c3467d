package org.juggle.extender.operation;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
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
    /** A region to take. A fixed core needs no bitstream. */
    private record Target(BoardRegion region, Optional<Bitstream> bitstream) {}

    /** What the check found. */
    private record Plan(List<Placement> kept, List<Placement> leaving, List<Target> targets) {
        BoardRegion firstRegion() {
            return targets.isEmpty() ? kept.get(0).region() : targets.get(0).region;
        }
    }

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

    /** Throws what {@link #run} would refuse with, or returns a region that the service would have. */
    BoardRegion rehearse() throws JuggleException {
        return check().firstRegion();
    }

    /** The services without Java that would be left without a region, if only until this one has its new one. */
    List<AcceleratedService> stranded() {
        List<AcceleratedService> stranded = new ArrayList<>(evicted);
        if (service.openRouting().isPresent()) {
            stranded.add(service);
        }
        stranded.removeIf(each -> !each.isHardwareOnly());
        if (!stranded.isEmpty()) {
            stranded.removeIf(Departures.of(table, request, service, evicted)::leavesARegionTo);
        }
        return stranded;
    }

    JuggleEvent run() throws JuggleException {
        StepClock clock = new StepClock(table.board());
        Plan plan = check();
        if (letsBack()) {
            service.history().letBack();
        }
        Routing routing = plan.kept.isEmpty()
                ? routed(new Routing(service.alarm()))
                : plan.kept.get(0).routing();
        clock.begin(Step.DRAIN);
        try {
            drain(plan.leaving);
            clock.begin(Step.ISOLATE);
            plan.leaving.forEach(placement -> placement.release(
                    placement.occupant() == service && plan.targets.isEmpty()
                            ? "it is to hold fewer regions"
                            : "evicted for " + service.name()));
            if (plan.targets.isEmpty()) {
                routed(routing);
                return alreadyThere(plan.firstRegion(), clock.finish());
            }
        } catch (Throwable e) {
            throw failure(plan, plan.firstRegion(), clock, e);
        }
        JuggleEvent last = take(plan, plan.targets.get(0), routing, clock);
        for (Target further : plan.targets.subList(1, plan.targets.size())) {
            StepClock own = new StepClock(table.board());
            own.begin(Step.ISOLATE);
            last = take(plan, further, routing, own);
        }
        return last;
    }

    private JuggleEvent take(Plan plan, Target target, Routing routing, StepClock clock) throws JuggleException {
        try {
            place(service, target, routing, clock);
            if (!plan.kept.isEmpty()) {
                // Only now, so that a juggle which fails leaves the calls in the other regions as they were.
                routed(routing);
            }
        } catch (Throwable e) {
            throw failure(plan, target.region, clock, e);
        }
        return service.reconfigured(JuggleEvent.Kind.JUGGLED, target.region, request.reason(), clock.finish());
    }

    private JuggleException failure(Plan plan, BoardRegion region, StepClock clock, Throwable thrown) {
        JuggleException cause = thrown instanceof JuggleException known
                ? known
                : new JuggleException(clock.current(), Log.describe(thrown), thrown);
        StepTimes times = clock.finish();
        String message = "juggling " + service.name() + " failed at the "
                + cause.step().label() + " step: " + cause.getMessage();
        table.settle();
        service.reconfigured(JuggleEvent.Kind.FAILED, region, message, times);
        return new JuggleException(cause.step(), message + putBack(plan.leaving), cause.getCause());
    }

    private Routing routed(Routing routing) {
        routing.set(request.smallestCall(), requester.isPerson(), request.verifies());
        return routing;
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
        for (Placement placement : table.placements()) {
            if (serviceIn(placement).isPresent()) {
                requester.checkMayMove(placement);
            }
        }
        Departures departures = Departures.of(table, request, service, evicted);
        if (departures.missing() > 0 && !request.overridesHold()) {
            checkHold(service);
        }
        if (departures.missing() > 0 && !letsBack()) {
            checkNotKeptOut(service);
        }
        List<Target> targets = new ArrayList<>();
        RegionChoice choice = new RegionChoice(table.board().regions(), departures.staying());
        Optional<String> named = request.region().filter(region -> !departures.keeps(region));
        while (targets.size() < departures.missing()) {
            BoardRegion region = choose(choice, targets.isEmpty() ? named : Optional.empty());
            targets.add(targetIn(region));
            choice.reserve(region, service.name());
        }
        return new Plan(departures.kept(), departures.leaving(), targets);
    }

    private Target targetIn(BoardRegion region) throws JuggleException {
        try {
            return new Target(region, service.bitstreams().forRegion(region));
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
    private BoardRegion choose(RegionChoice choice, Optional<String> named) throws JuggleException {
        Board board = table.board();
        Set<BoardRegion> likely = service.bitstreams().likelyRegions(board);
        likely.removeIf(region -> !named.map(region.name()::equals).orElse(true));
        Optional<BoardRegion> best = choice.best(likely);
        return best.isPresent() && service.bitstreams().confirms(best.get(), board)
                ? best.get()
                : choice.among(candidates(named), service.name());
    }

    private List<BoardRegion> candidates(Optional<String> named) throws JuggleException {
        List<BoardRegion> candidates = new ArrayList<>(service.bitstreams().regions(table.board()));
        if (named.isPresent()) {
            candidates.retainAll(List.of(Regions.named(table.board(), named.get())));
        }
        if (candidates.isEmpty()) {
            String rejections = service.bitstreams().rejections();
            throw new JuggleException(service.name() + " has no usable bitstream for " + named.orElse("this board")
                    + (rejections.isEmpty() ? "" : ": " + rejections));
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
    private void place(AcceleratedService placed, Target target, Routing routing, StepClock clock)
            throws JuggleException {
        BoardRegion region = target.region;
        Optional<Bitstream> bitstream = target.bitstream;
        // A juggle that an error cut off at its very end has taken the region, though it counts as failed.
        if (!new RegionChoice(table.board().regions(), table.placements()).isFree(region)) {
            throw new JuggleException(clock.current(), region.name() + " is not free", null);
        }
        Placement placement = new Placement(placed, table, region, bitstream, routing);
        try {
            if (!table.add(placement) || !placed.addPlacement(placement)) {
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
            if (!table.placements().contains(was)
                    && !was.hasFaulted()
                    && was.routing()
                            == Objects.requireNonNullElse(victim.regions().routing(), was.routing())) {
                StepClock clock = new StepClock(table.board());
                try {
                    checkHold(victim);
                    checkNotKeptOut(victim);
                    was.routing().endSample();
                    place(
                            victim,
                            new Target(was.region(), victim.bitstreams().forRegion(was.region())),
                            was.routing(),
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
