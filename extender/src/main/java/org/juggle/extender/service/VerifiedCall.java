package org.juggle.extender.service;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import org.juggle.comodule.Declined;
import org.juggle.extender.check.CallCopy;
import org.juggle.extender.check.CoreChecker;
import org.juggle.extender.check.Outcome;
import org.juggle.extender.core.DriverBinding;
import org.juggle.extender.core.ExportedState;
import org.juggle.extender.core.Journal;
import org.juggle.extender.core.Turn;
import org.juggle.extender.proxy.Router;
import org.juggle.extender.stats.Totals;
import org.juggle.extender.support.BoardStopwatch;

/** A call that runs on both sides: on the core with copies, and then in Java, whose result the caller gets. */
final class VerifiedCall extends HardwareCall {
    private final Journal journal = new Journal(Journal.Data.COPIES);

    private @Nullable CallCopy copy;
    private @Nullable Outcome inHardware;
    private Totals hardwareCost = Totals.NONE;
    private Runnable javaCaughtUp = () -> {};

    VerifiedCall(ServiceSession session, CoreChecker checker, int method, long size, @Nullable Object[] arguments) {
        super(session, checker, method, size, arguments);
    }

    /** The caller holds the proxy's monitor, so that no setter comes between the two runs. */
    @Nullable
    Object run(Object javaObject) throws Throwable {
        try {
            return attempt() ? runInJava(javaObject) : Router.IN_JAVA;
        } finally {
            if (copy != null) {
                copy.close();
            }
        }
    }

    @Override
    void runOnCore(Turn turn) throws Throwable {
        DriverBinding binding = primedDriver(turn);
        copy = checker.copy(original(binding));
        if (copy == null) {
            throw new Declined("its arguments cannot be copied, or are too large, so it cannot run on both sides");
        }
        BoardStopwatch stopwatch = startStopwatch();
        inHardware = copy.runOn(binding, journal);
        hardwareCost = new Totals(1, size, stopwatch.nanos(), stopwatch.cycles());
        service.calls().hardwareWallNanos().add(stopwatch.wallNanos());
        if (session.state() instanceof ExportedState exported) {
            javaCaughtUp = exported.letJavaCatchUp(binding);
        }
        hasSucceeded = true;
    }

    @Override
    boolean isAnswered() {
        return journal.isAnswered();
    }

    /** The core had only copies. */
    @Override
    void takeBack(Throwable failure) {}

    private @Nullable Object runInJava(Object javaObject) throws Throwable {
        long start = System.nanoTime();
        Object result;
        try {
            result = service.type().glue().invoke(javaObject, method, arguments);
        } catch (Throwable e) {
            if (session.state() instanceof ExportedState exported) {
                exported.bringToJava();
            }
            if (e instanceof Exception) {
                compare(null, 0);
            }
            throw e;
        }
        long javaNanos = System.nanoTime() - start;
        javaCaughtUp.run();
        compare(
                () -> requireNonNull(copy)
                        .outcomeOf(requireNonNull(service.type().java()), javaObject, arguments, result),
                javaNanos);
        return session.resultFrom(javaObject, method, result);
    }

    private interface JavaOutcome {
        Outcome take() throws Throwable;
    }

    private void compare(@Nullable JavaOutcome inJava, long javaNanos) {
        try {
            if (checker.agreesNow(
                    requireNonNull(copy), requireNonNull(inHardware), inJava == null ? null : inJava.take())) {
                session.consumer().addHardwareCall(method, hardwareCost);
                if (isAnswered() || !service.type().driver().takesRegion()) {
                    checker.standing().agreed(javaNanos);
                }
            } else {
                session.consumer().addFault(method);
                session.countFallback(method);
                session.enterJava(method, size);
            }
        } catch (Throwable e) {
            // Java's result is right whether or not it could be compared.
        }
    }
}
