package org.juggle.compiler.algebra;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.juggle.compiler.graph.Node;
import org.juggle.compiler.graph.Op;

/** A number as a constant plus multiples of nodes, modulo {@code 2^bits}. */
public record Linear(int bits, long constant, Map<Node, Long> terms) {
    /** Unrolled code can have sums whose parts are shared without end. */
    private static final int DEEPEST = 12;

    public static Linear of(Node node, int bits) {
        return of(node, bits, DEEPEST);
    }

    private static Linear of(Node node, int bits, int depth) {
        if (node.isConstant()) {
            return new Linear(bits, Op.wrap(bits, node.value), Map.of());
        }
        Linear zero = new Linear(bits, 0, Map.of());
        IntFunction<Linear> operand = at -> of(node.operand(at), bits, depth - 1);
        if (node.bits < bits || depth == 0) {
            return new Linear(bits, 0, Map.of(node, 1L));
        } else if (node.op == Op.ADD || (node.op == Op.OR && Builder.areDisjoint(node.operand(0), node.operand(1)))) {
            return operand.apply(0).plus(operand.apply(1), 1);
        } else if (node.op == Op.SUB) {
            return operand.apply(0).plus(operand.apply(1), -1);
        } else if (node.isWithConstant(Op.MUL)) {
            return zero.plus(operand.apply(0), node.operand(1).value);
        } else if (node.isWithConstant(Op.SHL)) {
            return zero.plus(operand.apply(0), 1L << node.operand(1).value);
        } else if (node.op == Op.WRAP
                || (node.isWithConstant(Op.AND) && (~node.operand(1).value & Op.mask(bits)) == 0)) {
            return operand.apply(0);
        }
        return new Linear(bits, 0, Map.of(node, 1L));
    }

    public Linear plus(Linear other, long factor) {
        Map<Node, Long> sum = new TreeMap<>(Comparator.comparingInt(node -> node.id));
        sum.putAll(terms);
        other.terms.forEach((node, times) -> sum.merge(node, times * factor, Long::sum));
        sum.replaceAll((node, times) -> Op.wrap(bits, times));
        sum.values().removeIf(times -> times == 0);
        return new Linear(bits, Op.wrap(bits, constant + other.constant * factor), new LinkedHashMap<>(sum));
    }

    public Linear plus(Node node, long factor) {
        return plus(new Linear(bits, 0, Map.of(node, 1L)), factor);
    }

    public boolean isConstant() {
        return terms.isEmpty();
    }

    public Linear withoutConstant() {
        return new Linear(bits, 0, terms);
    }

    /** Computes it from the copies of its nodes. */
    public Node build(Builder builder, UnaryOperator<Node> copies) {
        Node sum = builder.constant(constant);
        for (Map.Entry<Node, Long> term : terms.entrySet()) {
            Node part = builder.wrap(bits, copies.apply(term.getKey()));
            sum = builder.of(Op.ADD, bits, sum, builder.of(Op.MUL, bits, part, term.getValue()));
        }
        return sum;
    }
}
