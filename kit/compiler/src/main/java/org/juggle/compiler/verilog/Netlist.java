package org.juggle.compiler.verilog;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.juggle.compiler.graph.Node;
import org.juggle.compiler.graph.Op;
import org.juggle.compiler.graph.Origin;
import org.juggle.compiler.schedule.Costs;
import org.juggle.compiler.schedule.Size;
import org.juggle.compiler.schedule.Widths;

/** The text of a kernel's module as it grows: its names, its logic, and an estimate of its size. */
final class Netlist {
    private static final int LONGEST_NAME = 24;
    /** A slot has so many for each. */
    private static final int LUTS_FOR_A_DSP = 250;

    final Widths widths;
    private final Tables tables;
    private final Map<Node, String> names = new HashMap<>();
    private final Map<Origin, Integer> lutsByLine = new LinkedHashMap<>();
    /** Whatever is used before it is assigned. */
    private final List<String> declarations = new ArrayList<>();

    private final List<String> lines = new ArrayList<>();
    private Size size = Size.NONE;

    Netlist(Widths widths, Tables tables) {
        this.widths = widths;
        this.tables = tables;
    }

    /** A name from a class file can hold anything. */
    static String plain(String text) {
        return text.replaceAll("[^\\w.:$-]", "_");
    }

    /** The number keeps it apart from keywords and from other values of the same Java variable. */
    String nameOf(Node node) {
        return names.computeIfAbsent(node, first -> {
            String name = node.name().replaceAll("[^A-Za-z0-9]+", "_").replaceAll("^[_0-9]+|_$", "");
            name = name.isEmpty() ? node.op.name().toLowerCase(Locale.ROOT) : name;
            return name.substring(0, Math.min(LONGEST_NAME, name.length())) + "_" + names.size();
        });
    }

    static String vector(int width) {
        return "[" + (width - 1) + ":0]";
    }

    static String literal(int width, long value) {
        return width + "'h" + Long.toHexString(value & Op.mask(width));
    }

    /** Some bits of a node, whose wires have the given name. Beyond those it is extended as its range says. */
    String bits(Node node, Function<Node, String> wires, int from, int count) {
        if (node.isConstant()) {
            return literal(count, node.value >> from);
        }
        String name = wires.apply(node);
        int width = widths.of(node);
        int own = Math.max(0, Math.min(count, width - from));
        String part = own == width ? name : name + "[" + (from + own - 1) + ":" + from + "]";
        String extension = node.range.isSigned()
                ? "{" + (count - own) + "{" + name + "[" + (width - 1) + "]}}"
                : (count - own) + "'h0";
        return own == count ? part : own == 0 ? extension : "{" + extension + ", " + part + "}";
    }

    void line(String format, Object... arguments) {
        lines.add(format.isEmpty() ? "" : "    " + String.format(Locale.ROOT, format, arguments));
    }

    void declareWire(String name, int width) {
        declarations.add("    wire " + vector(width) + " " + name + ";");
    }

    void declareRegister(String name, int width) {
        declarations.add("    reg  " + vector(width) + " " + name + ";");
    }

    void count(int luts, int flipFlops) {
        size = size.plus(new Size(luts, flipFlops, 0));
    }

    /** Gives a node its wires. */
    void define(Node node, String expression) {
        Origin origin = node.origin;
        line(
                "wire %s %s = %s;%s",
                vector(widths.of(node)),
                nameOf(node),
                expression,
                origin.equals(Origin.NOWHERE) ? "" : "  // at " + plain(origin.toString()));
    }

    /** Writes an operation, given the wires that carry its operands in its cycle. */
    void compute(Node node, Function<Node, String> wires) {
        Size own = Costs.sizeOf(node, widths);
        size = size.plus(own);
        lutsByLine.merge(node.origin, own.luts() + own.dsps() * LUTS_FOR_A_DSP, Integer::sum);
        IntFunction<String> operand = at -> bits(node.operand(at), wires, 0, widths.ofOperand(node, at));
        String name = nameOf(node);
        if (node.op == Op.LOOKUP) {
            declareWire(name, widths.of(node));
            line(
                    "%s %s_table (.index(%s), .entry(%s));",
                    tables.moduleFor(node.table(), widths.of(node)), name, operand.apply(0), name);
        } else if (node.op == Op.READ) {
            String table = nameOf(node.operand(0));
            declareWire(name + "_entry", node.element().range.width());
            line(
                    "table_ram #(.WIDTH(%d), .ADDRESS_BITS(%d)) %s_copy (",
                    node.element().range.width(), widths.ofOperand(node, 1), name);
            line("    .clk(clk), .write(%s_write), .write_at(%1$s_at), .write_entry(%1$s_entry),", table);
            line("    .index(%s), .entry(%s_entry)", operand.apply(1), name);
            line(");");
            define(node, name + "_entry" + vector(widths.of(node)));
        } else if (node.op == Op.ROTATE_LEFT) {
            line("wire %s %s_twice = {2{%s}} << %s;", vector(2 * node.bits), name, operand.apply(0), operand.apply(1));
            define(node, name + "_twice[" + (2 * node.bits - 1) + ":" + node.bits + "]");
        } else {
            define(node, expressionOf(node, wires, operand));
        }
    }

    private String expressionOf(Node node, Function<Node, String> wires, IntFunction<String> operand) {
        int width = widths.of(node);
        Node left = node.operand(0);
        boolean isFixed = node.operands.size() > 1 && node.operand(1).isConstant();
        int distance = isFixed ? (int) node.operand(1).value : 0;
        boolean isSigned = node.operands.stream().anyMatch(each -> each.range.isSigned());
        IntFunction<String> number = at -> isSigned ? "$signed(" + operand.apply(at) + ")" : operand.apply(at);
        return switch (node.op) {
            case WRAP -> operand.apply(0);
            case SELECT -> operand.apply(0) + " ? " + operand.apply(1) + " : " + operand.apply(2);
            case MUL -> number.apply(0) + " * " + number.apply(1);
            case LESS ->
                node.operand(1).is(0)
                        ? bits(left, wires, left.range.width() - 1, 1)
                        : number.apply(0) + " < " + number.apply(1);
            case SHL ->
                !isFixed
                        ? operand.apply(0) + " << " + operand.apply(1)
                        : distance >= width ? literal(width, 0) : "{" + operand.apply(0) + ", " + distance + "'h0}";
            case SHR, USHR ->
                isFixed
                        ? bits(left, wires, distance, width)
                        : (node.op == Op.SHR && isSigned ? number.apply(0) + " >>> " : operand.apply(0) + " >> ")
                                + operand.apply(1);
            default -> operand.apply(0) + " " + symbolOf(node.op) + " " + operand.apply(1);
        };
    }

    private static String symbolOf(Op op) {
        return switch (op) {
            case ADD -> "+";
            case SUB -> "-";
            case AND -> "&";
            case OR -> "|";
            case XOR -> "^";
            case EQUAL -> "==";
            default -> throw new IllegalArgumentException("the fabric has no " + op);
        };
    }

    Size size() {
        return size;
    }

    /** The line whose operations take the most room. */
    Origin largestLine() {
        Map<String, Integer> sums = new HashMap<>();
        lutsByLine.forEach((origin, luts) -> sums.merge(origin.toString(), luts, Integer::sum));
        return lutsByLine.keySet().stream()
                .max(Comparator.comparingInt(origin -> sums.getOrDefault(origin.toString(), 0)))
                .orElse(Origin.NOWHERE);
    }

    String text() {
        return String.join("\n", declarations) + "\n\n" + String.join("\n", lines) + "\n";
    }
}
