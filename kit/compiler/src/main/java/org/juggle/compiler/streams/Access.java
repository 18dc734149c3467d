package org.juggle.compiler.streams;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.juggle.compiler.algebra.Progression;
import org.juggle.compiler.graph.Node;
import org.juggle.compiler.graph.Op;
import org.juggle.compiler.graph.Range;

/**
 * A load or a store within a loop, and how its index moves.
 *
 * @param reach what the irregular part of the index can add, or null if that is more than a window holds
 * @param isNested whether it lies in an inner loop
 */
record Access(
        Node node,
        Node array,
        Node index,
        Progression progression,
        @Nullable Range reach,
        boolean isNested) {
    static final int WIDEST_WINDOW = 256;
    private static final int LARGEST_OFFSET = 1 << 24;

    static boolean isOne(Node node) {
        return node.op == Op.LOAD || node.op == Op.STORE || node.op == Op.READ;
    }

    static Access of(Node node, Node loop) {
        int array = node.op == Op.READ ? 0 : 1;
        Node index = node.operand(array + 1);
        Progression progression = Progression.of(index, Integer.SIZE, loop);
        return new Access(
                node, node.operand(array), index, progression, reachOf(progression), node.depth > loop.depth + 1);
    }

    private static @Nullable Range reachOf(Progression progression) {
        Range small = Range.of(-LARGEST_OFFSET, LARGEST_OFFSET);
        long min = 0;
        long max = 0;
        for (Map.Entry<Node, Long> term : progression.rest().terms().entrySet()) {
            Range range = term.getKey().range;
            if (!range.isWithin(small) || !small.contains(term.getValue())) {
                return null;
            }
            min += Math.min(range.min() * term.getValue(), range.max() * term.getValue());
            max += Math.max(range.min() * term.getValue(), range.max() * term.getValue());
        }
        boolean isSmall = LongStream.of(
                        min, progression.step(), progression.first().constant())
                .allMatch(small::contains);
        return isSmall && max - min < WIDEST_WINDOW ? Range.of(min, max) : null;
    }

    boolean isStore() {
        return node.op == Op.STORE;
    }

    /** The least offset from its window's base that it can have in a round. */
    int first() {
        return (int) (progression.first().constant() + requireNonNull(reach).min());
    }

    int last() {
        return (int) (progression.first().constant() + requireNonNull(reach).max());
    }

    /** Whether the driver checks its bounds once for all rounds. Otherwise the kernel does, for each. */
    boolean isCheckedAhead(Node loop) {
        return node.op != Op.READ
                && node.operand(0).depth <= loop.depth
                && reach != null
                && (progression.isRegular() || isNested);
    }
}
