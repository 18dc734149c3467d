package org.juggle.extender.service;

import org.jspecify.annotations.Nullable;
import org.juggle.extender.check.CallCopy;
import org.juggle.extender.check.CoreChecker;
import org.juggle.extender.check.Outcome;
import org.juggle.extender.proxy.Implementation;
import org.juggle.extender.proxy.MethodPlan;

/**
 * The part of a hardware call that now and then has it run again in Java, to find mistakes that are too rare for known
 * answers and a probation. Nothing that fails here fails the call.
 */
final class SampledCall implements AutoCloseable {
    private final CoreChecker checker;
    private boolean isWanted;
    private @Nullable CallCopy copy;
    private @Nullable Outcome outcome;
    private long nanosSpent;

    SampledCall(CoreChecker checker, MethodPlan plan) {
        this.checker = checker;
        this.isWanted = !plan.role().isSetter() && checker.wantsSample();
    }

    boolean isWanted() {
        return isWanted;
    }

    void before(CallCopy.Original call) {
        long start = System.nanoTime();
        try {
            copy = checker.copy(call);
        } catch (Throwable e) {
            // It stays unchecked.
        }
        nanosSpent = System.nanoTime() - start;
    }

    void after(Implementation side, Object driver, @Nullable Object[] arguments, @Nullable Object result) {
        if (copy != null) {
            long start = System.nanoTime();
            try {
                outcome = copy.outcomeOf(side, driver, arguments, result);
            } catch (Throwable e) {
                // It stays unchecked.
            }
            nanosSpent += System.nanoTime() - start;
        }
    }

    void compareLater() {
        if (copy != null && outcome != null) {
            checker.compareLater(copy, outcome, nanosSpent);
            copy = null;
            isWanted = false;
        }
    }

    @Override
    public void close() {
        if (copy != null) {
            copy.close();
        }
        if (isWanted) {
            checker.skipSample(nanosSpent);
        }
    }
}
