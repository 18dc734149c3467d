package org.juggle.extender.control;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.juggle.controller.Controls;
import org.juggle.controller.JuggleException;
import org.juggle.extender.support.Log;
import org.juggle.extender.support.StackRoom;

/** Calls a controller on its thread, once for any number of reasons, and survives whatever it does. Thread-safe. */
final class ControllerRunner {
    private static final Duration RETRY = Duration.ofSeconds(1);
    private static final Duration STUCK_AFTER = Duration.ofSeconds(10);

    /** A service can go or be pinned between a snapshot and a request, and a fresh look mends that. */
    private static final int REFUSALS_FORGIVEN = 3;

    private final RegisteredController entry;
    private final Controls controls;
    private final Runnable markSnapshotStale;
    private final AtomicBoolean due = new AtomicBoolean();
    private final AtomicInteger refusalsSinceNews = new AtomicInteger();
    private volatile @Nullable Thread running;
    private volatile long runningSince;
    private volatile @Nullable String failure;
    private volatile boolean stopped;
    private @Nullable Future<?> timer;
    private boolean activated;

    ControllerRunner(RegisteredController entry, Controls controls, Runnable markSnapshotStale) {
        this.entry = entry;
        this.controls = controls;
        this.markSnapshotStale = markSnapshotStale;
    }

    /** What others did explains the refusals so far, however many there were. */
    void wakeForNews() {
        if (running != Thread.currentThread()) {
            refusalsSinceNews.set(0);
        }
        wake();
    }

    /** What the controller does itself is no news to it: a refusal would make it spin. */
    void wake() {
        if (!entry.passive() && running != Thread.currentThread()) {
            runAfter(Duration.ZERO);
        }
    }

    synchronized void wakeIn(Duration delay) {
        if (timer != null) {
            timer.cancel(false);
        }
        if (delay.isZero() || delay.isNegative()) {
            runAfter(Duration.ZERO);
        } else if (!stopped) {
            timer = entry.thread().schedule(this::wake, TimeUnit.NANOSECONDS.convert(delay), TimeUnit.NANOSECONDS);
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // run throws nothing
    private void runAfter(Duration delay) {
        if (due.get()) {
            return;
        }
        // Calls come here, with whatever stack they have left.
        StackRoom.require();
        if (due.compareAndSet(false, true)) {
            try {
                entry.thread().schedule(this::run, (failure == null ? delay : RETRY).toNanos(), TimeUnit.NANOSECONDS);
            } catch (Error e) {
                due.set(false);
                throw e;
            }
        }
    }

    private void run() {
        runningSince = System.nanoTime();
        running = Thread.currentThread();
        due.set(false);
        try {
            if (!stopped) {
                if (!activated) {
                    entry.controller().activate();
                    activated = true;
                }
                entry.controller().steer(controls);
                failure = null;
                refusalsSinceNews.set(0);
            }
        } catch (JuggleException e) {
            // The event may come long after the change: a co-module is gone before its consumers have let go.
            markSnapshotStale.run();
            if (e.isRefusal() && refusalsSinceNews.incrementAndGet() <= REFUSALS_FORGIVEN) {
                runAfter(Duration.ZERO);
            } else {
                report("gave up: " + e.getMessage());
            }
        } catch (Throwable e) {
            report("threw " + Log.describe(e));
        } finally {
            running = null;
        }
    }

    private void report(String what) {
        String message = "the controller " + entry.name() + " " + what;
        if (failure == null && !stopped) {
            Log.warn(message);
        }
        failure = message;
        runAfter(RETRY);
    }

    /** Does not wait for a call under way. */
    synchronized void stop() {
        stopped = true;
        if (timer != null) {
            timer.cancel(false);
        }
    }

    boolean isStopped() {
        return stopped;
    }

    boolean isBusy() {
        // Twice, as a run that is about to end can make the next one due.
        return due.get() || running != null || due.get();
    }

    Optional<String> problem() {
        Duration spent = running == null ? Duration.ZERO : Duration.ofNanos(System.nanoTime() - runningSince);
        return spent.compareTo(STUCK_AFTER) > 0
                ? Optional.of("the controller " + entry.name() + " has not returned for " + spent.toSeconds() + " s")
                : Optional.ofNullable(failure);
    }
}
