package org.juggle.controllers.adaptive;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import org.juggle.controller.Controls;
import org.juggle.controller.CostModel;
import org.juggle.controller.ServiceStatus;
import org.juggle.controller.Side;
import org.juggle.controller.SizeClass;

/** What a service has been asked to do since the controller last looked, and what hardware would save of that. */
final class Demand {
    private record Count(long calls, long bytes) {
        static final Count NONE = new Count(0, 0);

        Count plus(Count other) {
            return new Count(calls + other.calls, bytes + other.bytes);
        }
    }

    private final Set<Kind> writtenOff = new HashSet<>();
    private Map<Kind, Count> counts;
    private CostModel costs = new CostModel(List.of());
    private OptionalLong breakEven = OptionalLong.empty();
    private List<Usage> usages = List.of();
    private List<Usage> latest = List.of();

    Demand(ServiceStatus service) {
        counts = countsOf(service);
    }

    private static Map<Kind, Count> countsOf(ServiceStatus service) {
        Map<Kind, Count> counts = new HashMap<>();
        for (SizeClass calls : service.sizeClasses()) {
            counts.merge(
                    new Kind(calls.method(), calls.fromBytes()), new Count(calls.count(), calls.bytes()), Count::plus);
        }
        return counts;
    }

    void observe(ServiceStatus service, Controls controls) {
        Map<Kind, Count> before = counts;
        counts = countsOf(service);
        costs = new CostModel(service.sizeClasses());
        breakEven = costs.breakEven();
        usages = new ArrayList<>();
        counts.forEach((kind, now) -> {
            Count was = before.getOrDefault(kind, Count.NONE);
            long calls = now.calls - was.calls;
            if (calls > 0) {
                usages.add(usage(kind, calls, (double) (now.bytes - was.bytes) / calls, controls));
            }
        });
        latest = usages.isEmpty() ? latest : usages;
    }

    private Usage usage(Kind kind, long calls, double bytes, Controls controls) {
        double inJava = costs.leastNanos(kind.method(), Side.JAVA, bytes);
        boolean timed = costs.hasTimed(kind.method(), Side.FPGA, kind.fromBytes());
        double best = Setting.BEST_CALL_MICROS.nanosIn(controls)
                + bytes * 1e3 / Math.max(1, Setting.BEST_MEGABYTES_PER_SECOND.in(controls));
        double inHardware = timed
                ? costs.mostNanos(kind.method(), Side.FPGA, bytes)
                : Math.max(best, costs.leastNanos(kind.method(), Side.FPGA, bytes));
        boolean couldGain = timed ? goesToHardware(bytes) : !writtenOff.contains(kind);
        return new Usage(
                kind, calls, bytes, inJava, inHardware, timed, couldGain ? Math.max(0, inJava - inHardware) : 0);
    }

    boolean goesToHardware(double bytes) {
        return breakEven.isPresent() && bytes >= (double) breakEven.getAsLong();
    }

    CostModel costs() {
        return costs;
    }

    OptionalLong breakEven() {
        return breakEven;
    }

    List<Usage> usages() {
        return usages;
    }

    /** The usages of the last look that found any. */
    List<Usage> latest() {
        return latest;
    }

    /** What these calls take in Java. */
    double workNanos() {
        double nanos = 0;
        for (Usage usage : usages) {
            nanos += usage.calls() * usage.javaNanos();
        }
        return nanos;
    }

    double savedNanos() {
        double nanos = 0;
        for (Usage usage : usages) {
            nanos += usage.calls() * usage.savedNanos();
        }
        return nanos;
    }

    /** Gives up hope for a kind of call that hardware does not get to run, as the driver declines it. */
    void writeOff(Kind kind) {
        writtenOff.add(kind);
    }

    void writeOffAllSeen() {
        writtenOff.addAll(counts.keySet());
    }
}
