package org.juggle.compiler.passes;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.juggle.compiler.algebra.Progression;
import org.juggle.compiler.graph.Graph;
import org.juggle.compiler.graph.Interpreter;
import org.juggle.compiler.graph.Kernel;
import org.juggle.compiler.graph.Loop;
import org.juggle.compiler.graph.Node;
import org.juggle.compiler.graph.Op;
import org.juggle.compiler.graph.Range;
import org.juggle.compiler.graph.Table;

/**
 * Shortens the rounds of a loop with a fixed count, where an item waits for each. What depends only on the counter
 * becomes a table, and what depends on no other variable is computed a round ahead.
 */
public final class Foresight extends Copier {
    private static final int MOST_ROUNDS = 256;

    private Foresight(Graph graph) {
        super(graph);
    }

    public static Kernel of(Kernel kernel) {
        return kernel.with(new Foresight(kernel.graph()).copy(kernel.graph()), kernel.lanes());
    }

    @Override
    protected Node copy(Node node) {
        boolean isFixed =
                node.op == Op.LOOP && node.loop().trips() > 1 && node.loop().trips() <= MOST_ROUNDS;
        return isFixed ? new Rounds(node).copy() : super.copy(node);
    }

    private final class Rounds {
        private final Node node;
        private final Loop loop;
        private final int trips;
        /** What the counter alone decides, in each round. */
        private final Map<Node, long[]> tables = new HashMap<>();
        /** With those, what no other variable goes into. */
        private final Set<Node> foreseen = new HashSet<>();

        Rounds(Node node) {
            this.node = node;
            this.loop = node.loop();
            this.trips = (int) loop.trips();
            for (Node variable : loop.variables()) {
                Node first = variable.operand(0);
                Progression.stepOf(variable, node).stream()
                        .filter(step -> first.isConstant())
                        .forEach(step -> tabulate(
                                variable, round -> Op.wrap(Progression.bitsOf(variable), first.value + round * step)));
            }
            for (Node inner : loop.body()) {
                if (inner.op.isArithmetic()
                        && inner.operands.stream()
                                .allMatch(operand -> operand.isConstant() || tables.containsKey(operand))) {
                    tabulate(
                            inner,
                            round -> Interpreter.compute(
                                    inner.form(),
                                    operand -> operand.isConstant()
                                            ? operand.value
                                            : requireNonNull(tables.get(operand))[(int) round]));
                } else if (!inner.op.keepsItsPlace()
                        && inner.operands.stream()
                                .allMatch(operand -> operand.depth <= node.depth || foreseen.contains(operand))) {
                    foreseen.add(inner);
                }
            }
        }

        private void tabulate(Node counted, LongUnaryOperator inRound) {
            tables.put(counted, LongStream.range(0, trips).map(inRound).toArray());
            foreseen.add(counted);
        }

        Node copy() {
            Map<Node, Node> inFirst = new HashMap<>();
            Map<Node, Node> inNext = new HashMap<>();
            Map<Node, Node> nexts = new HashMap<>();
            builder.open();
            Node round = builder.variable(builder.constant(0), Range.of(0, trips - 1L))
                    .named("round");
            nexts.put(round, builder.of(Op.ADD, round, 1));
            loop.variables().stream()
                    .filter(live::has)
                    .forEach(variable -> put(variable, builder.variable(copyOf(variable.operand(0)), variable.range)));
            for (Node inner : loop.body().stream().filter(live::has).toList()) {
                if (!foreseen.contains(inner)) {
                    copyAll(List.of(inner));
                    continue;
                }
                // The variables that nothing later needs are dropped by the next pass.
                Node first = foresee(inner, inFirst, values -> builder.constant(values[0]));
                Node next = foresee(inner, inNext, values -> builder.lookup(fromSecond(values), round));
                Node ahead = builder.variable(first, first.range.union(next.range));
                nexts.put(ahead, next);
                put(inner, ahead);
            }
            builder.at(node.origin);
            loop.variables().stream()
                    .filter(live::has)
                    .forEach(variable -> nexts.put(copyOf(variable), copyOf(loop.nextOf(variable))));
            return builder.close(
                    builder.constant(1), nexts, builder.not(builder.of(Op.EQUAL, round, trips - 1L)), trips);
        }

        private Table fromSecond(long[] values) {
            return new Table(IntStream.range(0, trips)
                    .mapToObj(round -> values[Math.min(round + 1, trips - 1)])
                    .toList());
        }

        private Node foresee(Node inner, Map<Node, Node> known, Function<long[], Node> counted) {
            Node made = inner.depth <= node.depth ? copyOf(inner) : known.get(inner);
            if (made == null) {
                long[] values = tables.get(inner);
                List<Node> operands = values != null
                        ? List.of()
                        : inner.operands.stream()
                                .map(operand -> foresee(operand, known, counted))
                                .toList();
                builder.at(inner.origin);
                made = (values != null ? counted.apply(values) : builder.like(inner, operands)).named(inner.name());
                known.put(inner, made);
            }
            return made;
        }
    }
}
