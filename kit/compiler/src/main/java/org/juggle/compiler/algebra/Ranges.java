package org.juggle.compiler.algebra;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import org.juggle.compiler.graph.Node;
import org.juggle.compiler.graph.Op;
import org.juggle.compiler.graph.Range;
import org.juggle.compiler.graph.Table;

/** What an operation's result can be, given what its operands can be. */
public final class Ranges {
    private Ranges() {}

    /** For an operation that {@link Op#isArithmetic}. */
    public static Range of(Node.Form form, Function<Node, Range> ranges) {
        int bits = form.bits();
        Range left = ranges.apply(form.operands().get(0));
        Range right =
                ranges.apply(form.operands().get(Math.min(1, form.operands().size() - 1)));
        int zeros = Math.min(zerosOf(left), zerosOf(right));
        long evenOnes = ~Op.mask(zeros);
        return switch (form.op()) {
            case ADD -> corners(bits, left, right, BigInteger::add, evenOnes);
            case SUB -> corners(bits, left, right, BigInteger::subtract, evenOnes);
            case MUL -> corners(bits, left, right, BigInteger::multiply, ~Op.mask(zerosOf(left) + zerosOf(right)));
            case DIV -> quotient(bits, left, right);
            case REM -> remainder(left, right);
            case AND -> and(left, right);
            case OR, XOR -> bitwise(left, right, left.ones() | right.ones());
            case SHL, SHR, USHR -> shifted(form.op(), bits, left, right);
            case WRAP -> left.isWithin(Range.signed(bits)) ? left : anyOf(bits, Op.wrap(bits, left.ones()));
            case EQUAL -> left.max() < right.min() || right.max() < left.min() ? Range.of(0, 0) : Range.BOOLEAN;
            case LESS -> Range.of(left.max() < right.min() ? 1 : 0, left.min() < right.max() ? 1 : 0);
            case SELECT -> chosen(form, 1, ranges).union(chosen(form, 2, ranges));
            case LOOKUP ->
                ((Table) requireNonNull(form.detail()))
                        .entries().stream()
                                .map(entry -> Range.of(entry, entry))
                                .reduce(Range::union)
                                .orElseThrow();
            default -> Range.signed(bits);
        };
    }

    private static int zerosOf(Range range) {
        return Long.numberOfTrailingZeros(range.ones());
    }

    private static Range anyOf(int bits, long ones) {
        return Range.of(Range.signed(bits).min(), Range.signed(bits).max(), ones);
    }

    /** For an operation that is monotonic in each operand. */
    private static Range corners(int bits, Range left, Range right, BinaryOperator<BigInteger> operation, long ones) {
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (long first : new long[] {left.min(), left.max()}) {
            for (long second : new long[] {right.min(), right.max()}) {
                BigInteger corner = operation.apply(BigInteger.valueOf(first), BigInteger.valueOf(second));
                if (corner.bitLength() >= bits) {
                    return anyOf(bits, Op.wrap(bits, ones));
                }
                min = Math.min(min, corner.longValue());
                max = Math.max(max, corner.longValue());
            }
        }
        return Range.of(min, max, ones);
    }

    private static Range quotient(int bits, Range dividend, Range divisor) {
        if (divisor.min() > 0 || divisor.max() < 0) {
            return corners(bits, dividend, divisor, BigInteger::divide, -1);
        }
        return corners(bits, dividend, Range.of(divisor.isSigned() ? -1 : 0, 1), BigInteger::multiply, -1);
    }

    private static Range remainder(Range dividend, Range divisor) {
        long most = Math.max(0, Math.max(~divisor.min(), Math.max(1, divisor.max()) - 1));
        return Range.of(-most, most).intersection(Range.of(Math.min(0, dividend.min()), Math.max(0, dividend.max())));
    }

    private static Range and(Range left, Range right) {
        Range any = bitwise(left, right, left.ones() & right.ones());
        long max = Math.min(left.isSigned() ? any.max() : left.max(), right.isSigned() ? any.max() : right.max());
        return Range.of(any.min(), max, any.ones());
    }

    private static Range bitwise(Range left, Range right, long ones) {
        return anyOf(Math.max(left.signedWidth(), right.signedWidth()), ones);
    }

    private static Range shifted(Op op, int bits, Range value, Range distance) {
        boolean isFixed = distance.min() == distance.max();
        long ones = isFixed ? op.apply(bits, value.ones(), distance.min()) : -1;
        if (op == Op.SHL) {
            return corners(bits, value, distance, (number, by) -> number.shiftLeft(by.intValue()), ones);
        } else if (op == Op.SHR || !value.isSigned()) {
            return corners(bits, value, distance, (number, by) -> number.shiftRight(by.intValue()), ones);
        }
        return distance.min() == 0 ? Range.signed(bits) : Range.of(0, Op.mask(bits) >>> distance.min(), ones);
    }

    /** Where the condition compares the chosen value, it is known better, as in a minimum or a clamp. */
    private static Range chosen(Node.Form select, int operand, Function<Node, Range> ranges) {
        Node condition = select.operands().get(0);
        Node value = select.operands().get(operand);
        Range range = ranges.apply(value);
        if (condition.op != Op.LESS || !condition.operands.contains(value)) {
            return range;
        }
        boolean isLeft = condition.operand(0) == value;
        Range other = ranges.apply(condition.operand(isLeft ? 1 : 0));
        return isLeft == (operand == 1)
                ? Range.of(range.min(), Math.max(range.min(), Math.min(range.max(), other.max())), range.ones())
                : Range.of(Math.min(range.max(), Math.max(range.min(), other.min())), range.max(), range.ones());
    }
}
