package org.juggle.compiler.passes;

import static java.util.Objects.requireNonNull;

import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.juggle.compiler.graph.Graph;
import org.juggle.compiler.graph.Kernel;
import org.juggle.compiler.graph.Node;
import org.juggle.compiler.graph.Op;
import org.juggle.compiler.graph.Range;

/**
 * Lets an item go round an open loop once more without changing. Items that share a loop end in any order, and each
 * must wait for those before it.
 */
public final class Holding extends Copier {
    private final Set<Node> kept = new HashSet<>();

    private Holding(Graph graph) {
        super(graph);
        graph.allNodes()
                .filter(node -> node.op == Op.RESULT && live.has(node))
                .map(Liveness::variableOf)
                .forEach(kept::add);
    }

    public static Kernel of(Kernel kernel) {
        return kernel.with(new Holding(kernel.graph()).copy(kernel.graph()), kernel.lanes());
    }

    @Override
    protected Node copy(Node node) {
        if (node.op != Op.LOOP || node.loop().trips() != 0) {
            return super.copy(node);
        }
        // The last value is kept too, and may lie beyond those of the rounds.
        Map<Node, Node> nexts = copyRound(
                node,
                variable -> kept.contains(variable)
                        ? variable.range.union(node.loop().nextOf(variable).range)
                        : variable.range);
        Node isRunning = builder.variable(builder.constant(1), Range.BOOLEAN).named("running");
        for (Node variable : node.loop().variables().stream()
                .filter(kept::contains)
                .map(this::copyOf)
                .toList()) {
            nexts.compute(
                    variable,
                    (now, next) ->
                            builder.select(isRunning, requireNonNull(next), now).named(now.name()));
        }
        Node again = builder.and(isRunning, copyOf(node.loop().again()));
        nexts.put(isRunning, again);
        return builder.close(builder.constant(1), nexts, again, 0);
    }
}
