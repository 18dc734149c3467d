package org.juggle.extender.stats;

import java.time.Duration;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;
import org.juggle.controller.Latency;

/** A histogram of times, of at most 40 kB. Thread-safe. */
final class Latencies {
    private static final long LONGEST_NANOS = Duration.ofHours(1).toNanos();
    private static final int SIGNIFICANT_DIGITS = 2;

    private @Nullable Histogram histogram;
    private @Nullable Latency summary = Latency.NONE;

    synchronized void add(long nanos, long calls) {
        histogram().recordValueWithCount(Math.min(nanos, LONGEST_NANOS), calls);
        summary = null;
    }

    /** {@code other} is never added to in turn, so the two locks are always taken in one order. */
    synchronized void absorb(Latencies other) {
        synchronized (other) {
            if (other.histogram != null) {
                histogram().add(other.histogram);
                summary = null;
            }
        }
    }

    private Histogram histogram() {
        if (histogram == null) {
            // Of its full size at once: growing would allocate in a later call.
            histogram = new Histogram(LONGEST_NANOS, SIGNIFICANT_DIGITS);
        }
        return histogram;
    }

    synchronized Latency summary() {
        if (summary == null) {
            Histogram times = histogram();
            summary = new Latency(
                    times.getValueAtPercentile(50),
                    times.getValueAtPercentile(90),
                    times.getValueAtPercentile(99),
                    times.getMaxValue());
        }
        return summary;
    }
}
