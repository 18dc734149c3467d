package org.juggle.compiler.graph;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One operation, and the value that it gives. */
public final class Node implements Serializable {
    private static final long serialVersionUID = 1L;

    /** What a node computes. Two pure nodes of equal forms are one. */
    public record Form(
            Op op,
            int bits,
            long value,
            List<Node> operands,
            @Nullable Object detail) implements Serializable {}

    /** Its place among the nodes of its graph. */
    public final int id;

    public final Op op;
    /** Where its result wraps. */
    public final int bits;

    public final long value;
    public final List<Node> operands;
    /** A loop, a table, an offload, or the type of an array's elements. */
    public final @Nullable Object detail;
    /** The loops that it is in. A pure node is in none whose rounds would all give it the same value. */
    public final int depth;

    public final Range range;
    public final Origin origin;
    /** Java's name for it, or empty. */
    private String name = "";

    public Node(int id, Form form, int depth, Range range, Origin origin) {
        this.id = id;
        this.op = form.op;
        this.bits = form.bits;
        this.value = form.value;
        this.operands = form.operands;
        this.detail = form.detail;
        this.depth = depth;
        this.range = range;
        this.origin = origin;
    }

    public Form form() {
        return new Form(op, bits, value, operands, detail);
    }

    public Node operand(int index) {
        return operands.get(index);
    }

    public boolean isConstant() {
        return op == Op.CONSTANT;
    }

    public boolean is(long constant) {
        return isConstant() && value == constant;
    }

    public boolean isCondition() {
        return range.isWithin(Range.BOOLEAN);
    }

    /** Whether it is this operation with a constant on the right. */
    public boolean isWithConstant(Op operation) {
        return op == operation && operand(1).isConstant();
    }

    public Loop loop() {
        return (Loop) requireNonNull(detail);
    }

    public Table table() {
        return (Table) requireNonNull(detail);
    }

    public Element element() {
        return (Element) requireNonNull(detail);
    }

    public String name() {
        return name;
    }

    /** The first name stays. */
    public Node named(String javaName) {
        name = name.isEmpty() && !isConstant() ? javaName : name;
        return this;
    }

    @Override
    public String toString() {
        return id + "=" + op + bits
                + operands.stream().map(operand -> operand.id).toList() + value;
    }
}
