package org.juggle.compiler.algebra;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.juggle.compiler.graph.Element;
import org.juggle.compiler.graph.Graph;
import org.juggle.compiler.graph.Loop;
import org.juggle.compiler.graph.Node;
import org.juggle.compiler.graph.Op;
import org.juggle.compiler.graph.Origin;
import org.juggle.compiler.graph.Range;

/** Puts nodes into a graph: each pure one once, and outside every loop that it does not depend on. */
public class GraphWriter {
    private record Scope(List<Node> variables, List<Node> body) {}

    private final List<Scope> scopes = new ArrayList<>();
    private final Map<Node.Form, Node> pure = new HashMap<>();
    private Origin origin = Origin.NOWHERE;
    private int size;
    private int accesses;

    GraphWriter() {
        open();
    }

    /** Where the nodes that follow come from. */
    public final void at(Origin source) {
        origin = source;
    }

    public final Origin origin() {
        return origin;
    }

    /** The nodes made so far. */
    public final int size() {
        return size;
    }

    /** The loads and stores made so far. */
    public final int accesses() {
        return accesses;
    }

    /** The loops that are open. */
    public final int depth() {
        return scopes.size() - 1;
    }

    public final Node constant(long value) {
        return pure(new Node.Form(Op.CONSTANT, Long.SIZE, value, List.of(), null), Range.of(value, value));
    }

    public final Node input(int number, Range range) {
        return pure(new Node.Form(Op.INPUT, Long.SIZE, number, List.of(), null), range);
    }

    final Node pure(Node.Form form, Range range) {
        return pure.computeIfAbsent(
                form,
                first -> add(
                        form,
                        form.operands().stream()
                                .mapToInt(operand -> operand.depth)
                                .max()
                                .orElse(0),
                        range));
    }

    /** An operation that keeps its place, in the innermost open loop. */
    public final Node effect(Op op, @Nullable Object detail, List<Node> operands) {
        return effect(op, detail, operands, depth());
    }

    final Node effect(Op op, @Nullable Object detail, List<Node> operands, int depth) {
        accesses += op == Op.LOAD || op == Op.STORE ? 1 : 0;
        Range range = op == Op.LOAD ? ((Element) requireNonNull(detail)).range : Range.LONG;
        return add(new Node.Form(op, Long.SIZE, 0, List.copyOf(operands), detail), depth, range);
    }

    private Node add(Node.Form form, int depth, Range range) {
        Node node = new Node(size++, form, depth, range, origin);
        (form.op() == Op.VARIABLE ? scopes.get(depth).variables : scopes.get(depth).body).add(node);
        return node;
    }

    /** Begins a loop. */
    public final void open() {
        scopes.add(new Scope(new ArrayList<>(), new ArrayList<>()));
    }

    /** Of the innermost open loop. The range must hold for all its rounds. */
    public final Node variable(Node first, Range range) {
        return add(new Node.Form(Op.VARIABLE, Long.SIZE, 0, List.of(first), null), depth(), range);
    }

    /** Drops the innermost open loop. */
    public final void discard() {
        scopes.remove(depth());
    }

    /** Ends the innermost open loop, given the next value of each of its variables. */
    public final Node close(Node isEntered, Map<Node, Node> nexts, Node again, long trips) {
        Scope scope = scopes.remove(depth());
        List<Node> inOrder = scope.variables.stream()
                .map(variable -> requireNonNull(nexts.get(variable)))
                .toList();
        return effect(Op.LOOP, new Loop(scope.variables, scope.body, inOrder, again, trips), List.of(isEntered));
    }

    /** What a closed loop has left in one of its variables. */
    public final Node result(Node loop, Node variable) {
        int index = loop.loop().variables().indexOf(variable);
        Range range = variable.operand(0).range.union(loop.loop().nexts().get(index).range);
        return result(loop, index, range).named(variable.name());
    }

    public final Node result(Node producer, int index, Range range) {
        return pure(new Node.Form(Op.RESULT, Long.SIZE, index, List.of(producer), null), range);
    }

    public final Graph finish(List<Node> outputs) {
        return new Graph(scopes.get(0).body, List.copyOf(outputs), size);
    }
}
