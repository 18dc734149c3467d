package org.juggle.compiler.passes;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.juggle.compiler.graph.Graph;
import org.juggle.compiler.graph.Node;
import org.juggle.compiler.graph.Op;

/** The nodes that some outputs and effects need. */
public final class Liveness {
    private final Set<Node> live = new HashSet<>();
    private final Map<Node, Node> nexts = new HashMap<>();

    public Liveness(Graph graph, List<Node> outputs) {
        graph.allNodes().filter(node -> node.op == Op.LOOP).map(Node::loop).forEach(loop -> {
            for (int at = 0; at < loop.variables().size(); at++) {
                nexts.put(loop.variables().get(at), loop.nexts().get(at));
            }
        });
        graph.allNodes().filter(Liveness::hasEffects).forEach(this::add);
        outputs.forEach(this::add);
    }

    public Liveness(Graph graph) {
        this(graph, graph.outputs);
    }

    private static boolean hasEffects(Node node) {
        return node.op == Op.LOOP
                ? node.loop().body().stream().anyMatch(Liveness::hasEffects)
                : node.op.keepsItsPlace();
    }

    public void add(Node root) {
        Deque<Node> due = new ArrayDeque<>(List.of(root));
        while (!due.isEmpty()) {
            Node node = due.pop();
            if (live.add(node)) {
                due.addAll(node.operands);
                if (node.op == Op.VARIABLE) {
                    due.add(requireNonNull(nexts.get(node)));
                } else if (node.op == Op.LOOP) {
                    due.add(node.loop().again());
                } else if (node.op == Op.RESULT && node.operand(0).op == Op.LOOP) {
                    due.add(variableOf(node));
                }
            }
        }
    }

    /** Of a loop's result. */
    public static Node variableOf(Node result) {
        return result.operand(0).loop().variables().get((int) result.value);
    }

    /** The variables of a loop that are needed after it. */
    public Set<Node> resultsOf(Node loop) {
        return live.stream()
                .filter(node -> node.op == Op.RESULT && node.operand(0) == loop)
                .map(Liveness::variableOf)
                .collect(Collectors.toSet());
    }

    public boolean has(Node node) {
        return live.contains(node);
    }

    /** How often each node is an operand or an output, or is needed by its loop. */
    public Map<Node, Integer> uses(Graph graph) {
        Map<Node, Integer> uses = new HashMap<>();
        Consumer<Node> count = used -> uses.merge(used, 1, Integer::sum);
        graph.outputs.forEach(count);
        for (Node node : live) {
            node.operands.forEach(count);
            if (node.op == Op.VARIABLE || node.op == Op.LOOP) {
                count.accept(node.op == Op.LOOP ? node.loop().again() : requireNonNull(nexts.get(node)));
            }
        }
        return uses;
    }
}
