package org.juggle.compiler.algebra;

import java.util.Map;
import java.util.OptionalLong;
import org.juggle.compiler.graph.Node;
import org.juggle.compiler.graph.Op;
import org.juggle.compiler.graph.Range;

/**
 * How a number changes from one round of a loop to the next: it is {@code first + round * step + rest}.
 *
 * @param first made of values from before the loop
 * @param rest what follows no such rule
 */
public record Progression(Linear first, long step, Linear rest) {
    public static Progression of(Node value, int bits, Node loop) {
        Linear whole = Linear.of(value, bits);
        Linear first = new Linear(bits, whole.constant(), Map.of());
        Linear rest = new Linear(bits, 0, Map.of());
        long step = 0;
        for (Map.Entry<Node, Long> term : whole.terms().entrySet()) {
            Node node = term.getKey();
            OptionalLong own = bitsOf(node) >= bits ? stepOf(node, loop) : OptionalLong.empty();
            if (node.depth <= loop.depth) {
                first = first.plus(node, term.getValue());
            } else if (own.isPresent()) {
                first = first.plus(Linear.of(node.operand(0), bits), term.getValue());
                step += own.getAsLong() * term.getValue();
            } else {
                rest = rest.plus(node, term.getValue());
            }
        }
        return new Progression(first, Op.wrap(bits, step), rest);
    }

    /** Present for a variable of the loop that counts. It wraps at {@link #bitsOf} bits. */
    public static OptionalLong stepOf(Node variable, Node loop) {
        if (variable.op != Op.VARIABLE || !loop.loop().variables().contains(variable)) {
            return OptionalLong.empty();
        }
        Linear change =
                Linear.of(loop.loop().nextOf(variable), bitsOf(variable)).plus(variable, -1);
        return change.isConstant() ? OptionalLong.of(change.constant()) : OptionalLong.empty();
    }

    public static int bitsOf(Node value) {
        return value.range.isWithin(Range.INT) ? Integer.SIZE : Long.SIZE;
    }

    public boolean isRegular() {
        return rest.isConstant();
    }
}
