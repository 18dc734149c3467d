package org.juggle.extender.stats;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.juggle.controller.Latency;

/** The timed calls of one service on one side, by all its consumers. Thread-safe. */
final class Timings {
    private final Latencies latencies = new Latencies();
    private final @Nullable RecentCalls[] recent;
    private final WorkAlarm alarm;
    private long nanos;

    Timings(int methods, WorkAlarm alarm) {
        this.recent = new RecentCalls[methods * SizeClasses.PER_METHOD];
        this.alarm = alarm;
    }

    /** Takes a timed call, which stands for a number of calls. */
    void add(int method, long size, long callNanos, long calls) {
        latencies.add(callNanos, calls);
        if (remember(SizeClasses.of(method, size), size, callNanos, calls)) {
            alarm.ring();
        } else {
            alarm.add(callNanos * calls);
        }
    }

    /** It may be the first of its class, or the one that a controller waits for. */
    void addUntimed() {
        alarm.ring();
    }

    void addTrial(int method, long size, long callNanos) {
        remember(SizeClasses.of(method, size), size, callNanos, 0);
    }

    synchronized List<Integer> timedClasses() {
        List<Integer> timed = new ArrayList<>();
        for (int sizeClass = 0; sizeClass < recent.length; sizeClass++) {
            if (recent[sizeClass] != null) {
                timed.add(sizeClass);
            }
        }
        return timed;
    }

    /** Returns whether it is the first of its class. */
    private synchronized boolean remember(int sizeClass, long size, long callNanos, long calls) {
        RecentCalls known = recent[sizeClass];
        RecentCalls latest = known != null ? known : new RecentCalls();
        recent[sizeClass] = latest;
        latest.add(size, callNanos);
        nanos += callNanos * calls;
        return known == null;
    }

    synchronized RecentCalls.Mean recent(int sizeClass) {
        RecentCalls latest = recent[sizeClass];
        return latest == null ? RecentCalls.Mean.NONE : latest.mean();
    }

    synchronized long nanos() {
        return nanos;
    }

    Latency latency() {
        return latencies.summary();
    }
}
