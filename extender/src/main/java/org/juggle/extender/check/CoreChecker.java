package org.juggle.extender.check;

import java.util.Optional;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.juggle.comodule.HardwareFault;
import org.juggle.extender.core.Turn;
import org.juggle.extender.placement.Placement;
import org.juggle.extender.proxy.ServiceType;
import org.juggle.extender.standing.Standing;
import org.juggle.extender.stats.ServiceCalls;
import org.juggle.extender.support.BoardStopwatch;
import org.juggle.extender.support.Log;
import org.juggle.extender.support.StackRoom;
import org.juggle.extender.support.Threads;
import org.juggle.extender.values.Agreement;

/** Compares one placement's core with Java, and times copies of calls on it for the controller. Thread-safe. */
public final class CoreChecker {
    /** What it costs to wake a thread and put it to sleep again, which neither thread can time. */
    private static final long HAND_OVER_NANOS = 50_000;

    private interface Task {
        void run() throws Throwable;
    }

    final ServiceType type;
    final CheckBudget budget;
    final ServiceCalls statistics;

    private final Placement placement;
    private final Standing standing;

    /** Each kind of task has at most one waiting. */
    private final ThreadPoolExecutor thread = Threads.serial("juggle-checker", Integer.MAX_VALUE);

    private final AtomicBoolean sampling = new AtomicBoolean();

    public CoreChecker(
            Placement placement, Standing standing, ServiceType type, ServiceCalls statistics, CheckBudget budget) {
        this.placement = placement;
        this.standing = standing;
        this.type = type;
        this.statistics = statistics;
        this.budget = budget;
    }

    public Placement placement() {
        return placement;
    }

    public Standing standing() {
        return standing;
    }

    /** Whether calls are vouched for and sampled. */
    public boolean isEnabled() {
        return budget.isEnabled;
    }

    /** Whether every call runs on both sides now. */
    public boolean runsBothSides() {
        return placement.routing().isVerified() || standing.isOnProbation();
    }

    /** A copy that is being compared still is. */
    public void stop() {
        // Or quick juggles would leave a crowd of idle threads. A shutdown would drop a late copy without erasing it.
        thread.setKeepAliveTime(1, TimeUnit.NANOSECONDS);
        standing.save();
    }

    /** Returns null if the arguments cannot be copied, or would take too much memory. */
    public @Nullable CallCopy copy(CallCopy.Original call) throws Throwable {
        return CallCopy.of(type, call, budget.passing);
    }

    /**
     * Whether the call that has the turn is to be copied. If so, {@link #compareLater} or {@link #skipSample} follows.
     */
    public boolean wantsSample() {
        return type.isRepeatable() && budget.isEnabled && !sampling.get() && budget.isSampleDue();
    }

    /** A call could not be copied. Finding that out took time too. */
    public void skipSample(long nanosSpent) {
        budget.spentOnSample(nanosSpent, placement.placementsOnBoard());
    }

    /** Runs the copy in Java, off the caller's thread, and closes it. */
    public void compareLater(CallCopy copy, Outcome inHardware, long nanosSpent) {
        inBackground(sampling, () -> {
            long start = System.nanoTime();
            try (copy) {
                Optional<Outcome> inJava = copy.runInJava();
                Agreement agreement = inJava.map(java -> copy.agreement(java, inHardware, true))
                        .orElse(Agreement.UNCLEAR);
                boolean agrees = agreement == Agreement.UNCLEAR
                        ? isRight(copy, placement.core().inTurn(copy::runInHardware), inJava)
                        : agreement == Agreement.SAME;
                conclude(agrees, copy, "; its caller has had the core's result");
            } finally {
                skipSample(nanosSpent + HAND_OVER_NANOS + System.nanoTime() - start);
            }
        });
    }

    /** Compares at once, for a call that the core ran on copies. Java's outcome is null if it threw an exception. */
    public boolean agreesNow(CallCopy copy, Outcome inHardware, @Nullable Outcome inJava) throws Throwable {
        Agreement agreement = inJava == null ? Agreement.UNCLEAR : copy.agreement(inJava, inHardware, false);
        boolean agrees = agreement == Agreement.UNCLEAR
                ? isRight(copy, inHardware, copy.runInJava())
                : agreement == Agreement.SAME;
        conclude(agrees, copy, "");
        return agrees;
    }

    private static boolean isRight(CallCopy copy, Outcome inHardware, Optional<Outcome> inJava) {
        return inJava.filter(expected -> copy.accepts(expected, inHardware)).isPresent();
    }

    private void conclude(boolean agrees, CallCopy copy, String consequence) {
        statistics.checks().increment();
        if (agrees) {
            return;
        }
        boolean isLasting = false;
        try {
            Optional<Outcome> inJava = copy.runInJava();
            // Before the turn, so that the mistake has no more callers.
            placement.gate().close();
            isLasting = placement.core().inTurn(turn -> isWrongAgain(turn, copy, inJava));
        } catch (Throwable e) {
            // There is no second opinion, as when the region has been given up.
        } finally {
            placement.failForWrongResult(judge(copy, isLasting) + consequence);
        }
    }

    /** Tells a mistake in the design from an upset, which a reload mends. */
    static boolean isWrongAgain(Turn turn, CallCopy copy, Optional<Outcome> inJava) throws Throwable {
        turn.rewrite();
        return !isRight(copy, copy.runInHardware(turn), inJava);
    }

    /** Returns the cause of the fault. */
    String judge(CallCopy copy, boolean isLasting) {
        String cause = "a call of " + copy.label() + " came out differently in Java";
        if (isLasting) {
            cause += ", and again after a reload";
            standing.keepOut(cause);
        }
        return cause;
    }

    /** Times a copy of a call on the core so many times, off the caller's thread, and then wakes the controller. */
    public void timeLater(CallCopy.Original call, long size, int runs) {
        statistics.beginTrial();
        CallCopy copy = null;
        try {
            copy = copy(call);
        } catch (Throwable e) {
            // The call itself is in Java, and is none the worse.
        }
        if (copy == null) {
            statistics.endTrial(runs);
            return;
        }
        CallCopy taken = copy;
        inBackground(new AtomicBoolean(), () -> time(taken, size, runs));
    }

    private void time(CallCopy copy, long size, int runs) throws Throwable {
        try (copy) {
            placement.core().inTurn(turn -> {
                BoardStopwatch stopwatch = BoardStopwatch.start(placement.board());
                copy.time(turn, placement.board(), size, runs, cost -> statistics.addTrial(copy.method(), cost));
                statistics.hardwareWallNanos().add(stopwatch.wallNanos());
                return true;
            });
        } finally {
            statistics.endTrial(runs);
        }
    }

    private void inBackground(AtomicBoolean busy, Task task) {
        StackRoom.require();
        busy.set(true);
        try {
            thread.execute(() -> run(busy, task));
        } catch (Error e) {
            busy.set(false);
            throw e;
        }
    }

    private void run(AtomicBoolean busy, Task task) {
        try {
            task.run();
        } catch (HardwareFault e) {
            placement.fail(Log.describe(e));
        } catch (Throwable e) {
            // The driver declined the copy, or the JVM had no room for it. That says nothing of the core.
        } finally {
            busy.set(false);
        }
    }
}
