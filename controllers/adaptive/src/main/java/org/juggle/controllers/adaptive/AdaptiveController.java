package org.juggle.controllers.adaptive;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import org.juggle.controller.Activity;
import org.juggle.controller.Controller;
import org.juggle.controller.Controls;
import org.juggle.controller.JuggleException;
import org.juggle.controller.JuggleRequest;
import org.juggle.controller.Room;
import org.juggle.controller.ServiceStatus;
import org.juggle.controller.Side;
import org.juggle.controller.Snapshot;

/** Gives each region to the service that saves most there, once its lead has grown past the cost of a juggle. */
final class AdaptiveController implements Controller {
    /** A service's worth halves with this many juggles' time of work, by all services. */
    private static final double WORTH_HALF_LIFE = 50;
    /** A service that waits is explained once it has missed this many juggles' time. */
    private static final double MISSED_UNTIL_EXPLAINED = 50;

    private static final double FIRST_REST_AFTER_FAILURE_NANOS = 0.25e9;
    private static final double LONGEST_REST_AFTER_FAILURE_NANOS = 600e9;

    private record Bid(TrackedService tracked, Room room, double leadNanos, double neededNanos) {
        double shortfallNanos() {
            return neededNanos - leadNanos;
        }
    }

    private Map<String, TrackedService> services = new LinkedHashMap<>();
    private JuggleCost juggleCost = new JuggleCost();
    private ServiceOverlap overlap = new ServiceOverlap();
    private List<Room> rooms = List.of();
    private boolean hasBoard;

    @Override
    public void activate() {
        services = new LinkedHashMap<>();
        juggleCost = new JuggleCost();
        overlap = new ServiceOverlap();
    }

    @Override
    public void steer(Controls controls) throws JuggleException {
        // A hold ends without an event.
        if (controls.hasNews()
                || services.values().stream()
                        .anyMatch(tracked -> !tracked.status().hold().isZero())) {
            update(controls, controls.snapshot());
        }
        if (!hasBoard) {
            return;
        }
        observe(controls);
        // After a move the snapshot is stale, so there is at most one at each look.
        if (tendAll(controls) || grantBestBid(controls) || spreadWhereCallsQueue(controls)) {
            controls.steerAgainIn(Duration.ZERO);
        }
    }

    private void update(Controls controls, Snapshot snapshot) throws JuggleException {
        hasBoard = snapshot.board().problem().isEmpty();
        juggleCost.observe(snapshot, Setting.JUGGLE_MILLIS.nanosIn(controls));
        Map<String, TrackedService> current = new LinkedHashMap<>();
        for (ServiceStatus service : snapshot.services()) {
            TrackedService tracked = services.get(service.key());
            // An updated bundle keeps its key, but its figures start again.
            if (tracked == null || !tracked.status().serviceId().equals(service.serviceId())) {
                tracked = new TrackedService(service);
            }
            current.put(service.key(), tracked);
        }
        services = current;
        rooms = new ArrayList<>(Room.allIn(snapshot));
        rooms.removeIf(room -> room.occupants().stream().anyMatch(ServiceStatus::hardwareOnly));
        for (ServiceStatus service : snapshot.services()) {
            tracked(service).update(controls, service);
        }
    }

    private void observe(Controls controls) {
        Map<String, Activity> worked = new HashMap<>();
        controls.activity().forEach(activity -> worked.put(activity.key(), activity));
        double workNanos = 0;
        int atWork = 0;
        for (Map.Entry<String, TrackedService> entry : services.entrySet()) {
            TrackedService tracked = entry.getValue();
            tracked.observe(controls, worked.get(entry.getKey()), juggleCost.nanos(1));
            workNanos += tracked.demand().workNanos();
            atWork += tracked.demand().usages().isEmpty() ? 0 : 1;
        }
        overlap.observe(atWork);
        double kept = Math.pow(0.5, workNanos / (WORTH_HALF_LIFE * juggleCost.nanos(1)));
        for (TrackedService tracked : services.values()) {
            tracked.regionLeads().addWorth(tracked.savedNanos(), kept);
            tracked.regionLeads().earn(tracked.savedNanos() - missedByVictims(tracked));
        }
    }

    /**
     * Gives a free region to a service whose calls have waited for longer than that costs. Returns whether it tried.
     */
    private boolean spreadWhereCallsQueue(Controls controls) throws JuggleException {
        for (TrackedService tracked : services.values()) {
            for (Room room : tracked.canSpread() ? rooms : List.<Room>of()) {
                if (room.occupants().isEmpty()
                        && tracked.fits(room)
                        && tracked.queuedNanos()
                                > Setting.LEAD.in(controls)
                                        * juggleCost.nanos(room.slots())
                                        * Math.max(1, tracked.regionLeads().patience())) {
                    spread(controls, tracked);
                    return true;
                }
            }
        }
        return false;
    }

    private static void spread(Controls controls, TrackedService tracked) throws JuggleException {
        if (!tracked.knowsItsRegions()) {
            tracked.readRegions(controls);
            return;
        }
        ServiceStatus service = tracked.status();
        String reason = Explanations.spreads(service, tracked.queuedNanos());
        tracked.forgetQueue();
        try {
            controls.juggle(JuggleRequest.of(service.key())
                    .inRegions(service.regions().size() + 1)
                    .forCallsFrom(tracked.demand().breakEven().orElseThrow())
                    .because(reason));
        } catch (JuggleException e) {
            tracked.regionLeads().distrust();
            tracked.readRegions(controls);
        }
    }

    private double missedByVictims(TrackedService tracked) {
        double nanos = 0;
        for (String key : tracked.regionLeads().victims()) {
            TrackedService victim = services.get(key);
            nanos += victim != null && victim.status().side() == Side.JAVA
                    ? victim.demand().savedNanos()
                    : 0;
        }
        return nanos;
    }

    /** Returns whether it released a service. */
    private boolean tendAll(Controls controls) throws JuggleException {
        for (TrackedService tracked : services.values()) {
            ServiceStatus service = tracked.status();
            if (service.side() == Side.FPGA
                    && !service.pinned()
                    && !service.hardwareOnly()
                    && tracked.tend(controls, juggleCost.nanos(1))) {
                return true;
            }
        }
        return false;
    }

    /** Returns whether it did anything that takes time. */
    private boolean grantBestBid(Controls controls) throws JuggleException {
        Bid best = null;
        for (TrackedService tracked : services.values()) {
            if (tracked.isUnused()) {
                // Its first call wakes the controller.
                continue;
            }
            Bid bid = tracked.canCompete() ? compete(controls, tracked) : null;
            if (bid == null) {
                tracked.regionLeads().withdraw();
            } else if (bid.shortfallNanos() <= 0
                    && bid.leadNanos > 0
                    && (best == null || bid.leadNanos > best.leadNanos)) {
                best = bid;
            }
            if (tracked.status().side() == Side.JAVA || tracked.status().pinned()) {
                // One that has been idle may wake with much to save. One that works and saves nothing can wait.
                boolean promising =
                        tracked.demand().usages().isEmpty() || tracked.savedNanos() > 0 || tracked.isAppealed();
                tracked.watch(
                        controls,
                        bid != null && promising ? bid.shortfallNanos() : Double.MAX_VALUE,
                        juggleCost.nanos(1));
            }
        }
        if (best != null) {
            grant(controls, best);
        }
        return best != null;
    }

    /** Returns its bid for the room that it should have next, if it fits any. */
    private @Nullable Bid compete(Controls controls, TrackedService tracked) throws JuggleException {
        Bid nearest = null;
        Bid cheapest = null;
        for (Room room : rooms) {
            if (!tracked.fits(room)) {
                continue;
            }
            tracked.regionLeads().compete(room, tracked.forgoneNanos(), sumOver(room, TrackedService::savedNanos));
            double needed = Setting.LEAD.in(controls)
                    * overlap.caution()
                    * tracked.regionLeads().patience()
                    * juggleCost.nanos(room.slots());
            Bid bid = new Bid(tracked, room, tracked.regionLeads().leadNanos(room), needed);
            nearest = nearest == null || bid.shortfallNanos() < nearest.shortfallNanos() ? bid : nearest;
            // An occupant that has only paused is worth more than one that is seldom called.
            if (bid.leadNanos >= needed / 2 && (cheapest == null || price(room) < price(cheapest.room))) {
                cheapest = bid;
            }
        }
        Bid bid = cheapest != null ? cheapest : nearest;
        if (tracked.miss() > MISSED_UNTIL_EXPLAINED * juggleCost.nanos(1)
                && (bid == null || (bid.leadNanos == 0 && !bid.room.displaced().isEmpty()))) {
            controls.explain(tracked.status().key(), Explanations.waits(tracked.status(), bid != null));
        }
        return bid;
    }

    /** A free room goes before a spare one, and that before one whose occupants are worth nothing. */
    private double price(Room room) {
        return (room.occupants().isEmpty() ? 0 : 1)
                + sumOver(room, occupant -> 1 + occupant.regionLeads().worthNanos());
    }

    private double sumOver(Room room, ToDoubleFunction<TrackedService> figure) {
        double sum = 0;
        for (ServiceStatus occupant : room.displaced()) {
            sum += figure.applyAsDouble(tracked(occupant));
        }
        return sum;
    }

    private TrackedService tracked(ServiceStatus service) {
        return requireNonNull(services.get(service.key()));
    }

    private void grant(Controls controls, Bid bid) throws JuggleException {
        TrackedService tracked = bid.tracked;
        if (!tracked.knowsItsRegions()) {
            tracked.readRegions(controls);
            return;
        }
        ServiceStatus service = tracked.status();
        double cost = juggleCost.nanos(bid.room.slots());
        try {
            controls.juggle(bid.room
                    .requestFor(service)
                    .forCallsFrom(tracked.demand().breakEven().orElse(JuggleRequest.NO_CALLS))
                    .because(Explanations.goes(
                            service, tracked.activity(), tracked.demand(), bid.room, bid.leadNanos, cost)));
            tracked.placed(bid.room, cost);
            bid.room.displaced().forEach(victim -> tracked(victim).evicted());
        } catch (JuggleException e) {
            if (!e.isRefusal()) {
                bid.room.displaced().forEach(victim -> tracked(victim).evicted());
            }
            tracked.restFor(Math.min(
                    LONGEST_REST_AFTER_FAILURE_NANOS,
                    FIRST_REST_AFTER_FAILURE_NANOS
                            * Math.max(1, tracked.regionLeads().patience())));
            tracked.regionLeads().distrust();
            controls.explain(service.key(), Explanations.failed(service, e));
            tracked.readRegions(controls);
        }
    }
}
