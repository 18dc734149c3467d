package org.juggle.system.support;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** Makes one side of a fixture slow. */
public final class Pauses {
    private Pauses() {}

    public static void atLeast(Duration time) {
        long end = System.nanoTime() + time.toNanos();
        while (end - System.nanoTime() > 0) {
            LockSupport.parkNanos(end - System.nanoTime());
        }
    }
}
