package org.juggle.extender.placement;

import java.util.concurrent.ThreadLocalRandom;

/**
 * Lets a few operations through to a service that cannot speed them up now, so that they can move once it can, and
 * its Java class is timed. Threads may race here, which only lets a few more through.
 */
public final class OperationBudget {
    private static final int AT_FIRST = 128;

    private static final int EACH_PERIOD = 16;
    private static final long PERIOD_NANOS = 100_000_000;
    /** Reading the clock would add a tenth to a short hash. */
    private static final int OPERATIONS_PER_CLOCK_READING = 16;

    private volatile int left = AT_FIRST;
    private volatile long refillAt = System.nanoTime();

    public boolean take() {
        int now = left;
        if (now == 0 && isRefillDue()) {
            refillAt = System.nanoTime() + PERIOD_NANOS;
            now = EACH_PERIOD;
        }
        if (now != 0) {
            left = now - 1;
        }
        return now != 0;
    }

    private boolean isRefillDue() {
        return ThreadLocalRandom.current().nextInt(OPERATIONS_PER_CLOCK_READING) == 0
                && System.nanoTime() - refillAt >= 0;
    }
}
