package org.juggle.compiler.passes;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.juggle.compiler.graph.Graph;
import org.juggle.compiler.graph.Kernel;
import org.juggle.compiler.graph.Node;
import org.juggle.compiler.graph.Op;
import org.juggle.compiler.graph.Range;

/** Builds products and quotients of what the fabric has: adders, and multipliers of 25 by 18 bits. */
public final class Lowering extends Copier {
    /** Of a DSP slice's factors, with their signs. */
    private static final int LONG_FACTOR = 25;

    private static final int SHORT_FACTOR = 18;
    /** Up to so many adders are cheaper than a multiplier. */
    private static final int FEW_STEPS = 3;

    /**
     * Where to give up speed or logic for room.
     *
     * @param rollsDividers whether a division is a loop over its bits
     * @param sparesMultipliers whether every product with a constant is made of adders
     */
    public record Thrift(boolean rollsDividers, boolean sparesMultipliers) {}

    private record Division(Node quotient, Node remainder) {}

    private final Thrift thrift;
    private final Map<List<Node>, Division> divisions = new HashMap<>();

    private Lowering(Graph graph, Thrift thrift) {
        super(graph);
        this.thrift = thrift;
    }

    public static Kernel of(Kernel kernel, Thrift thrift) {
        return kernel.with(new Lowering(kernel.graph(), thrift).copy(kernel.graph()), kernel.lanes());
    }

    @Override
    protected Node copy(Node node) {
        if (node.op != Op.MUL && node.op != Op.DIV && node.op != Op.REM) {
            return super.copy(node);
        }
        Node left = copyOf(node.operand(0));
        Node right = copyOf(node.operand(1));
        return node.op == Op.MUL ? product(node.bits, left, right) : builder.wrap(node.bits, signed(node, left, right));
    }

    private Node product(int bits, Node left, Node right) {
        // As a sum of the fewest powers of two, of which some are subtracted.
        long triple = right.value + (right.value >> 1);
        long digits = (triple ^ right.value >> 1) & Op.mask(bits);
        if (!right.isConstant() || (Long.bitCount(digits) > FEW_STEPS && !thrift.sparesMultipliers)) {
            return partialProducts(bits, bits, left, right);
        }
        Node added = builder.constant(0);
        Node subtracted = builder.constant(0);
        for (int bit = 0; bit < bits; bit++) {
            if ((digits & triple & 1L << bit) != 0) {
                added = builder.of(Op.ADD, bits, added, builder.of(Op.SHL, bits, left, bit));
            } else if ((digits & 1L << bit) != 0) {
                subtracted = builder.of(Op.ADD, bits, subtracted, builder.of(Op.SHL, bits, left, bit));
            }
        }
        return builder.of(Op.SUB, bits, added, subtracted);
    }

    /** Only the lowest {@code needed} bits are right, as the caller shifts the others out. */
    private Node partialProducts(int bits, int needed, Node first, Node second) {
        Node one = lowest(needed, first);
        Node other = lowest(needed, second);
        Node wide = one.range.signedWidth() >= other.range.signedWidth() ? one : other;
        Node narrow = wide == one ? other : one;
        boolean splitsWide = wide.range.signedWidth() > LONG_FACTOR;
        if (!splitsWide && narrow.range.signedWidth() <= SHORT_FACTOR) {
            return builder.of(Op.MUL, bits, wide, narrow);
        }
        Node split = splitsWide ? wide : narrow;
        Node whole = splitsWide ? narrow : wide;
        int cut = (splitsWide && narrow.range.signedWidth() <= SHORT_FACTOR ? LONG_FACTOR : SHORT_FACTOR) - 1;
        Node low = partialProducts(bits, needed, builder.of(Op.AND, split, Op.mask(cut)), whole);
        Node high = partialProducts(bits, needed - cut, builder.of(Op.SHR, split, cut), whole);
        return builder.of(Op.ADD, bits, low, builder.of(Op.SHL, bits, high, cut));
    }

    private Node lowest(int bits, Node value) {
        return value.range.width() > bits ? builder.of(Op.AND, value, Op.mask(Math.max(0, bits))) : value;
    }

    /** Java's quotient is that of the magnitudes with a sign, and its remainder has the dividend's sign. */
    private Node signed(Node node, Node dividend, Node divisor) {
        Division division = divisions.computeIfAbsent(
                List.of(dividend, divisor),
                first -> divide(magnitudeOf(dividend), largestOf(dividend), magnitudeOf(divisor), largestOf(divisor)));
        Node isNegative = builder.of(Op.LESS, dividend, 0);
        Node result = node.op == Op.REM
                ? negatedIf(isNegative, division.remainder)
                : negatedIf(builder.of(Op.XOR, isNegative, builder.of(Op.LESS, divisor, 0)), division.quotient);
        return builder.select(builder.of(Op.EQUAL, divisor, 0), builder.constant(0), result);
    }

    private Node negatedIf(Node condition, Node value) {
        return builder.select(condition, builder.of(Op.SUB, builder.constant(0), value), value);
    }

    /** Magnitudes are unsigned: that of the least long is its own bits. */
    private static long largestOf(Node value) {
        return value.range.min() == Long.MIN_VALUE ? Long.MIN_VALUE : Math.max(-value.range.min(), value.range.max());
    }

    private Node magnitudeOf(Node value) {
        Node magnitude = negatedIf(builder.of(Op.LESS, value, 0), value);
        return builder.of(Op.AND, magnitude, Op.mask(Range.bitsOf(largestOf(value))));
    }

    private Division divide(Node dividend, long largest, Node divisor, long largestDivisor) {
        long remainderMask = Op.mask(Range.bitsOf(largestDivisor - 1));
        int steps = Range.bitsOf(
                Long.divideUnsigned(largest, divisor.isConstant() && divisor.value != 0 ? divisor.value : 1));
        if (divisor.isConstant() && Long.bitCount(divisor.value) == 1) {
            Node quotient = builder.of(Op.USHR, dividend, Long.numberOfTrailingZeros(divisor.value));
            return new Division(quotient, builder.of(Op.AND, dividend, remainderMask));
        } else if (divisor.isConstant()
                && steps > FEW_STEPS
                && Range.bitsOf(largest - 1) < Integer.SIZE
                && divisor.value > 0) {
            // By the reciprocal, rounded up: with this many bits, its error never reaches the quotient.
            int shift = Range.bitsOf(largest - 1) + Range.bitsOf(divisor.value);
            Node scaled = product(Long.SIZE, dividend, builder.constant((1L << shift) / divisor.value + 1));
            Node quotient = builder.of(Op.AND, builder.of(Op.USHR, scaled, shift), Op.mask(steps));
            Node remainder = builder.of(Op.SUB, dividend, product(Long.SIZE, quotient, divisor));
            return new Division(quotient, builder.of(Op.AND, remainder, remainderMask));
        }
        Node above = steps == Long.SIZE ? builder.constant(0) : builder.of(Op.USHR, dividend, steps);
        Division division = new Division(builder.of(Op.AND, dividend, Op.mask(steps)), above);
        if (thrift.rollsDividers && steps > FEW_STEPS && Math.max(dividend.depth, divisor.depth) == builder.depth()) {
            return rolled(division, divisor, steps, remainderMask);
        }
        for (int step = 0; step < steps; step++) {
            division = step(division, divisor, steps, remainderMask);
        }
        return division;
    }

    /** Long division: the dividend's next bit leaves the quotient's top, as a new bit enters its bottom. */
    private Division step(Division before, Node divisor, int steps, long remainderMask) {
        Node bit = builder.of(Op.USHR, before.quotient, steps - 1);
        Node partial = builder.of(Op.OR, builder.of(Op.SHL, before.remainder, 1), bit);
        Node difference = builder.of(Op.SUB, partial, divisor);
        Node isTooSmall = builder.of(Op.LESS, difference, 0);
        Node shifted = builder.of(Op.AND, builder.of(Op.SHL, before.quotient, 1), Op.mask(steps));
        return new Division(
                builder.of(Op.OR, shifted, builder.not(isTooSmall)).named("quotient"),
                builder.of(Op.AND, builder.select(isTooSmall, partial, difference), remainderMask)
                        .named("remainder"));
    }

    private Division rolled(Division first, Node divisor, int steps, long remainderMask) {
        builder.open();
        Node round =
                builder.variable(builder.constant(0), Range.of(0, steps - 1L)).named("bit");
        Division now = new Division(
                builder.variable(first.quotient, steps == Long.SIZE ? Range.LONG : Range.of(0, Op.mask(steps))),
                builder.variable(first.remainder, Range.of(0, remainderMask).union(first.remainder.range)));
        Division next = step(now, divisor, steps, remainderMask);
        Node loop = builder.close(
                builder.constant(1),
                Map.of(round, builder.of(Op.ADD, round, 1), now.quotient, next.quotient, now.remainder, next.remainder),
                builder.of(Op.LESS, round, steps - 1L),
                steps);
        return new Division(builder.result(loop, now.quotient), builder.result(loop, now.remainder));
    }
}
