package org.juggle.extender.stats;

/** What the calls of one method on one side add up to. */
public record Totals(long count, long bytes, long nanos, long cycles) {
    public static final Totals NONE = new Totals(0, 0, 0, 0);

    public Totals plus(Totals other) {
        return new Totals(count + other.count, bytes + other.bytes, nanos + other.nanos, cycles + other.cycles);
    }
}
