package org.juggle.extender.support;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;

/**
 * Times calls in Java, and on a real board. For long ones it stops while the thread waits for a processor, which is no
 * cost of the call: on a busy host that would decide which side looks faster.
 */
public final class CallClock {
    /** Asking the kernel takes microseconds, and shorter calls are seldom interrupted. */
    public static final long LONG_CALL_NANOS = 1_000_000;

    private static final String SCHEDULER_FIGURES = "/proc/thread-self/schedstat";
    private static final boolean KERNEL_TELLS = waitedNanos() >= 0;
    /** The lowest bit of a start says which clock it was read from. */
    private static final long WITHOUT_WAITS = 1;

    private CallClock() {}

    /** Never 0. */
    public static long start(boolean mayBeLong) {
        // A virtual thread may end its call on another carrier.
        boolean asks = mayBeLong
                && KERNEL_TELLS
                && !Thread.currentThread().getClass().getName().endsWith("VirtualThread");
        long waited = asks ? waitedNanos() : -1;
        return waited < 0 ? (System.nanoTime() & ~WITHOUT_WAITS) | 2 : (System.nanoTime() - waited) | WITHOUT_WAITS;
    }

    /** At least 1, or 0 if it cannot be told. */
    public static long nanosSince(long start) {
        long now = System.nanoTime();
        if ((start & WITHOUT_WAITS) == 0) {
            return Math.max(1, now - start);
        }
        long waited = waitedNanos();
        // A wait between the two readings can make it negative.
        return waited < 0 ? 0 : Math.max(0, now - waited - start);
    }

    /** How long this thread has been ready to run without a processor, or -1. */
    private static long waitedNanos() {
        try (InputStream figures = new FileInputStream(SCHEDULER_FIGURES)) {
            return Long.parseLong(new String(figures.readNBytes(64), US_ASCII).split(" ", 3)[1]);
        } catch (IOException | RuntimeException e) {
            return -1;
        }
    }
}
