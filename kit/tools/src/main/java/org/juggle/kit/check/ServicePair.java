package org.juggle.kit.check;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.juggle.controller.CallStatistics;
import org.juggle.controller.JuggleException;
import org.juggle.controller.JuggleRequest;
import org.juggle.controller.Juggler;
import org.juggle.controller.ServiceStatus;
import org.juggle.controller.Session;
import org.juggle.controller.Side;
import org.osgi.framework.Bundle;

/** One service twice over: for a consumer that uses the hardware, and for one that is kept in Java. */
record ServicePair(
        Juggler juggler,
        String service,
        Class<?> type,
        Bundle inHardware,
        Bundle inJava,
        AgreementRule rule,
        Progress progress) {
    private static final int BACK_PRESSURE_PERCENT = 50;
    private static final int SESSIONS = 2;

    /** The first call of a script that went wrong, and how. */
    record Mismatch(int index, boolean javaRefused, List<String> how) {}

    Session<?> open(Bundle consumer) throws JuggleException {
        return juggler.openSession(service, type, consumer);
    }

    ServiceStatus status() throws JuggleException {
        return juggler.status(service);
    }

    void place() throws JuggleException {
        if (status().side() != Side.FPGA) {
            juggler.juggle(JuggleRequest.of(service).overridingHold().because("check"));
        }
    }

    /** Runs a script on new sessions. */
    Optional<Mismatch> replay(List<Call> script) throws JuggleException {
        return replay(script, new Coverage());
    }

    Optional<Mismatch> replay(List<Call> script, Coverage coverage) throws JuggleException {
        List<Session<?>> sessions = new ArrayList<>();
        try {
            for (int index = 0; index < SESSIONS; index++) {
                sessions.addAll(List.of(open(inJava), open(inHardware)));
            }
            for (int index = 0; index < script.size(); index++) {
                Call call = script.get(index);
                progress.countCall();
                Optional<Mismatch> mismatch = compare(
                        index,
                        call,
                        sessions.get(2 * call.session()).service(),
                        sessions.get(2 * call.session() + 1).service(),
                        coverage);
                if (mismatch.isPresent()) {
                    return mismatch;
                }
            }
            return Optional.empty();
        } finally {
            sessions.forEach(Session::close);
        }
    }

    private static Coverage.Fate fateOf(Call.Outcome inJava, ServiceStatus before, ServiceStatus after) {
        if (inJava.thrown() != null) {
            return Coverage.Fate.REFUSED_BY_JAVA;
        } else if (after.declined() != before.declined()) {
            return Coverage.Fate.DECLINED;
        }
        return after.total(Side.FPGA, CallStatistics::cycles) != before.total(Side.FPGA, CallStatistics::cycles)
                ? Coverage.Fate.REACHED_THE_CORE
                : Coverage.Fate.NEEDED_NO_CORE;
    }

    private Optional<Mismatch> compare(int index, Call call, Object java, Object hardware, Coverage coverage)
            throws JuggleException {
        Call.Disturbance disturbance = call.disturbance();
        if (disturbance == Call.Disturbance.AFTER_A_JUGGLE) {
            juggler.release(service);
        }
        place();
        juggler.setBackPressure(disturbance == Call.Disturbance.BACK_PRESSURE ? BACK_PRESSURE_PERCENT : 0);
        juggler.keepInJava(service, inHardware.getBundleId(), disturbance == Call.Disturbance.IN_JAVA);
        if (disturbance.isFault()) {
            juggler.injectFault(disturbance.faultName(), null, 0);
        }
        Call.Outcome expected = call.on(java);
        ServiceStatus before = status();
        Call.Outcome actual = call.on(hardware);
        ServiceStatus after = status();
        if (!disturbance.isFault() && disturbance != Call.Disturbance.IN_JAVA) {
            coverage.add(call.method(), fateOf(expected, before, after));
        }
        juggler.clearFaults();
        if (disturbance.isFault()) {
            // A call that needed no core has not met the fault, and the next call must not meet what it left.
            juggler.release(service);
        }
        juggler.setBackPressure(0);
        juggler.keepInJava(service, inHardware.getBundleId(), false);
        List<String> how = new ArrayList<>();
        Differences differences = rule.differences(call, expected, actual);
        if (!disturbance.isFault() && after.faults() != before.faults()) {
            how.add("hardware  fails: " + after.lastFault().orElse(""));
        } else if (!expected.throwsAs(actual)) {
            how.add("hardware  " + call.describe(actual));
        } else if (!differences.areNone()) {
            how.add("hardware  " + call.describe(actual));
            how.addAll(differences.lines());
        } else {
            return Optional.empty();
        }
        how.add(0, "Java      " + call.describe(expected));
        if (expected.thrown() != null) {
            how.add("A driver must decline what Java refuses: see @Requires, and the length of @Pointer.");
        }
        return Optional.of(new Mismatch(index, expected.thrown() != null, how));
    }
}
