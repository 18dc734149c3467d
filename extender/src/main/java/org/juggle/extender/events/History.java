package org.juggle.extender.events;

import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.juggle.controller.JuggleEvent;

/** The latest events, and those older ones without which a timeline would mislead. Not thread-safe. */
final class History {
    private static final int LATEST = 256;

    /** Kept apart, so that a run of refusals cannot push out what really happened. */
    private static final int REFUSALS = 16;

    /** Kept longer, so that a run of juggles cannot push out what went wrong. */
    private static final int OLDER_FAULTS = 128;

    private final Deque<JuggleEvent> latest = new ArrayDeque<>();
    private final Deque<JuggleEvent> refusals = new ArrayDeque<>();
    private final Deque<JuggleEvent> olderFaults = new ArrayDeque<>();

    /** By region, the older juggle whose stay goes on, or ends among the latest events. */
    private final Map<Optional<String>, JuggleEvent> arrivals = new HashMap<>();

    private @Nullable Instant forgottenUntil;

    void add(JuggleEvent event) {
        if (event.kind() == JuggleEvent.Kind.REFUSED) {
            append(refusals, event, REFUSALS);
        } else {
            append(latest, event, LATEST).ifPresent(this::retire);
        }
    }

    /** Returns the event that has made way. */
    private static Optional<JuggleEvent> append(Deque<JuggleEvent> events, JuggleEvent event, int most) {
        events.addLast(event);
        return events.size() > most ? Optional.of(events.removeFirst()) : Optional.empty();
    }

    private void retire(JuggleEvent event) {
        forgottenUntil = event.time();
        if (event.kind() == JuggleEvent.Kind.FAULT || event.kind() == JuggleEvent.Kind.FAILED) {
            append(olderFaults, event, OLDER_FAULTS);
        }
        if (event.kind() == JuggleEvent.Kind.JUGGLED) {
            arrivals.put(event.region(), event);
        } else {
            // A fault may be told after its service has gone on to another region.
            arrivals.values()
                    .removeIf(arrival -> arrival.serviceKey().equals(event.serviceKey())
                            && (event.region().isEmpty() || event.region().equals(arrival.region())));
        }
    }

    /** Oldest first. */
    List<JuggleEvent> events() {
        List<JuggleEvent> all = new ArrayList<>(arrivals.values());
        all.addAll(olderFaults);
        all.addAll(latest);
        all.addAll(refusals);
        if (all.size() > latest.size()) {
            all.sort(Comparator.comparingLong(JuggleEvent::sequence));
        }
        return List.copyOf(all);
    }

    /** Up to this time, events may be missing. */
    Optional<Instant> forgottenUntil() {
        return Optional.ofNullable(forgottenUntil);
    }
}
