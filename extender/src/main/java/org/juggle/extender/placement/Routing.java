package org.juggle.extender.placement;

import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.juggle.controller.JuggleRequest;
import org.juggle.controller.Side;
import org.juggle.extender.core.Gate;
import org.juggle.extender.stats.SizeClasses;
import org.juggle.extender.stats.WorkAlarm;

/** Which calls of a placed service go to hardware, and who has the say in that. Its regions share one. Thread-safe. */
public final class Routing {
    /** With {@code copies}, one call stays in Java, and its copy is run as often as calls are left. */
    private record Sample(int sizeClass, Side side, boolean copies, AtomicInteger callsLeft) {}

    private final WorkAlarm alarm;
    private volatile long smallestCall;
    private volatile boolean pinned;
    private volatile boolean verified;
    private volatile @Nullable Sample sample;

    public Routing(WorkAlarm alarm) {
        this.alarm = alarm;
    }

    public long smallestCall() {
        return smallestCall;
    }

    public boolean isPinned() {
        return pinned;
    }

    /** Whether every call runs on both sides. */
    public boolean isVerified() {
        return verified;
    }

    /** Whether a controller holds the region only to sample calls. */
    public boolean isOnTrial() {
        return !pinned && smallestCall == JuggleRequest.NO_CALLS;
    }

    public synchronized void set(long bytes, boolean pin, boolean verify) {
        verified = verify;
        smallestCall = bytes;
        pinned = pin;
        sample = null;
    }

    /** Does nothing for a controller if the service is pinned. */
    public synchronized void setSmallestCall(long bytes, Requester requester) {
        if (requester.isPerson() || !pinned) {
            smallestCall = bytes;
        }
    }

    public synchronized void beginSample(int sizeClass, Side side, boolean copies, int calls) {
        sample = pinned ? null : new Sample(sizeClass, side, copies, new AtomicInteger(calls));
    }

    public synchronized void endSample() {
        sample = null;
    }

    /** Whether the call may have to go to hardware, or to be sampled. */
    public boolean mayWant(int method, long size) {
        Sample wanted = sample;
        return size >= smallestCall || (wanted != null && covers(wanted, method, size));
    }

    /** How often a copy of this call is to be run on the core, or 0. */
    public int takeCopies(int method, long size) {
        Sample wanted = sample;
        return wanted != null && wanted.copies && covers(wanted, method, size) ? wanted.callsLeft.getAndSet(0) : 0;
    }

    /** The side on which this call is to be sampled, or null if its size decides. */
    public @Nullable Side takeSample(int method, long size, Gate gate) {
        Sample wanted = sample;
        if (wanted == null
                || wanted.copies
                || !covers(wanted, method, size)
                || (wanted.side == Side.FPGA && !gate.isEmpty())) {
            return null;
        }
        int left = wanted.callsLeft.decrementAndGet();
        if (left == 0) {
            alarm.ringAtNextCall();
        }
        return left >= 0 ? wanted.side : null;
    }

    private boolean covers(Sample wanted, int method, long size) {
        if (wanted.callsLeft.get() <= 0) {
            return false;
        }
        int sizeClass = SizeClasses.of(method, size);
        return wanted.side == Side.JAVA
                ? sizeClass == wanted.sizeClass
                : size < smallestCall
                        && sizeClass >= wanted.sizeClass
                        && SizeClasses.methodOf(wanted.sizeClass) == method;
    }
}
