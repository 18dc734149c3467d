package org.juggle.controllers.adaptive;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import org.juggle.controller.Activity;
import org.juggle.controller.Controls;
import org.juggle.controller.CostModel;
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

    private record Sighting(CallUsage usage, long look) {}

    private static final int CALLS_UNTIL_WARM = 32;
    private static final int LOOKS_REMEMBERED = 16;

    /** Warm hardware that takes this many times as long as Java will not catch up. */
    private static final double HOPELESS_RATIO = 2;

    private final Map<CallKind, Sighting> sightings = new HashMap<>();
    private final Set<CallKind> warm = new HashSet<>();
    private final Set<CallKind> writtenOff = new HashSet<>();

    private Map<CallKind, Count> counts;
    private CostModel costs;
    private OptionalLong breakEven;
    private List<CallUsage> usages = List.of();
    private long looks;
    private boolean isWarming;

    Demand(Activity service) {
        counts = countsOf(service);
        costs = new CostModel(service.sizeClasses());
        breakEven = costs.breakEven();
    }

    private static Map<CallKind, Count> countsOf(Activity service) {
        Map<CallKind, Count> counts = new HashMap<>();
        for (SizeClass calls : service.sizeClasses()) {
            counts.merge(
                    new CallKind(calls.method(), calls.fromBytes()),
                    new Count(calls.count(), calls.bytes()),
                    Count::plus);
        }
        return counts;
    }

    /** It has had no calls since the last look. */
    void rest() {
        usages = List.of();
    }

    void observe(Activity service, Controls controls) {
        Map<CallKind, Count> before = counts;
        counts = countsOf(service);
        costs = new CostModel(service.sizeClasses());
        OptionalLong found = costs.breakEven();
        // Where the sides are level, noise would send the service to and fro.
        boolean stands = found.isEmpty() && breakEven.isPresent() && costs.hardwareKeepsUpFrom(breakEven.getAsLong());
        OptionalLong warming = found.isEmpty() ? costs.closeAndColdFrom() : OptionalLong.empty();
        isWarming = warming.isPresent();
        breakEven = isWarming ? warming : stands ? breakEven : found;
        for (SizeClass calls : service.sizeClasses()) {
            if (calls.side() == Side.FPGA && calls.count() >= CALLS_UNTIL_WARM) {
                warm.add(new CallKind(calls.method(), calls.fromBytes()));
            }
        }
        Map<String, Long> hopelessUpTo = findHopeless(service);
        usages = new ArrayList<>();
        counts.forEach((kind, now) -> {
            Count was = before.getOrDefault(kind, Count.NONE);
            long calls = now.calls - was.calls;
            if (calls > 0) {
                boolean isHopeless = kind.fromBytes() <= hopelessUpTo.getOrDefault(kind.method(), -1L);
                usages.add(usage(kind, calls, (double) (now.bytes - was.bytes) / calls, isHopeless, controls));
            }
        });
        if (!usages.isEmpty()) {
            looks++;
            usages.forEach(usage -> sightings.put(usage.kind(), new Sighting(usage, looks)));
            sightings.values().removeIf(sighting -> looks - sighting.look > LOOKS_REMEMBERED);
        }
    }

    /** For each method, the largest size class that is far slower in hardware. Smaller calls are too. */
    private Map<String, Long> findHopeless(Activity service) {
        Map<String, Long> hopelessUpTo = new HashMap<>();
        if (!hasWarmDriver() || breakEven.isEmpty()) {
            return hopelessUpTo;
        }
        for (SizeClass calls : service.sizeClasses()) {
            if (calls.side() == Side.FPGA
                    && calls.recentNanos() > 0
                    && costs.leastNanos(calls.method(), Side.FPGA, calls.recentBytes())
                            > HOPELESS_RATIO * costs.mostNanos(calls.method(), Side.JAVA, calls.recentBytes())) {
                hopelessUpTo.merge(calls.method(), calls.fromBytes(), Math::max);
            }
        }
        return hopelessUpTo;
    }

    /** Whether so many calls have run in hardware that the next will not meet cold code. */
    boolean hasWarmDriver() {
        return !warm.isEmpty();
    }

    private CallUsage usage(CallKind kind, long calls, double bytes, boolean isHopeless, Controls controls) {
        double inJava = costs.leastNanos(kind.method(), Side.JAVA, bytes);
        boolean timed = costs.hasTimed(kind.method(), Side.FPGA, kind.fromBytes());
        double best = Setting.BEST_CALL_MICROS.nanosIn(controls)
                + bytes * 1e3 / Math.max(1, Setting.BEST_MEGABYTES_PER_SECOND.in(controls));
        double least = costs.leastNanos(kind.method(), Side.FPGA, bytes);
        double inHardware = timed ? least : Math.max(best, least);
        if (!goesToHardware(bytes) && (isHopeless || (hasWarmDriver() && writtenOff.contains(kind)))) {
            return new CallUsage(kind, calls, bytes, inJava, Math.max(inJava, inHardware), 0, 0);
        }
        double hoped = inJava - (timed ? best : inHardware);
        double saved = goesToHardware(bytes) ? inJava - inHardware : 0;
        // The first calls in hardware run on cold code, so hope outlasts them.
        if (!writtenOff.contains(kind) && (!goesToHardware(bytes) || !warm.contains(kind))) {
            saved = Math.max(saved, hoped);
        }
        return new CallUsage(kind, calls, bytes, inJava, inHardware, Math.max(0, saved), Math.max(0, inJava - best));
    }

    boolean goesToHardware(double bytes) {
        return breakEven.isPresent() && bytes >= (double) breakEven.getAsLong();
    }

    /** Whether its calls go to hardware only so that a close verdict can rest on warm code. */
    boolean isWarming() {
        return isWarming;
    }

    CostModel costs() {
        return costs;
    }

    OptionalLong breakEven() {
        return breakEven;
    }

    List<CallUsage> usages() {
        return usages;
    }

    /** The latest usage of each kind that has been called lately. */
    List<CallUsage> latest() {
        return sightings.values().stream().map(Sighting::usage).toList();
    }

    /** About how many of its calls it takes until one is of this kind. */
    long callsBetween(CallKind kind) {
        long all = counts.values().stream().mapToLong(Count::calls).sum();
        return all / Math.max(1, counts.getOrDefault(kind, Count.NONE).calls);
    }

    long calls() {
        return usages.stream().mapToLong(CallUsage::calls).sum();
    }

    /** What these calls take in Java. */
    double workNanos() {
        double nanos = 0;
        for (CallUsage usage : usages) {
            nanos += usage.calls() * usage.javaNanos();
        }
        return nanos;
    }

    double savedNanos() {
        double nanos = 0;
        for (CallUsage usage : usages) {
            nanos += usage.calls() * usage.savedNanos();
        }
        return nanos;
    }

    /** Stops counting on a kind of call that samples have not shown to gain. */
    void writeOff(CallKind kind) {
        writtenOff.add(kind);
    }

    void writeOffAllSeen() {
        writtenOff.addAll(counts.keySet());
    }
}
