package org.juggle.compiler.passes;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.juggle.compiler.algebra.Builder;
import org.juggle.compiler.graph.Graph;
import org.juggle.compiler.graph.Node;
import org.juggle.compiler.graph.Op;
import org.juggle.compiler.graph.Range;

/** Copies the live nodes of a graph, which simplifies them once more. A pass overrides what it changes. */
public class Copier {
    protected final Builder builder;
    protected final Liveness live;
    private final Map<Node, Node> copies = new HashMap<>();

    protected Copier(Builder builder, Liveness live) {
        this.builder = builder;
        this.live = live;
    }

    protected Copier(Graph graph) {
        this(new Builder(), new Liveness(graph));
    }

    /** Without what is dead. */
    public static Graph clean(Graph graph) {
        return new Copier(graph).copy(graph);
    }

    protected final Graph copy(Graph graph) {
        // A kernel's inputs are all its own, used or not.
        graph.body.stream().filter(node -> node.op == Op.INPUT).forEach(live::add);
        copyAll(graph.body);
        return builder.finish(copiesOf(graph.outputs));
    }

    protected final void copyAll(List<Node> nodes) {
        for (Node node : nodes) {
            if (live.has(node)) {
                builder.at(node.origin);
                put(node, copy(node));
            }
        }
    }

    protected final void put(Node node, Node copy) {
        copies.put(node, copy.named(node.name()));
    }

    protected Node copyOf(Node node) {
        return requireNonNull(copies.get(node));
    }

    protected final List<Node> copiesOf(List<Node> nodes) {
        return nodes.stream().map(this::copyOf).toList();
    }

    protected Node copy(Node node) {
        if (node.op == Op.LOOP) {
            Map<Node, Node> nexts = copyRound(node, variable -> variable.range);
            return builder.close(
                    copyOf(node.operand(0)),
                    nexts,
                    copyOf(node.loop().again()),
                    node.loop().trips());
        } else if (node.op == Op.RESULT && node.operand(0).op == Op.LOOP) {
            return builder.result(copyOf(node.operand(0)), copyOf(Liveness.variableOf(node)));
        }
        return builder.like(node, copiesOf(node.operands));
    }

    /** Opens a loop and copies a round into it. Returns the next values, with which the caller closes it. */
    protected final Map<Node, Node> copyRound(Node node, Function<Node, Range> ranges) {
        builder.open();
        List<Node> variables =
                node.loop().variables().stream().filter(live::has).toList();
        variables.forEach(
                variable -> put(variable, builder.variable(copyOf(variable.operand(0)), ranges.apply(variable))));
        copyAll(node.loop().body());
        builder.at(node.origin);
        Map<Node, Node> nexts = new HashMap<>();
        variables.forEach(
                variable -> nexts.put(copyOf(variable), copyOf(node.loop().nextOf(variable))));
        return nexts;
    }
}
