package org.juggle.flow.residue;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import java.math.BigInteger;
import java.util.function.BinaryOperator;

/**
 * A word whose bits are 0, 1 or unknown. A bit of a result is known only if no choice for the unknown bits changes it.
 *
 * @param ones the bits that are known to be 1
 */
record Bits(int width, BigInteger ones, BigInteger unknown) implements Value {
    private static final Bits TRUE = new Bits(1, ONE, ZERO);
    private static final Bits FALSE = new Bits(1, ZERO, ZERO);

    static Bits of(int width, BigInteger value) {
        return new Bits(width, value.and(mask(width)), ZERO);
    }

    static Bits of(boolean value) {
        return value ? TRUE : FALSE;
    }

    static Bits anything(int width) {
        return new Bits(width, ZERO, mask(width));
    }

    private static BigInteger mask(int width) {
        return ONE.shiftLeft(width).subtract(ONE);
    }

    @Override
    public boolean isKnown() {
        return unknown.signum() == 0;
    }

    @Override
    public Bits either(Value value) {
        Bits other = (Bits) value;
        return new Bits(width, ones.and(other.ones), unknown.or(other.unknown).or(ones.xor(other.ones)));
    }

    BigInteger signed() {
        return ones.testBit(width - 1) ? ones.subtract(ONE.shiftLeft(width)) : ones;
    }

    Bits not() {
        return new Bits(width, mask(width).andNot(ones.or(unknown)), unknown);
    }

    Bits and(Bits other) {
        BigInteger sure = ones.and(other.ones);
        return new Bits(
                width, sure, ones.or(unknown).and(other.ones.or(other.unknown)).andNot(sure));
    }

    Bits or(Bits other) {
        BigInteger sure = ones.or(other.ones);
        return new Bits(width, sure, unknown.or(other.unknown).andNot(sure));
    }

    Bits xor(Bits other) {
        BigInteger open = unknown.or(other.unknown);
        return new Bits(width, ones.xor(other.ones).andNot(open), open);
    }

    Bits any() {
        return ones.signum() != 0 || isKnown() ? of(ones.signum() != 0) : anything(1);
    }

    Bits parity() {
        return isKnown() ? of(ones.bitCount() % 2 != 0) : anything(1);
    }

    Bits above(Bits low) {
        return new Bits(
                width + low.width,
                ones.shiftLeft(low.width).or(low.ones),
                unknown.shiftLeft(low.width).or(low.unknown));
    }

    /** {@code count} bits from {@code first} on, which may lie outside. There they are 0, or above it the sign. */
    Bits slice(int first, int count, boolean isSigned) {
        BinaryOperator<BigInteger> moved =
                (bits, kept) -> (isSigned && bits.testBit(width - 1) ? bits.subtract(ONE.shiftLeft(width)) : bits)
                        .shiftRight(first)
                        .and(kept);
        BigInteger kept = mask(count);
        return new Bits(count, moved.apply(ones, kept), moved.apply(unknown, kept));
    }

    /** To the right if {@code direction} is 1, and to the left if it is -1. */
    Bits shifted(Bits distance, int direction, boolean isSigned) {
        return distance.isKnown()
                ? slice(direction * distance.ones.min(BigInteger.valueOf(width)).intValue(), width, isSigned)
                : anything(width);
    }
}
