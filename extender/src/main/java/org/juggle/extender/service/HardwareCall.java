package org.juggle.extender.service;

import org.jspecify.annotations.Nullable;
import org.juggle.comodule.Declined;
import org.juggle.comodule.HardwareFault;
import org.juggle.extender.check.CallCopy;
import org.juggle.extender.check.CoreChecker;
import org.juggle.extender.core.DriverBinding;
import org.juggle.extender.core.Turn;
import org.juggle.extender.placement.Placement;
import org.juggle.extender.support.BoardStopwatch;
import org.juggle.extender.support.Log;
import org.juggle.extender.support.Ticket;

/** One call's attempt on a core: through the gate, into its turn, and out again whatever happens. */
abstract sealed class HardwareCall permits VouchedCall, VerifiedCall {
    final ServiceSession session;
    final AcceleratedService service;
    final CoreChecker checker;
    final int method;
    final long size;
    final @Nullable Object[] arguments;

    /** Once this is set, what fails is only statistics or tidying. */
    boolean hasSucceeded;

    HardwareCall(ServiceSession session, CoreChecker checker, int method, long size, @Nullable Object[] arguments) {
        this.session = session;
        this.service = session.service();
        this.checker = checker;
        this.method = method;
        this.size = size;
        this.arguments = arguments;
    }

    abstract void runOnCore(Turn turn) throws Throwable;

    /** Whether the driver has asked the core for any data. */
    abstract boolean isAnswered();

    /** After a failure. It returns only if the caller's data is as Java needs it. */
    abstract void takeBack(Throwable failure) throws Throwable;

    /** Returns false if the call is left to Java, or to another region. */
    final boolean attempt() throws Throwable {
        Placement placement = checker.placement();
        Ticket admission = new Ticket();
        boolean admitted = false;
        try {
            admitted = placement.gate().enter(admission) && session.retainState(admission);
            if (admitted) {
                takeTurn(new Turn(placement.core()));
            }
        } catch (Throwable e) {
            if (!hasSucceeded) {
                recoverFrom(e);
            }
        } finally {
            admission.ended = true;
            try {
                placement.gate().leave(admission);
                session.releaseState(admission);
            } catch (VirtualMachineError e) {
                // The ticket has ended, which is all that others need.
            }
        }
        // A service without a Java class may still have another region.
        if (!admitted && (session.isClosed() || service.regions().openRouting() == null)) {
            session.requireJava(ServiceSession.STALE, null);
        }
        return hasSucceeded;
    }

    private void takeTurn(Turn turn) throws Throwable {
        try {
            turn.begin();
            runOnCore(turn);
            turn.keepDriver(session.user());
        } catch (Declined e) {
            if (!isAnswered()) {
                turn.keepDriver(session.user());
            }
            throw e;
        } finally {
            turn.ticket.ended = true;
            turn.end();
        }
    }

    final BoardStopwatch startStopwatch() {
        return BoardStopwatch.start(checker.placement().board(), service.calls().isLongInHardware(method, size));
    }

    /** The session's driver, with the session's state. */
    final DriverBinding primedDriver(Turn turn) throws Throwable {
        DriverBinding binding = turn.driverFor(session.user());
        if (!session.state().canPrime(binding)) {
            binding = turn.newDriver(session.user());
        }
        session.state().prime(binding);
        return binding;
    }

    /** The call as this driver is about to get it. */
    final CallCopy.Original original(DriverBinding binding) {
        return new CallCopy.Original(
                session.user(), method, arguments, () -> session.state().copyOfDriver(binding));
    }

    /** Returns only if Java may run the call. */
    private void recoverFrom(Throwable failure) throws Throwable {
        boolean isFault = failure instanceof HardwareFault || failure instanceof LinkageError;
        try {
            takeBack(failure);
        } finally {
            if (isFault && checker.placement().fail(Log.describe(failure))) {
                session.consumer().addFault(method);
            }
        }
        if (isFault) {
            session.requireJava(Log.describe(failure), failure);
            session.countFallback(method);
        } else if (service.isHardwareOnly() && !(failure instanceof Declined)) {
            throw failure;
        } else {
            service.calls().noteDeclined(failure);
            session.requireJava("the call was declined: " + failure.getMessage(), failure);
        }
    }
}
