package org.juggle.extender.service;

import org.jspecify.annotations.Nullable;
import org.juggle.comodule.Declined;
import org.juggle.comodule.HardwareFault;
import org.juggle.comodule.values.Values;
import org.juggle.extender.check.CoreChecker;
import org.juggle.extender.check.Voucher;
import org.juggle.extender.core.DriverBinding;
import org.juggle.extender.core.Journal;
import org.juggle.extender.core.ReplayedState;
import org.juggle.extender.core.Turn;
import org.juggle.extender.proxy.MethodPlan;
import org.juggle.extender.stats.Totals;
import org.juggle.extender.support.BoardStopwatch;
import org.juggle.extender.support.Log;
import org.juggle.extender.values.WorkingCopies;
import org.osgi.framework.ServiceException;

/**
 * A call whose caller gets the core's result. To that caller it happens whole or not at all: until known answers have
 * vouched for it, any failure takes it back and leaves it to Java, and after that none does.
 */
final class VouchedCall extends HardwareCall {
    /** Working copies take twice their arguments' memory. */
    private static final long MOST_COPIED_BYTES = Runtime.getRuntime().maxMemory() / 8;

    private final MethodPlan plan;
    private final boolean needsCopies;
    private final boolean changesOriginals;
    private final Journal journal;

    private @Nullable Object result;
    private boolean isHappening;

    VouchedCall(ServiceSession session, CoreChecker checker, int method, long size, @Nullable Object[] arguments) {
        super(session, checker, method, size, arguments);
        boolean canChange = false;
        for (Object argument : arguments) {
            canChange |= !Values.isImmutable(argument);
        }
        this.plan = service.type().methods().get(method);
        this.needsCopies = canChange && !plan.isUndoable() && !plan.role().isSetter();
        this.changesOriginals = canChange && !needsCopies;
        Journal.Data callers = service.isHardwareOnly() ? Journal.Data.CALLERS_WITHOUT_JAVA : Journal.Data.CALLERS;
        this.journal = new Journal(changesOriginals ? callers : Journal.Data.COPIES);
    }

    /** Returns the caller's result, or {@code IN_JAVA}. */
    @Nullable
    Object run() throws Throwable {
        try {
            return attempt() ? result : ServiceSession.IN_JAVA;
        } finally {
            try {
                journal.close();
            } catch (VirtualMachineError e) {
                // The call must not seem to have failed for the sake of tidying.
            }
        }
    }

    @Override
    void runOnCore(Turn turn) throws Throwable {
        BoardStopwatch stopwatch = startStopwatch();
        Voucher voucher = session.voucherFor(checker.placement());
        WorkingCopies copies = needsCopies ? workingCopies() : null;
        DriverBinding binding = primedDriver(turn);
        if (checker.isEnabled()
                && !service.type().vouchesItself()
                && voucher.prepare(checker, turn, original(binding))) {
            // Finding a known call is done once, and says nothing about what a call costs.
            stopwatch = startStopwatch();
            binding = primedDriver(turn);
        }
        Object driver = binding.driver();
        @Nullable Object[] given = session.argumentsFor(driver, copies == null ? arguments : copies.arguments());

        try (SampledCall sample = new SampledCall(checker, plan)) {
            if (sample.isWanted()) {
                sample.before(original(binding));
            }
            Object returned = binding.invoke(service.type().glue(), method, given, journal);
            Runnable keepState = capture(binding);
            sample.after(service.type().driver(), driver, given, returned);
            if (checker.isEnabled()
                    && (journal.isAnswered() || !service.type().driver().takesRegion())) {
                voucher.vouch(turn, binding, method);
                service.calls().selfTests().increment();
            }

            result = session.resultFrom(driver, method, copies == null ? returned : copies.originalOf(returned));
            isHappening = true;
            if (copies != null) {
                copies.writeBack();
            }
            keepState.run();
            hasSucceeded = true;
            sample.compareLater();
        }
        if (plan.role().isSetter()) {
            ((ReplayedState) session.state()).setBy(binding);
        } else {
            service.calls().hardwareWallNanos().add(stopwatch.wallNanos());
            session.consumer().addHardwareCall(method, new Totals(1, size, stopwatch.nanos(), stopwatch.cycles()));
        }
    }

    private WorkingCopies workingCopies() {
        // With no Java class, nothing runs the call again on what the driver has changed.
        boolean canBeCopied = service.isHardwareOnly() || Values.isCopyable(arguments);
        if (!canBeCopied || Values.bytesOfCopy(arguments) > MOST_COPIED_BYTES) {
            throw new Declined("its arguments " + (canBeCopied ? "are too large to copy" : "cannot be copied")
                    + ", and the driver's method is not @Undoable");
        }
        return new WorkingCopies(arguments);
    }

    private Runnable capture(DriverBinding binding) throws Throwable {
        try {
            return session.state().capture(binding);
        } catch (Exception e) {
            throw new HardwareFault("the driver could not export its state: " + Log.describe(e), e);
        }
    }

    @Override
    boolean isAnswered() {
        return journal.isAnswered();
    }

    @Override
    void takeBack(Throwable failure) throws Throwable {
        if (isHappening) {
            throw failure;
        }
        try {
            journal.undo();
        } catch (IllegalStateException e) {
            throw new ServiceException(service.name() + ": a failed call cannot be undone: " + e.getMessage(), failure);
        }
        // An error strikes anywhere, perhaps between a change and its entry in the journal.
        if (failure instanceof Error && changesOriginals && journal.isAnswered()) {
            throw failure;
        }
    }
}
