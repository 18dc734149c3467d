package org.juggle.extender.check;

import java.util.concurrent.atomic.AtomicLong;

/** What one service's checks may take. It outlasts the service's stays in hardware, so juggling earns nothing. */
public final class CheckBudget {
    /** Samples take at most one part in so many of a CPU. */
    private static final int SAMPLES_ONE_IN = 125;

    /** Bytes of arguments. Their copies take up to four times that: as they came, after each side, and one spare. */
    static final class Room {
        private static final long BYTES = Runtime.getRuntime().maxMemory() / 32;

        private final AtomicLong used = new AtomicLong();

        boolean reserve(long bytes) {
            return used.getAndUpdate(now -> now + bytes <= BYTES ? now + bytes : now) + bytes <= BYTES;
        }

        void free(long bytes) {
            used.addAndGet(-bytes);
        }
    }

    /** For copies that end soon after their call. */
    final Room passing = new Room();

    /** For known calls, which last as long as their sessions. */
    final Room known = new Room();

    final boolean isEnabled;

    private volatile long nextSampleAt = System.nanoTime();

    public CheckBudget(boolean isEnabled) {
        this.isEnabled = isEnabled;
    }

    boolean isSampleDue() {
        return System.nanoTime() - nextSampleAt >= 0;
    }

    /** Takes wall-clock time, which is never less than the CPU's, and the number of services that share the budget. */
    void spentOnSample(long nanos, int sharers) {
        nextSampleAt = System.nanoTime() + nanos * (SAMPLES_ONE_IN - 1) * sharers;
    }
}
