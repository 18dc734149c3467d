package org.juggle.compiler.algebra;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.juggle.compiler.graph.Node;
import org.juggle.compiler.graph.Op;

/**
 * The comparison that tells, before a loop begins, how many rounds it runs at most.
 *
 * @param others the conditions beside it, which may end the loop earlier
 */
public record Counter(Kind kind, Progression left, Progression right, List<Node> others) {
    private static final long LARGEST_STEP = 1 << 24;
    /** Below it, no sum of two numbers overflows. */
    private static final long LARGEST_LONG = 1L << 60;

    /** What holds of the two sides while the loop goes on. */
    public enum Kind {
        LESS,
        NOT_LESS,
        NOT_EQUAL
    }

    /** The rounds, and the condition under which that number is wrong because something overflows. */
    public record Count(Node rounds, Node isWrong) {}

    public static Optional<Counter> of(Node loop) {
        List<Node> conditions = conjunctsOf(loop.loop().again()).distinct().toList();
        for (Node condition : conditions) {
            boolean isNegated = Builder.isNegation(condition);
            Node test = isNegated ? condition.operand(0) : condition;
            if (test.op != Op.LESS && !(test.op == Op.EQUAL && isNegated)) {
                continue;
            }
            Counter counter = new Counter(
                    test.op == Op.EQUAL ? Kind.NOT_EQUAL : isNegated ? Kind.NOT_LESS : Kind.LESS,
                    Progression.of(test.operand(0), Progression.bitsOf(test.operand(0)), loop),
                    Progression.of(test.operand(1), Progression.bitsOf(test.operand(1)), loop),
                    conditions.stream().filter(other -> other != condition).toList());
            if (counter.nearsItsEnd()) {
                return Optional.of(counter);
            }
        }
        return Optional.empty();
    }

    private static Stream<Node> conjunctsOf(Node condition) {
        return condition.op == Op.AND && condition.operands.stream().allMatch(Node::isCondition)
                ? condition.operands.stream().flatMap(Counter::conjunctsOf)
                : Stream.of(condition);
    }

    private boolean nearsItsEnd() {
        long closing = left.step() - right.step();
        return Stream.of(left, right)
                        .allMatch(side -> side.isRegular() && side.step() > -LARGEST_STEP && side.step() < LARGEST_STEP)
                && (kind == Kind.NOT_EQUAL ? closing != 0 : kind == Kind.LESS ? closing > 0 : closing < 0);
    }

    public boolean isConstant() {
        return left.first().isConstant() && right.first().isConstant();
    }

    /** For a counter that {@link #isConstant}: its rounds, or 0 if it overflows on the way. */
    public long constantRounds() {
        Count count = build(new Builder(), UnaryOperator.identity());
        return count.isWrong.is(0) ? count.rounds.value : 0;
    }

    public Count build(Builder builder, UnaryOperator<Node> copies) {
        Node firstLeft = left.first().build(builder, copies);
        Node firstRight = right.first().build(builder, copies);
        long closing = left.step() - right.step();
        long speed = Math.abs(closing);
        Node gap = closing > 0 ? builder.of(Op.SUB, firstRight, firstLeft) : builder.of(Op.SUB, firstLeft, firstRight);
        gap = builder.of(Op.ADD, gap, kind == Kind.NOT_LESS ? 1 : 0);
        Node isPast = builder.of(Op.LESS, gap, 0);
        Node further = builder.of(
                Op.DIV, builder.of(Op.ADD, builder.select(isPast, builder.constant(0), gap), speed - 1), speed);
        Node isWrong = builder.isBeyond(further, builder.constant(Integer.MAX_VALUE));
        if (kind == Kind.NOT_EQUAL) {
            Node missesIt = builder.not(builder.of(Op.EQUAL, builder.of(Op.REM, gap, speed), 0));
            isWrong = builder.or(isWrong, builder.or(isPast, missesIt));
        }
        isWrong = builder.or(isWrong, overflows(builder, left, firstLeft, further));
        isWrong = builder.or(isWrong, overflows(builder, right, firstRight, further));
        return new Count(builder.of(Op.ADD, further, 1), isWrong);
    }

    private static Node overflows(Builder builder, Progression side, Node first, Node further) {
        long limit = side.first().bits() == Integer.SIZE ? -(long) Integer.MIN_VALUE : LARGEST_LONG;
        Node last = builder.of(Op.ADD, first, builder.of(Op.MUL, further, side.step()));
        return builder.or(
                builder.isBeyond(builder.of(Op.ADD, first, limit), builder.constant(2 * limit)),
                builder.isBeyond(builder.of(Op.ADD, last, limit), builder.constant(2 * limit)));
    }
}
