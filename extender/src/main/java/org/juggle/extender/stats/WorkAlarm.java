package org.juggle.extender.stats;

import java.util.concurrent.atomic.AtomicLong;

/** Rings each time that a service's calls have taken a set time. Thread-safe. */
public final class WorkAlarm {
    private final Runnable bell;
    private final AtomicLong worked = new AtomicLong();
    private volatile long interval = Long.MAX_VALUE;
    private volatile boolean ringsAtNextCall;
    private volatile boolean hasWorked;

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

    /** Whether anything has been timed since this was last asked. */
    public boolean takeWork() {
        boolean was = hasWorked;
        if (was) {
            hasWorked = false;
        }
        return was;
    }

    void noteWork() {
        if (!hasWorked) {
            hasWorked = true;
        }
    }

    void ring() {
        noteWork();
        ringsAtNextCall = false;
        worked.set(0);
        bell.run();
    }

    void add(long nanos) {
        noteWork();
        long due = interval;
        if (ringsAtNextCall || (due != Long.MAX_VALUE && worked.addAndGet(nanos) >= due)) {
            ring();
        }
    }
}
