package org.juggle.controllers.adaptive;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.juggle.controller.JuggleEvent;
import org.juggle.controller.Snapshot;
import org.juggle.controller.Step;

/** What reconfiguring takes, from the latest juggles. */
final class JuggleCost {
    private static final int KEPT = 8;

    private final Deque<Double> nanosPerSlot = new ArrayDeque<>();
    private long lastEvent;
    private double estimate;

    void observe(Snapshot snapshot, double assumedNanosPerSlot) {
        List<JuggleEvent> history = snapshot.history();
        int first = history.size();
        while (first > 0 && history.get(first - 1).sequence() > lastEvent) {
            first--;
        }
        for (JuggleEvent event : history.subList(first, history.size())) {
            lastEvent = event.sequence();
            if (event.kind() == JuggleEvent.Kind.JUGGLED) {
                snapshot.board().regions().stream()
                        .filter(region -> event.region().equals(Optional.of(region.name())))
                        .forEach(region -> add(event, region.slots().size()));
            }
        }
        List<Double> sorted = new ArrayList<>(nanosPerSlot);
        // The first juggles run on cold code, so the assumption has a vote until there are enough.
        if (sorted.size() < KEPT) {
            sorted.add(assumedNanosPerSlot);
        }
        Collections.sort(sorted);
        estimate = Math.max(1, sorted.get((sorted.size() - 1) / 2));
    }

    /** Reading bitstreams happens once, and draining is the time of calls that would have run anyway. */
    private void add(JuggleEvent juggle, int slots) {
        Duration cost = juggle.duration()
                .minus(juggle.steps().getOrDefault(Step.CHECK, Duration.ZERO))
                .minus(juggle.steps().getOrDefault(Step.DRAIN, Duration.ZERO));
        if (nanosPerSlot.size() == KEPT) {
            nanosPerSlot.removeFirst();
        }
        nanosPerSlot.addLast((double) cost.toNanos() / slots);
    }

    double nanos(int slots) {
        return estimate * slots;
    }
}
