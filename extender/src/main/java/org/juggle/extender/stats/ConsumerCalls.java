package org.juggle.extender.stats;

import java.util.Arrays;
import org.juggle.controller.Latency;
import org.juggle.controller.Side;

/** What one consuming bundle has called of one service, over all its sessions. Thread-safe. */
public final class ConsumerCalls {
    /** One side's figures, but for the counts that {@link JavaCounters} keeps. */
    private static final class OfSide implements JavaCounters.Listener {
        final Totals[] bySizeClass;
        final Latencies[] byMethod;
        final Timings ofService;

        OfSide(int methods, Timings ofService) {
            this.bySizeClass = new Totals[methods * SizeClasses.PER_METHOD];
            this.byMethod = new Latencies[methods];
            this.ofService = ofService;
            Arrays.fill(bySizeClass, Totals.NONE);
            Arrays.setAll(byMethod, method -> new Latencies());
        }

        @Override
        public void timed(int method, long size, long nanos, long calls) {
            byMethod[method].add(nanos, calls);
            ofService.add(method, size, nanos, calls);
        }

        @Override
        public void untimed() {
            ofService.addUntimed();
        }
    }

    private final long bundleId;
    private final String name;
    private final JavaCounters java;
    private final OfSide inJava;
    private final OfSide inHardware;
    private final long[] faults;
    private final long[] fallbacks;
    private volatile boolean keptInJava;

    ConsumerCalls(long bundleId, String name, int methods, Timings javaTimings, Timings hardwareTimings) {
        this.bundleId = bundleId;
        this.name = name;
        this.inJava = new OfSide(methods, javaTimings);
        this.inHardware = new OfSide(methods, hardwareTimings);
        this.java = new JavaCounters(methods, inJava);
        this.faults = new long[methods];
        this.fallbacks = new long[methods];
    }

    public long bundleId() {
        return bundleId;
    }

    public String name() {
        return name;
    }

    public JavaCounters java() {
        return java;
    }

    public boolean isKeptInJava() {
        return keptInJava;
    }

    public void keepInJava(boolean keep) {
        keptInJava = keep;
    }

    public void addHardwareCall(int method, Totals call) {
        synchronized (this) {
            int sizeClass = SizeClasses.of(method, call.bytes());
            inHardware.bySizeClass[sizeClass] = inHardware.bySizeClass[sizeClass].plus(call);
        }
        inHardware.timed(method, call.bytes(), call.nanos(), 1);
    }

    /** Counts a call that met a fault that no other call has reported. */
    public synchronized void addFault(int method) {
        faults[method]++;
    }

    public synchronized void addFallback(int method) {
        fallbacks[method]++;
    }

    /** Takes over the figures of a consumer that has gone. */
    synchronized void absorb(ConsumerCalls gone) {
        for (Side side : Side.values()) {
            Totals[] theirs = gone.bySizeClass(side);
            OfSide ours = of(side);
            Arrays.setAll(ours.bySizeClass, sizeClass -> ours.bySizeClass[sizeClass].plus(theirs[sizeClass]));
            for (int method = 0; method < faults.length; method++) {
                ours.byMethod[method].absorb(gone.of(side).byMethod[method]);
            }
        }
        Arrays.setAll(faults, method -> faults[method] + gone.faults(method));
        Arrays.setAll(fallbacks, method -> fallbacks[method] + gone.fallbacks(method));
    }

    private OfSide of(Side side) {
        return side == Side.JAVA ? inJava : inHardware;
    }

    synchronized Totals[] bySizeClass(Side side) {
        Totals[] totals = of(side).bySizeClass.clone();
        if (side == Side.JAVA) {
            java.addTo(totals);
        }
        return totals;
    }

    Latency latency(int method, Side side) {
        return of(side).byMethod[method].summary();
    }

    synchronized long faults(int method) {
        return faults[method];
    }

    synchronized long fallbacks(int method) {
        return fallbacks[method];
    }
}
