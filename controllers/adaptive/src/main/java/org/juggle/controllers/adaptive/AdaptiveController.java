package org.juggle.controllers.adaptive;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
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

    private record Bid(Prospect prospect, Room room, double leadNanos, double neededNanos) {
        double shortfallNanos() {
            return neededNanos - leadNanos;
        }
    }

    private Map<String, Prospect> prospects = new LinkedHashMap<>();
    private JuggleCost juggleCost = new JuggleCost();
    private Crowding crowding = new Crowding();

    @Override
    public void activate() {
        prospects = new LinkedHashMap<>();
        juggleCost = new JuggleCost();
        crowding = new Crowding();
    }

    @Override
    public void steer(Controls controls) throws JuggleException {
        Snapshot snapshot = controls.snapshot();
        if (snapshot.board().problem().isPresent()) {
            return;
        }
        observe(controls, snapshot);
        // After a move the snapshot is stale, so there is at most one at each look.
        if (tendAll(controls) || grantBestBid(controls, snapshot)) {
            controls.steerAgainIn(Duration.ZERO);
        }
    }

    private void observe(Controls controls, Snapshot snapshot) throws JuggleException {
        juggleCost.observe(snapshot, Setting.JUGGLE_MILLIS.nanosIn(controls));
        Map<String, Prospect> current = new LinkedHashMap<>();
        double workNanos = 0;
        for (ServiceStatus service : snapshot.services()) {
            Prospect prospect = prospects.get(service.key());
            // An updated bundle keeps its key, but its figures start again.
            if (prospect == null || !prospect.status().serviceId().equals(service.serviceId())) {
                prospect = new Prospect(service);
            }
            current.put(service.key(), prospect);
            prospect.observe(controls, service, juggleCost.nanos(1));
            workNanos += prospect.demand().workNanos();
        }
        prospects = current;
        crowding.observe(prospects.values().stream()
                .filter(prospect -> !prospect.demand().usages().isEmpty())
                .count());
        double kept = Math.pow(0.5, workNanos / (WORTH_HALF_LIFE * juggleCost.nanos(1)));
        for (Prospect prospect : prospects.values()) {
            prospect.claim().addWorth(prospect.savedNanos(), kept);
            prospect.claim().earn(prospect.savedNanos() - missedByVictims(prospect));
        }
    }

    private double missedByVictims(Prospect prospect) {
        double nanos = 0;
        for (String key : prospect.claim().victims()) {
            Prospect victim = prospects.get(key);
            nanos += victim != null && victim.status().side() == Side.JAVA
                    ? victim.demand().savedNanos()
                    : 0;
        }
        return nanos;
    }

    /** Returns whether it released a service. */
    private boolean tendAll(Controls controls) throws JuggleException {
        for (Prospect prospect : prospects.values()) {
            ServiceStatus service = prospect.status();
            if (service.side() == Side.FPGA
                    && !service.pinned()
                    && !service.hardwareOnly()
                    && prospect.tend(controls, juggleCost.nanos(1))) {
                return true;
            }
        }
        return false;
    }

    /** Returns whether it did anything that takes time. */
    private boolean grantBestBid(Controls controls, Snapshot snapshot) throws JuggleException {
        List<Room> rooms = new ArrayList<>(Room.allIn(snapshot));
        rooms.removeIf(room -> room.occupants().stream().anyMatch(ServiceStatus::hardwareOnly));
        Bid best = null;
        for (Prospect prospect : prospects.values()) {
            Bid bid = prospect.canCompete() ? compete(controls, prospect, rooms) : null;
            if (bid == null) {
                prospect.claim().withdraw();
            } else if (bid.shortfallNanos() <= 0
                    && bid.leadNanos > 0
                    && (best == null || bid.leadNanos > best.leadNanos)) {
                best = bid;
            }
            if (prospect.status().side() == Side.JAVA || prospect.status().pinned()) {
                // One that has been idle may wake with much to save. One that works and saves nothing can wait.
                boolean promising = prospect.demand().usages().isEmpty() || prospect.savedNanos() > 0;
                prospect.watch(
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
    private @Nullable Bid compete(Controls controls, Prospect prospect, List<Room> rooms) throws JuggleException {
        Bid nearest = null;
        Bid cheapest = null;
        for (Room room : rooms) {
            if (!prospect.fits(room)) {
                continue;
            }
            prospect.claim().compete(room, prospect.forgoneNanos(), sumOver(room, Prospect::savedNanos));
            double needed = Setting.LEAD.in(controls)
                    * crowding.caution()
                    * prospect.claim().patience()
                    * juggleCost.nanos(room.slots());
            Bid bid = new Bid(prospect, room, prospect.claim().leadNanos(room), needed);
            nearest = nearest == null || bid.shortfallNanos() < nearest.shortfallNanos() ? bid : nearest;
            // An occupant that has only paused is worth more than one that is seldom called.
            if (bid.leadNanos >= needed / 2 && (cheapest == null || price(room) < price(cheapest.room))) {
                cheapest = bid;
            }
        }
        Bid bid = cheapest != null ? cheapest : nearest;
        if (prospect.miss() > MISSED_UNTIL_EXPLAINED * juggleCost.nanos(1)
                && (bid == null || (bid.leadNanos == 0 && !bid.room.occupants().isEmpty()))) {
            controls.explain(prospect.status().key(), Sentences.waits(prospect.status(), bid != null));
        }
        return bid;
    }

    /** A free room goes before one whose occupants are worth nothing. */
    private double price(Room room) {
        return sumOver(room, occupant -> 1 + occupant.claim().worthNanos());
    }

    private double sumOver(Room room, ToDoubleFunction<Prospect> figure) {
        double sum = 0;
        for (ServiceStatus occupant : room.occupants()) {
            sum += figure.applyAsDouble(prospectOf(occupant));
        }
        return sum;
    }

    private Prospect prospectOf(ServiceStatus service) {
        return requireNonNull(prospects.get(service.key()));
    }

    private void grant(Controls controls, Bid bid) throws JuggleException {
        Prospect prospect = bid.prospect;
        if (!prospect.knowsItsRegions()) {
            prospect.readRegions(controls);
            return;
        }
        ServiceStatus service = prospect.status();
        double cost = juggleCost.nanos(bid.room.slots());
        try {
            controls.juggle(bid.room
                    .requestFor(service)
                    .forCallsFrom(prospect.demand().breakEven().orElse(JuggleRequest.NO_CALLS))
                    .because(Sentences.goes(service, prospect.demand(), bid.room, bid.leadNanos, cost)));
            prospect.placed(bid.room, cost);
            bid.room.occupants().forEach(victim -> prospectOf(victim).evicted());
        } catch (JuggleException e) {
            if (!e.isRefusal()) {
                bid.room.occupants().forEach(victim -> prospectOf(victim).evicted());
            }
            prospect.restFor(Math.min(
                    LONGEST_REST_AFTER_FAILURE_NANOS,
                    FIRST_REST_AFTER_FAILURE_NANOS
                            * Math.max(1, prospect.claim().patience())));
            prospect.claim().distrust();
            controls.explain(service.key(), Sentences.failed(service, e));
        }
    }
}
