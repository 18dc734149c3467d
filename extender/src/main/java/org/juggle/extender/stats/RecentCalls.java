package org.juggle.extender.stats;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The latest timed calls of one size class on one side. Not thread-safe. */
final class RecentCalls {
    private static final int KEPT = 8;

    record Mean(double bytes, double nanos, int calls, double spread) {
        static final Mean NONE = new Mean(0, 0, 0, 0);
    }

    private final long[] sizes = new long[KEPT];
    private final long[] times = new long[KEPT];
    private long added;
    private @Nullable Mean mean;

    void add(long size, long nanos) {
        int at = (int) (added++ % KEPT);
        sizes[at] = size;
        times[at] = Math.max(1, nanos);
        mean = null;
    }

    /** Leaves out the slower half: a cold cache, the collector or the scheduler only ever adds time. */
    Mean mean() {
        if (mean == null) {
            int held = (int) Math.min(added, KEPT);
            long[] sorted = Arrays.copyOf(times, held);
            Arrays.sort(sorted);
            long limit = sorted[(held - 1) / 2];
            double bytes = 0;
            double nanos = 0;
            int taken = 0;
            for (int i = 0; i < held; i++) {
                if (times[i] <= limit) {
                    bytes += (double) sizes[i];
                    nanos += (double) times[i];
                    taken++;
                }
            }
            mean = new Mean(bytes / taken, nanos / taken, held, (double) limit / sorted[0] - 1);
        }
        return mean;
    }
}
