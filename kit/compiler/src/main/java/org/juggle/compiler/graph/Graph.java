package org.juggle.compiler.graph;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/** A computation: nodes in an order in which they can run, and those of them that are its outputs. */
public final class Graph implements Serializable {
    private static final long serialVersionUID = 1L;

    public final List<Node> body;
    public final List<Node> outputs;
    /** Above every node's id. */
    public final int size;

    public Graph(List<Node> body, List<Node> outputs, int size) {
        this.body = body;
        this.outputs = outputs;
        this.size = size;
    }

    /** Each after all that it refers to. */
    public Stream<Node> allNodes() {
        return flatten(body);
    }

    static Stream<Node> flatten(List<Node> nodes) {
        return nodes.stream()
                .flatMap(node ->
                        node.op == Op.LOOP ? Stream.concat(node.loop().allNodes(), Stream.of(node)) : Stream.of(node));
    }

    // Fields come after these nodes, or following a long chain of operands would overflow the stack.
    private Object writeReplace() {
        return new InOrder(List.of(allNodes().toList(), body, outputs), size);
    }

    private record InOrder(List<List<Node>> lists, int size) implements Serializable {
        private Object readResolve() {
            return new Graph(lists.get(1), lists.get(2), size);
        }
    }
}
