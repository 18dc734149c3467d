package org.juggle.benchmarks;

import java.time.Duration;
import java.util.function.LongSupplier;
import java.util.stream.LongStream;

/** Medians of repeated runs. */
final class Timing {
    interface Action {
        void run() throws Exception;
    }

    private Timing() {}

    static long once(LongSupplier clock, Action action) throws Exception {
        long start = clock.getAsLong();
        action.run();
        return clock.getAsLong() - start;
    }

    static double median(int runs, LongSupplier clock, Action action) throws Exception {
        long[] samples = new long[runs];
        for (int run = 0; run < runs; run++) {
            samples[run] = once(clock, action);
        }
        return median(samples);
    }

    static double median(long... samples) {
        long[] sorted = LongStream.of(samples).sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2.0;
    }

    static void repeatFor(Duration duration, Action action) throws Exception {
        for (long start = System.nanoTime(); System.nanoTime() - start < duration.toNanos(); ) {
            action.run();
        }
    }
}
