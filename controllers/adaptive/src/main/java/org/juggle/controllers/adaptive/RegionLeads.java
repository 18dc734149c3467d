package org.juggle.controllers.adaptive;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.juggle.controller.Room;
import org.juggle.controller.ServiceStatus;

/** A service's case for a region: how far it is ahead of each region's occupants, and how far it must be. */
final class RegionLeads {
    private static final double LEAST_PATIENCE = 0.25;
    private static final double MOST_PATIENCE = 1 << 16;

    /** In stays' costs. */
    private static final double MOST_CREDIT = 3;

    private record Lead(List<String> occupants, double nanos) {}

    private final Map<String, Lead> leads = new HashMap<>();
    private double patience = 1;
    private double credit;
    private double worthNanos;
    private List<String> victims = List.of();
    private double owedNanos = Double.NaN;
    private double earnedNanos;

    /**
     * A lead is the most that the service has saved beyond the occupants over any stretch up to now. So a
     * change of phase shows at once, however long the occupants were ahead before.
     */
    void compete(Room room, double savedNanos, double savedByOccupantsNanos) {
        List<String> occupants = new ArrayList<>();
        room.displaced().forEach(occupant -> occupants.add(occupant.key()));
        Lead before = leads.get(room.region());
        double nanos = before != null && before.occupants.equals(occupants) ? before.nanos : 0;
        leads.put(room.region(), new Lead(occupants, Math.max(0, nanos + savedNanos - savedByOccupantsNanos)));
    }

    double leadNanos(Room room) {
        Lead lead = leads.get(room.region());
        return lead == null ? 0 : lead.nanos;
    }

    void withdraw() {
        leads.clear();
    }

    /** How many times the usual lead it needs. */
    double patience() {
        return patience;
    }

    /** What it has saved, or would have, with the past fading by {@code kept}. */
    void addWorth(double savedNanos, double kept) {
        worthNanos = worthNanos * kept + savedNanos;
    }

    double worthNanos() {
        return worthNanos;
    }

    void beginStay(Room room, double juggleNanos) {
        withdraw();
        victims = room.displaced().stream().map(ServiceStatus::key).toList();
        // What it evicts may well have to be juggled back.
        owedNanos = victims.isEmpty() ? juggleNanos : 2 * juggleNanos;
        earnedNanos = 0;
    }

    /** The keys of the services that it evicted. */
    List<String> victims() {
        return victims;
    }

    void earn(double nanos) {
        earnedNanos += nanos;
    }

    /**
     * A stay that did not pay for its juggle at least doubles the lead that the next needs, which is what ends
     * thrashing, unless the stays before it have left enough credit. One that paid many times over halves it.
     */
    void endStay() {
        if (!Double.isNaN(owedNanos)) {
            credit = Math.min(MOST_CREDIT, credit + Math.min(1, earnedNanos / owedNanos - 1));
            if (credit < 0) {
                distrust();
            } else if (earnedNanos > 4 * Math.max(1, patience) * owedNanos) {
                patience = Math.max(LEAST_PATIENCE, patience / 2);
            }
        }
        forgetStay();
    }

    void forgetStay() {
        owedNanos = Double.NaN;
        victims = List.of();
    }

    void distrust() {
        withdraw();
        credit = 0;
        patience = Math.min(MOST_PATIENCE, Math.max(1, patience * 2));
    }
}
