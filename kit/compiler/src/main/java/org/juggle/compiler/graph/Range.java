package org.juggle.compiler.graph;

import java.io.Serializable;

/**
 * What is known of a number.
 *
 * @param ones the bits that may be set
 */
public record Range(long min, long max, long ones) implements Serializable {
    public static final Range BOOLEAN = of(0, 1);
    public static final Range INT = signed(Integer.SIZE);
    public static final Range LONG = signed(Long.SIZE);

    public static Range of(long min, long max) {
        return of(min, max, -1);
    }

    /** Lets each of the two kinds of knowledge sharpen the other. */
    public static Range of(long min, long max, long ones) {
        long least = ones >= 0 ? Math.max(min, 0) : min;
        long most = ones >= 0 ? Math.min(max, ones) : max;
        if (least >= most) {
            return new Range(least, least, least);
        }
        return new Range(least, most, least < 0 ? ones : ones & Op.mask(bitsOf(most)));
    }

    public static Range signed(int bits) {
        return of(-1L << (bits - 1), Op.mask(bits - 1));
    }

    /** Of a number that is not negative. */
    public static int bitsOf(long number) {
        return Long.SIZE - Long.numberOfLeadingZeros(number);
    }

    public boolean isSigned() {
        return min < 0;
    }

    /** The wires that carry it: with a sign only if it can be negative. */
    public int width() {
        return isSigned() ? signedWidth() : Math.max(1, bitsOf(max));
    }

    public int signedWidth() {
        return 1 + bitsOf(Math.max(~min, max));
    }

    public boolean contains(long value) {
        return min <= value && value <= max && (value & ~ones) == 0;
    }

    public boolean isWithin(Range other) {
        return other.min <= min && max <= other.max && (ones & ~other.ones) == 0;
    }

    public Range union(Range other) {
        return of(Math.min(min, other.min), Math.max(max, other.max), ones | other.ones);
    }

    public Range intersection(Range other) {
        long least = Math.max(min, other.min);
        long most = Math.min(max, other.max);
        return of(least, most, ones & other.ones);
    }
}
