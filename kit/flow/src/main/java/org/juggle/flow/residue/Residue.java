package org.juggle.flow.residue;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.juggle.flow.residue.Netlist.Node;

/**
 * Simulates a reset from a state in which every register and every memory that can be written is unknown, whatever its
 * initial value. Yosys's own simulator will not do, as it takes an unknown select or write enable for 0.
 */
public final class Residue {
    private final List<Node> state;
    private final List<Node> logic = new ArrayList<>();
    private final Value[] values;

    private Residue(List<Node> nodes) {
        values = new Value[nodes.size()];
        state = nodes.stream()
                .filter(node -> node.next != null && !isTable(node))
                .toList();
        BitSet needed = new BitSet();
        state.forEach(node -> needed.set(requireNonNull(node.next).index));
        for (int at = needed.length() - 1; at >= 0; at = needed.previousSetBit(at - 1)) {
            Node node = nodes.get(at);
            node.operands.forEach(operand -> needed.set(operand.index));
            switch (node.operator) {
                case "const" -> values[at] = constant(node);
                case "state" -> values[at] = isTable(node) ? table(node) : anything(node);
                default -> logic.add(node);
            }
        }
        Collections.reverse(logic);
        state.forEach(node -> values[node.index] = anything(node));
    }

    /**
     * The names of what is still unknown after {@code resetn} has been low for so many cycles, with the other inputs at
     * 0, as an isolated bridge holds them.
     *
     * @param btor the lines of a design with one clock
     * @throws IllegalArgumentException if those cannot be read
     */
    public static List<String> after(int cycles, Stream<String> btor) {
        try {
            return new Residue(new Netlist(btor).nodes).after(cycles);
        } catch (ClassCastException | IndexOutOfBoundsException | ArithmeticException e) {
            throw new IllegalArgumentException("the sorts in Yosys's netlist do not match", e);
        }
    }

    private List<String> after(int cycles) {
        // A core that has had a session has run. Its wipe may count on that.
        step(false);
        for (int cycle = 0; cycle < cycles && unknown().findAny().isPresent(); cycle++) {
            if (!step(true)) {
                break;
            }
        }
        return unknown()
                .map(node -> node.name.isEmpty() ? "a register without a name" : node.name)
                .map(name -> name.replaceAll("\\[[\\d:]+]", ""))
                .distinct()
                .sorted()
                .toList();
    }

    private Stream<Node> unknown() {
        return state.stream().filter(node -> !values[node.index].isKnown());
    }

    /** Returns whether anything changed. */
    private boolean step(boolean isInReset) {
        for (Node node : logic) {
            values[node.index] = node.operator.equals("input") ? input(node, isInReset) : evaluate(node);
        }
        List<Value> after = state.stream()
                .map(node -> values[requireNonNull(node.next).index])
                .toList();
        boolean changed = false;
        for (int at = 0; at < after.size(); at++) {
            changed = changed || !after.get(at).equals(values[state.get(at).index]);
            values[state.get(at).index] = after.get(at);
        }
        return changed;
    }

    /** Yosys also makes an input of each undefined constant. */
    private static Value input(Node node, boolean isInReset) {
        if (node.isPort && node.name.equals("resetn")) {
            return Bits.of(!isInReset);
        }
        return node.isPort && isInReset && !node.name.equals("clk")
                ? Bits.of(node.sort.width(), BigInteger.ZERO)
                : anything(node);
    }

    private Value evaluate(Node node) {
        int width = node.sort.width();
        return switch (node.operator) {
            case "ite" ->
                bits(node, 0).isKnown()
                        ? value(node, bits(node, 0).ones().signum() != 0 ? 1 : 2)
                        : value(node, 1).either(value(node, 2));
            case "read" -> ((Memory) value(node, 0)).read(bits(node, 1));
            case "write" -> ((Memory) value(node, 0)).written(bits(node, 1), bits(node, 2));
            case "slice" -> bits(node, 0).slice(Integer.parseInt(node.literals.get(1)), width, false);
            default ->
                node.operands.size() == 1
                        ? Operators.apply(node.operator, width, bits(node, 0))
                        : Operators.apply(node.operator, width, bits(node, 0), bits(node, 1));
        };
    }

    private Value value(Node node, int operand) {
        return values[node.operands.get(operand).index];
    }

    private Bits bits(Node node, int operand) {
        return (Bits) value(node, operand);
    }

    private static boolean isTable(Node node) {
        return node.sort.depth() > 0 && node.equals(node.next);
    }

    /** A table's content is one word for all addresses, or a chain of writes. */
    private static Value table(Node table) {
        Node content = table.initial;
        Bits rest =
                content != null && content.sort.depth() == 0 ? constant(content) : Bits.anything(table.sort.width());
        List<Bits> words = new ArrayList<>(Collections.nCopies(table.sort.depth(), rest));
        for (; content != null && content.operator.equals("write"); content = content.operands.get(0)) {
            words.set(constant(content.operands.get(1)).ones().intValue(), constant(content.operands.get(2)));
        }
        return new Memory(words);
    }

    private static Bits constant(Node node) {
        return node.operator.equals("const")
                ? Bits.of(node.sort.width(), new BigInteger(node.literals.get(0), 2))
                : Bits.anything(node.sort.width());
    }

    private static Value anything(Node node) {
        Bits word = Bits.anything(node.sort.width());
        return node.sort.depth() == 0 ? word : new Memory(Collections.nCopies(node.sort.depth(), word));
    }
}
