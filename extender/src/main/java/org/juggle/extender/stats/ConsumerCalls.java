package org.juggle.extender.stats;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import org.juggle.controller.Side;

/** What one consuming bundle has called of one service, over all its sessions. Thread-safe. */
public final class ConsumerCalls {
    private final long bundleId;
    private final String name;
    private final JavaCounters java;
    /** Calls in hardware, and whatever was absorbed. */
    private final Map<Side, Totals[]> recorded = new EnumMap<>(Side.class);

    private volatile boolean keptInJava;

    public ConsumerCalls(long bundleId, String name, int methods) {
        this.bundleId = bundleId;
        this.name = name;
        this.java = new JavaCounters(methods);
        for (Side side : Side.values()) {
            recorded.put(side, Collections.nCopies(methods, Totals.NONE).toArray(Totals[]::new));
        }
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

    public synchronized void add(int method, Side side, Totals more) {
        Totals[] totals = requireNonNull(recorded.get(side));
        totals[method] = totals[method].plus(more);
    }

    public synchronized Totals totals(int method, Side side) {
        Totals totals = requireNonNull(recorded.get(side))[method];
        return side == Side.JAVA ? totals.plus(java.totals(method)) : totals;
    }
}
