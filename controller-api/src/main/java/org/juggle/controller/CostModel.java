package org.juggle.controller;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalLong;

/**
 * What a service's calls cost on each side, by method and size, from what they have cost lately.
 * Between two sizes that were timed it interpolates. Beyond them it gives bounds, which hold if a
 * larger call never costs less, and never more for each byte. Immutable.
 */
public final class CostModel {
    /** Hardware must be faster by this factor to count as faster, as the times are noisy. */
    private static final double MARGIN = 1.1;

    private static final int ENOUGH_CALLS = 8;

    /** The first call is cold, and it takes two more to see how far the times spread. */
    public static final int CALLS_FOR_A_VERDICT = 3;

    /** Hardware that takes less than this many times as long as Java may still win, once its code has been compiled. */
    private static final double CLOSE = 1.5;

    private static final int CALLS_UNTIL_COMPILED = 256;

    private final List<SizeClass> classes;

    public CostModel(List<SizeClass> classes) {
        this.classes = classes.stream()
                .map(calls -> calls.count() < ENOUGH_CALLS ? withoutFluke(calls, classes) : calls)
                .toList();
    }

    /** A few slow calls may have met cold code or the scheduler, so the other sizes put a bound on them. */
    private static SizeClass withoutFluke(SizeClass calls, List<SizeClass> classes) {
        double nanos = calls.recentNanos();
        for (SizeClass other : classes) {
            if (other.side() == calls.side()
                    && other.method().equals(calls.method())
                    && other.recentNanos() > 0
                    && other.recentBytes() > 0) {
                nanos = Math.min(nanos, other.recentNanos() * Math.max(1, calls.recentBytes() / other.recentBytes()));
            }
        }
        return new SizeClass(
                calls.method(),
                calls.side(),
                calls.fromBytes(),
                calls.count(),
                calls.bytes(),
                calls.nanos(),
                calls.recentBytes(),
                nanos,
                calls.recentCalls(),
                calls.recentSpread());
    }

    /** The least that such a call takes, or 0 if nothing is known. */
    public double leastNanos(String method, Side side, double bytes) {
        return nanos(method, side, bytes, false);
    }

    /** The most that such a call takes, or infinity if nothing is known. */
    public double mostNanos(String method, Side side, double bytes) {
        return nanos(method, side, bytes, true);
    }

    private double nanos(String method, Side side, double bytes, boolean most) {
        SizeClass below = null;
        SizeClass above = null;
        for (SizeClass timed : classes) {
            if (timed.recentNanos() == 0
                    || timed.side() != side
                    || !timed.method().equals(method)) {
                continue;
            }
            if (timed.recentBytes() <= bytes && (below == null || timed.recentBytes() > below.recentBytes())) {
                below = timed;
            }
            if (timed.recentBytes() >= bytes && (above == null || timed.recentBytes() < above.recentBytes())) {
                above = timed;
            }
        }
        if (below != null && above != null) {
            double span = above.recentBytes() - below.recentBytes();
            double share = span == 0 ? 0 : (bytes - below.recentBytes()) / span;
            return below.recentNanos() + share * (above.recentNanos() - below.recentNanos());
        }
        SizeClass nearest = below != null ? below : above;
        if (nearest == null) {
            return most ? Double.POSITIVE_INFINITY : 0;
        }
        double scale = bytes / nearest.recentBytes();
        return nearest.recentNanos() * (most ? Math.max(1, scale) : Math.min(1, scale));
    }

    /** Whether a call of this method and size class has been timed on this side. */
    public boolean hasTimed(String method, Side side, long fromBytes) {
        for (SizeClass timed : classes) {
            if (timed.fromBytes() == fromBytes
                    && timed.side() == side
                    && timed.method().equals(method)) {
                return timed.recentNanos() > 0;
            }
        }
        return false;
    }

    /**
     * Whether Java is faster beyond doubt: hardware has been timed often enough to tell, and wherever it has, it is
     * well behind even if the spread of both sides' times is all in its favour.
     */
    public boolean hardwareClearlyLoses() {
        List<SizeClass> telling = classes.stream()
                .filter(calls -> calls.side() == Side.FPGA && calls.recentCalls() >= CALLS_FOR_A_VERDICT)
                .toList();
        return !telling.isEmpty() && telling.stream().allMatch(this::clearlyLoses);
    }

    /** Whether hardware is at least about as fast as Java for some calls of this size or more. */
    public boolean hardwareKeepsUpFrom(long bytes) {
        return classes.stream()
                .anyMatch(calls -> calls.side() == Side.FPGA
                        && calls.recentNanos() > 0
                        && calls.recentBytes() >= (double) bytes
                        && calls.recentNanos() / (1 + calls.recentSpread())
                                < MARGIN * leastNanos(calls.method(), Side.JAVA, calls.recentBytes()));
    }

    /**
     * The smallest size class in which hardware is close behind on code that has yet to be compiled. Only real calls
     * can warm that up, and so settle it.
     */
    public OptionalLong closeAndColdFrom() {
        return classes.stream()
                .filter(calls -> calls.side() == Side.FPGA
                        && calls.recentCalls() >= CALLS_FOR_A_VERDICT
                        && calls.count() < CALLS_UNTIL_COMPILED
                        && calls.recentNanos() < CLOSE * leastNanos(calls.method(), Side.JAVA, calls.recentBytes()))
                .mapToLong(SizeClass::fromBytes)
                .min();
    }

    private boolean clearlyLoses(SizeClass inHardware) {
        double javaSpread = classes.stream()
                .filter(calls -> calls.side() == Side.JAVA
                        && calls.method().equals(inHardware.method())
                        && calls.fromBytes() == inHardware.fromBytes())
                .mapToDouble(SizeClass::recentSpread)
                .sum();
        double inJava = mostNanos(inHardware.method(), Side.JAVA, inHardware.recentBytes());
        return inHardware.recentNanos() / (1 + inHardware.recentSpread()) > CLOSE * inJava * (1 + javaSpread);
    }

    /**
     * The size from which calls are better off in hardware. It errs towards Java at sizes that have not run
     * on both sides. It is absent if no size is known to be better off there.
     */
    public OptionalLong breakEven() {
        List<SizeClass> seen = new ArrayList<>(classes);
        seen.sort(Comparator.comparingDouble(SizeClass::meanBytes).reversed());
        // The one cut through the sizes seen that would have saved most.
        int smallest = -1;
        double gain = 0;
        double bestGain = 0;
        for (int i = 0; i < seen.size(); i++) {
            SizeClass calls = seen.get(i);
            double each = advantage(calls.method(), calls.meanBytes());
            // A class that only copies have timed has no calls, and must still not end the sizes that gain.
            gain += Double.isFinite(each) ? each * Math.max(1, calls.count()) : 0;
            boolean canCut = i + 1 == seen.size() || seen.get(i + 1).meanBytes() < calls.meanBytes();
            if (canCut && gain > bestGain) {
                bestGain = gain;
                smallest = i;
            }
        }
        return smallest < 0 ? OptionalLong.empty() : OptionalLong.of(crossingBelow(seen, smallest));
    }

    /** Bisects between the smallest size that gains and the next that is known not to. */
    private long crossingBelow(List<SizeClass> seen, int smallest) {
        String method = seen.get(smallest).method();
        long loses = seen.stream()
                .skip(smallest + 1L)
                .filter(calls -> Double.isFinite(advantage(calls.method(), calls.meanBytes())))
                .mapToLong(calls -> (long) calls.meanBytes())
                .findFirst()
                .orElse(-1);
        long wins = (long) seen.get(smallest).meanBytes();
        while (wins - loses > 1) {
            long middle = loses + (wins - loses) / 2;
            if (advantage(method, (double) middle) > 0) {
                wins = middle;
            } else {
                loses = middle;
            }
        }
        return wins;
    }

    /** Not finite unless both sides have run the method. */
    private double advantage(String method, double bytes) {
        double inJava = leastNanos(method, Side.JAVA, bytes);
        return inJava == 0 ? Double.NaN : inJava - MARGIN * mostNanos(method, Side.FPGA, bytes);
    }
}
