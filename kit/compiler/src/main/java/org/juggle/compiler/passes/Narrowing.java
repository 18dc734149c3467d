package org.juggle.compiler.passes;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.juggle.compiler.algebra.Counter;
import org.juggle.compiler.algebra.Progression;
import org.juggle.compiler.algebra.Ranges;
import org.juggle.compiler.graph.Graph;
import org.juggle.compiler.graph.Loop;
import org.juggle.compiler.graph.Node;
import org.juggle.compiler.graph.Op;
import org.juggle.compiler.graph.Range;
import org.juggle.compiler.refusal.Refusal;

/** Finds how many rounds each loop runs, and what its variables can hold. The builder then narrows all the rest. */
public final class Narrowing extends Copier {
    private final Map<Node, Range> ranges = new HashMap<>();

    private Narrowing(Graph graph) {
        super(graph);
        analyse(graph.body);
    }

    public static Graph of(Graph graph) {
        return new Narrowing(graph).copy(graph);
    }

    private Range rangeOf(Node node) {
        return ranges.getOrDefault(node, node.range);
    }

    private void analyse(List<Node> nodes) {
        for (Node node : nodes) {
            if (!live.has(node)) {
                continue;
            }
            if (node.op == Op.LOOP) {
                analyseLoop(node);
            } else if (node.op == Op.RESULT) {
                Node variable = Liveness.variableOf(node);
                ranges.put(
                        node,
                        rangeOf(variable.operand(0))
                                .union(rangeOf(node.operand(0).loop().nextOf(variable))));
            } else if (node.op.isArithmetic()) {
                ranges.put(node, Ranges.of(node.form(), this::rangeOf));
            }
        }
    }

    /** Begins with the first values, and widens until a round gives nothing new. */
    private void analyseLoop(Node node) {
        Loop loop = node.loop();
        long most = mostRounds(node);
        Map<Node, Node> growing = new LinkedHashMap<>();
        for (Node variable : loop.variables().stream().filter(live::has).toList()) {
            Range first = rangeOf(variable.operand(0));
            Optional<Range> counted = countedRange(variable, first, most, Progression.stepOf(variable, node));
            ranges.put(variable, counted.orElse(first));
            if (counted.isEmpty()) {
                growing.put(variable, loop.nextOf(variable));
            }
        }
        for (boolean hasGrown = true; hasGrown; ) {
            analyse(loop.body());
            hasGrown = false;
            for (Map.Entry<Node, Node> variable : growing.entrySet()) {
                Range before = rangeOf(variable.getKey());
                Range after =
                        widened(before.union(rangeOf(variable.getValue()))).intersection(variable.getKey().range);
                if (!rangeOf(variable.getValue()).isWithin(before) && !after.isWithin(before)) {
                    ranges.put(variable.getKey(), before.union(after));
                    hasGrown = true;
                }
            }
        }
        growing.forEach((variable, next) -> ranges.put(
                variable, rangeOf(variable.operand(0)).union(rangeOf(next)).intersection(rangeOf(variable))));
    }

    private static Range widened(Range range) {
        int bits = Integer.highestOneBit(2 * range.width() - 1);
        if (range.isSigned() || bits == Long.SIZE) {
            return Range.signed(bits);
        }
        return Range.of(0, Op.mask(bits == Integer.SIZE && range.width() < bits ? bits - 1 : bits));
    }

    private static Optional<Range> countedRange(Node variable, Range first, long rounds, OptionalLong step) {
        if (rounds == 0 || step.isEmpty() || !first.isWithin(Range.INT) || step.getAsLong() != (int) step.getAsLong()) {
            return Optional.empty();
        }
        long reach = (rounds - 1) * step.getAsLong();
        long ones = ~Op.mask(Long.numberOfTrailingZeros(first.ones() | step.getAsLong()));
        return Optional.of(Range.of(first.min() + Math.min(0, reach), first.max() + Math.max(0, reach), ones))
                .filter(range -> range.isWithin(variable.range));
    }

    /** Or 0 if that is not known. */
    private static long mostRounds(Node loop) {
        return Counter.of(loop)
                .filter(Counter::isConstant)
                .map(Counter::constantRounds)
                .orElse(0L);
    }

    @Override
    protected Node copy(Node node) {
        if (node.op != Op.LOOP) {
            return super.copy(node);
        }
        Optional<Counter> alone = Counter.of(node)
                .filter(counter -> counter.isConstant() && counter.others().isEmpty());
        long trips = alone.map(Counter::constantRounds).orElse(node.loop().trips());
        if (alone.isPresent() && trips == 0) {
            throw new Refusal(
                    node.origin, "this loop's counter overflows before it ends, if it ever does", "Check its test");
        }
        Map<Node, Node> nexts = copyRound(node, this::rangeOf);
        return builder.close(copyOf(node.operand(0)), nexts, copyOf(node.loop().again()), trips);
    }
}
