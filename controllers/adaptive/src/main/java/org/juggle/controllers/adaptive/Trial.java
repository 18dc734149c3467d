package org.juggle.controllers.adaptive;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.juggle.controller.Activity;
import org.juggle.controller.Controls;
import org.juggle.controller.CostModel;
import org.juggle.controller.JuggleException;
import org.juggle.controller.ServiceStatus;
import org.juggle.controller.Side;
import org.juggle.controller.SizeClass;

/**
 * Samples a service's calls in hardware, in growing batches, until its calls, its loss or its wall time run out. Where
 * calls may be repeated it times copies, for which no caller waits.
 */
final class Trial {
    /** What it has used, in the service's own running totals. */
    private record Use(long answers, long calls, long wallNanos) {
        static Use of(Activity service) {
            long calls = service.trials()
                    + service.sizeClasses().stream()
                            .filter(kind -> kind.side() == Side.FPGA)
                            .mapToLong(SizeClass::count)
                            .sum();
            return new Use(
                    calls + service.declined(),
                    calls,
                    service.hardwareWallTime().toNanos());
        }
    }

    /** The first calls run on cold code, so no loss ends a trial before these. */
    private static final int FEWEST_CALLS = 7;

    /** How many times its wall time a trial may take for as long as hardware has not clearly lost. */
    private static final int TIME_IN_DOUBT = 4;

    /** Somewhat smaller calls are sampled too, or a rare size would keep all the others waiting in Java. */
    private static final int SIZE_RANGE = 4;

    /** A kind of call that stays away for this many of its usual gaps is given up. */
    private static final int GAPS_AWAITED = 4;

    private static final int UNANSWERED = Integer.MAX_VALUE;

    private final Use start;
    private final double budgetNanos;
    private final Map<CallKind, Integer> batches = new HashMap<>();
    private Use last;
    private @Nullable CallUsage awaited;
    private long answersAwaited;
    private long callsAwaited;
    private long callsPassed;
    private double waitedNanos;
    private double lossNanos;

    /** {@code budgetNanos} is how much time it may lose, on the board's clock. */
    Trial(Activity service, double budgetNanos) {
        this.start = Use.of(service);
        this.last = start;
        this.budgetNanos = budgetNanos;
    }

    /** Returns false once it is over. */
    boolean advance(Controls controls, ServiceStatus service, Activity activity, Demand demand) throws JuggleException {
        if (activity.hasCopyOnCore()) {
            return true;
        }
        Use now = Use.of(activity);
        if (awaited != null) {
            double each = demand.costs().leastNanos(awaited.kind().method(), Side.FPGA, awaited.bytes());
            lossNanos += (now.calls - last.calls) * (each - awaited.javaNanos());
            boolean isAnswered = now.answers > last.answers;
            // The first look also counts calls from before the sample was asked for.
            callsPassed =
                    isAnswered ? 0 : callsPassed + Math.min(demand.calls(), callsPassed == 0 ? 1 : Long.MAX_VALUE);
            waitedNanos = isAnswered ? 0 : waitedNanos + demand.workNanos();
        }
        last = now;
        if (awaited != null && now.answers < answersAwaited) {
            // A real call may be on the core, while other threads' calls go by.
            boolean mayBeOnCore = !service.repeatable() && waitedNanos < Math.max(budgetNanos, 8 * awaited.javaNanos());
            if (callsPassed <= callsAwaited || mayBeOnCore) {
                return true;
            }
            batches.put(awaited.kind(), UNANSWERED);
        }
        awaited = next(demand);
        long affordable = affordableCalls(controls, demand);
        if (awaited == null || affordable <= 0) {
            return false;
        }
        int batch = (int) Math.min(affordable, 1L << (batches.merge(awaited.kind(), 1, Integer::sum) - 1));
        answersAwaited = now.answers + batch;
        callsAwaited = GAPS_AWAITED * demand.callsBetween(awaited.kind());
        callsPassed = 0;
        waitedNanos = 0;
        Sampler.inHardware(
                controls, service, awaited.kind().method(), awaited.kind().fromBytes() / SIZE_RANGE, batch);
        return true;
    }

    /** Long calls get most turns, as they are the first to outweigh what a call into hardware costs. */
    private @Nullable CallUsage next(Demand demand) {
        if (awaited != null && batches.getOrDefault(awaited.kind(), 0) == 1) {
            // One cold call says nothing.
            return awaited;
        }
        return demand.latest().stream()
                .filter(usage -> batches.getOrDefault(usage.kind(), 0) < Integer.SIZE - 2)
                .max(Comparator.comparingDouble(
                        usage -> usage.javaNanos() / (1 + batches.getOrDefault(usage.kind(), 0))))
                .orElse(null);
    }

    private long affordableCalls(Controls controls, Demand demand) {
        long answers = last.answers - start.answers;
        double left = Math.max(1, Setting.TRIAL_CALLS.in(controls)) - (double) answers;
        if (answers < CostModel.CALLS_FOR_A_VERDICT) {
            return (long) Math.min(left, (double) (CostModel.CALLS_FOR_A_VERDICT - answers));
        }
        double allowedNanos = Setting.TRIAL_MILLIS.nanosIn(controls) * (isInDoubt(demand) ? TIME_IN_DOUBT : 1);
        double byWallTime = answers * (allowedNanos / Math.max(1, wallNanos()) - 1);
        double byLoss = lossNanos <= 0
                ? left
                : Math.max((double) (FEWEST_CALLS - answers), answers * (budgetNanos / lossNanos - 1));
        return (long) Math.min(left, Math.min(byWallTime, byLoss));
    }

    /** A driver that has declined every call leaves no doubt. */
    boolean isInDoubt(Demand demand) {
        boolean declinedAll = last.calls == start.calls && last.answers > start.answers;
        return !declinedAll && !demand.costs().hardwareClearlyLoses();
    }

    private long wallNanos() {
        return last.wallNanos - start.wallNanos;
    }

    /** What it has cost, by the clock on which that is more. */
    double costNanos() {
        return Math.max(lossNanos, (double) wallNanos());
    }
}
