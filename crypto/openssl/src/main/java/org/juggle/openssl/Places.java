package org.juggle.openssl;

import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongSupplier;

/**
 * The places of the clients. One that stalls or has no work keeps nobody out, and loses nothing by being hung up on, as
 * it holds its own state and connects again. Thread-safe.
 */
final class Places {
    /** For a client to do its part, and for a quiet one to keep its place from a newcomer. */
    static final Duration PATIENCE = Duration.ofSeconds(5);

    /** In the order in which they give way. */
    enum State {
        JOINING,
        BETWEEN_REQUESTS,
        INSIDE_A_REQUEST,
        BEING_SERVED
    }

    private record Since(State state, long nanos) {}

    /** One client's place. */
    final class Place implements AutoCloseable {
        private final Runnable hangUp;

        private Place(Runnable hangUp) {
            this.hangUp = hangUp;
        }

        void enter(State state) {
            synchronized (taken) {
                taken.replace(this, new Since(state, clock.getAsLong()));
            }
        }

        @Override
        public void close() {
            synchronized (taken) {
                taken.remove(this);
            }
        }
    }

    private final int count;
    private final LongSupplier clock;
    private final Map<Place, Since> taken = new LinkedHashMap<>();

    Places(int count, LongSupplier clock) {
        this.count = count;
        this.clock = clock;
    }

    /** Empty if all who have a place are at work. */
    Optional<Place> take(Runnable hangUp) {
        Place place = new Place(hangUp);
        Optional<Place> displaced = Optional.empty();
        synchronized (taken) {
            if (taken.size() == count) {
                displaced = taken.entrySet().stream()
                        .filter(entry -> givesWay(entry.getValue()))
                        .min(Map.Entry.comparingByValue(
                                Comparator.comparing(Since::state).thenComparingLong(Since::nanos)))
                        .map(Map.Entry::getKey);
                if (displaced.isEmpty()) {
                    return Optional.empty();
                }
                taken.remove(displaced.get());
            }
            taken.put(place, new Since(State.JOINING, clock.getAsLong()));
        }
        displaced.ifPresent(other -> other.hangUp.run());
        return Optional.of(place);
    }

    private boolean givesWay(Since since) {
        return since.state == State.JOINING || (since.state != State.BEING_SERVED && isLongAgo(since));
    }

    private boolean isLongAgo(Since since) {
        return clock.getAsLong() - since.nanos >= PATIENCE.toNanos();
    }

    void dropTheStalled() {
        List<Place> stalled;
        synchronized (taken) {
            stalled = taken.entrySet().stream()
                    .filter(entry -> isStalled(entry.getValue()))
                    .map(Map.Entry::getKey)
                    .toList();
        }
        stalled.forEach(place -> place.hangUp.run());
    }

    private boolean isStalled(Since since) {
        return (since.state == State.JOINING || since.state == State.INSIDE_A_REQUEST) && isLongAgo(since);
    }
}
