package org.juggle.extender.stats;

import java.util.concurrent.atomic.AtomicLong;

/** Rings each time that a service's calls have taken a set time. Thread-safe. */
public final class WorkAlarm {
    private final Runnable bell;
    private final AtomicLong worked = new AtomicLong();
    private volatile long interval = Long.MAX_VALUE;
    private volatile boolean ringsAtNextCall;

    /** The bell is rung on a caller's thread, so it must not block. */
    public WorkAlarm(Runnable bell) {
        this.bell = bell;
    }

    public void ringEvery(long nanos) {
        worked.set(0);
        interval = nanos;
    }

    public void ringAtNextCall() {
        ringsAtNextCall = true;
    }

    void ring() {
        ringsAtNextCall = false;
        worked.set(0);
        bell.run();
    }

    void add(long nanos) {
        long due = interval;
        if (ringsAtNextCall || (due != Long.MAX_VALUE && worked.addAndGet(nanos) >= due)) {
            ring();
        }
    }
}
