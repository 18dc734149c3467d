package org.juggle.compiler.bytecode;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import org.juggle.compiler.algebra.Builder;
import org.juggle.compiler.graph.Node;

/** All that a running method has at one instruction, and the condition under which it gets there. */
final class State {
    Conditions.Condition reached;
    Value[] locals;
    List<Value> stack;
    /** The lists are never changed, so states share them. */
    final Map<Allocation, List<Value>> heap;

    State(Conditions.Condition reached, Value[] locals, List<Value> stack, Map<Allocation, List<Value>> heap) {
        this.reached = reached;
        this.locals = locals;
        this.stack = stack;
        this.heap = heap;
    }

    State copy(Conditions.Condition condition) {
        return new State(condition, locals.clone(), new ArrayList<>(stack), new LinkedHashMap<>(heap));
    }

    void push(Value value) {
        stack.add(value);
    }

    Value pop() {
        return stack.remove(stack.size() - 1);
    }

    List<Value> cellsOf(Allocation allocation) {
        return heap.getOrDefault(allocation, allocation.initial);
    }

    void set(Allocation allocation, int cell, Value value) {
        List<Value> cells = new ArrayList<>(cellsOf(allocation));
        cells.set(cell, value);
        heap.put(allocation, cells);
    }

    void replaceAll(UnaryOperator<Value> change) {
        Arrays.setAll(locals, slot -> change.apply(locals[slot]));
        stack.replaceAll(change);
        heap.replaceAll((allocation, cells) -> cells.stream().map(change).toList());
    }

    /** Takes in another way to the same instruction. */
    State merge(State other, Conditions conditions, Builder builder) {
        Conditions.Condition either = conditions.or(reached, other.reached);
        Node isThis = conditions.toNode(conditions.within(reached, either));
        BinaryOperator<Value> select = (own, others) -> select(builder, isThis, own, others);
        Arrays.setAll(locals, slot -> select.apply(locals[slot], other.locals[slot]));
        stack = zip(stack, other.stack, select);
        // What only one side has made, only that side refers to.
        other.heap.forEach(
                (allocation, cells) -> heap.putIfAbsent(allocation, allocation.isField() ? allocation.initial : cells));
        heap.replaceAll((allocation, cells) -> {
            List<Value> others = other.heap.getOrDefault(allocation, allocation.isField() ? allocation.initial : cells);
            return cells.equals(others) ? cells : zip(cells, others, select);
        });
        reached = either;
        return this;
    }

    private static List<Value> zip(List<Value> left, List<Value> right, BinaryOperator<Value> join) {
        List<Value> joined = new ArrayList<>(left.size());
        for (int at = 0; at < left.size(); at++) {
            joined.add(join.apply(left.get(at), right.get(at)));
        }
        return joined;
    }

    static Value select(Builder builder, Node condition, Value then, Value otherwise) {
        if (condition.isConstant() || then.equals(otherwise)) {
            return condition.is(0) ? otherwise : then;
        } else if (then instanceof Value.Scalar left && otherwise instanceof Value.Scalar right) {
            return left.isLong() == right.isLong()
                    ? new Value.Scalar(
                            builder.select(condition, left.node(), right.node())
                                    .named(left.node().name()),
                            left.isLong())
                    : Value.UNSET;
        } else if (then instanceof Value.Unusable || otherwise instanceof Value.Unusable) {
            return then instanceof Value.Unusable ? then : otherwise;
        }
        return then instanceof Value.Scalar || otherwise instanceof Value.Scalar
                ? Value.UNSET
                : new Value.Choice(condition, then, otherwise);
    }
}
