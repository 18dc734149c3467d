package org.juggle.extender.service;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.juggle.controller.Probation;
import org.juggle.extender.check.CoreChecker;
import org.juggle.extender.core.CoreUser;
import org.juggle.extender.core.SharedCore;
import org.juggle.extender.placement.Placement;
import org.juggle.extender.placement.Routing;
import org.juggle.extender.support.Ticket;
import org.juggle.extender.support.TicketQueue;

/** The regions that one service holds, in the order in which it took them, and the choice of one for a call. */
public final class HeldRegions {
    /** {@code claims} are the calls that have chosen it. */
    private record Held(CoreChecker checker, TicketQueue claims) {
        Placement placement() {
            return checker.placement();
        }
    }

    /** Never changed once it is here. */
    private volatile List<Held> held = List.of();

    public boolean isEmpty() {
        return held.isEmpty();
    }

    public List<Placement> placements() {
        return held.stream().map(Held::placement).toList();
    }

    /** Those that calls are routed to. */
    public List<Placement> open() {
        return placements().stream()
                .filter(placement -> placement.gate().isOpen())
                .toList();
    }

    /** Null unless it holds a region. */
    public @Nullable Routing routing() {
        List<Held> now = held;
        return now.isEmpty() ? null : now.get(now.size() - 1).placement().routing();
    }

    /** Null unless calls are routed to a region. */
    public @Nullable Routing openRouting() {
        List<Held> now = held;
        // No iterator, as a call in Java allocates nothing.
        for (int at = 0; at < now.size(); at++) {
            if (now.get(at).placement().gate().isOpen()) {
                return now.get(at).placement().routing();
            }
        }
        return null;
    }

    Optional<Probation> probation() {
        return held.stream()
                .flatMap(each -> each.checker.standing().probation().stream())
                .findFirst();
    }

    synchronized void add(CoreChecker checker) {
        List<Held> next = new ArrayList<>(held);
        next.add(new Held(checker, new TicketQueue()));
        held = next;
    }

    synchronized void remove(Placement ended) {
        List<Held> next = new ArrayList<>();
        for (Held each : held) {
            if (each.placement() == ended) {
                each.checker.stop();
            } else {
                next.add(each);
            }
        }
        held = next;
    }

    /**
     * Chooses the region with the fewest calls, and of those the one that is cheapest to hand to this user. The claim
     * lasts until its ticket ends.
     */
    @Nullable
    CoreChecker claim(CoreUser user, Ticket call) {
        List<Held> now = held;
        return now.size() == 1 ? now.get(0).checker : claimAmongSeveral(user, call);
    }

    private synchronized @Nullable CoreChecker claimAmongSeveral(CoreUser user, Ticket call) {
        Held best = null;
        long lowestCost = Long.MAX_VALUE;
        for (Held each : held) {
            long cost = each.placement().gate().isOpen() ? cost(each, user) : Long.MAX_VALUE;
            if (cost < lowestCost) {
                best = each;
                lowestCost = cost;
            }
        }
        if (best == null) {
            return null;
        }
        best.claims.add(call);
        return best.checker;
    }

    @SuppressWarnings("EnumOrdinal") // they are in the order of their cost
    private static long cost(Held region, CoreUser user) {
        SharedCore core = region.placement().core();
        long calls = Math.max(region.claims.size(), core.isBusy() ? 1 : 0);
        return calls * SharedCore.Handover.values().length
                + core.handoverTo(user).ordinal();
    }
}
