package org.juggle.flow.residue;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A design in BTOR2, as Yosys writes it: a line for each node, after those of its operands. */
final class Netlist {
    /** A word, or {@code depth} of them. */
    record Sort(int width, int depth) {}

    /** An input, a constant, a register, a memory or an operation. */
    static final class Node {
        final int index;
        final String operator;
        final Sort sort;
        final List<Node> operands = new ArrayList<>();
        /** A constant's digits, or a slice's last and first bit. */
        final List<String> literals = new ArrayList<>();

        String name = "";
        boolean isPort;

        @Nullable
        Node initial;

        @Nullable
        Node next;

        private Node(int index, String operator, Sort sort) {
            this.index = index;
            this.operator = operator;
            this.sort = sort;
        }
    }

    private static final int MOST_ADDRESS_BITS = 22;

    final List<Node> nodes = new ArrayList<>();

    private final Map<String, Sort> sorts = new HashMap<>();
    private final Map<String, Node> byId = new HashMap<>();

    /** Throws {@link IllegalArgumentException} for a line that it does not understand. */
    Netlist(Stream<String> lines) {
        lines.map(line -> line.replaceFirst(";.*", "").strip())
                .filter(line -> !line.isEmpty())
                .forEach(line -> {
                    try {
                        take(List.of(line.split(" +", -1)));
                    } catch (IndexOutOfBoundsException | IllegalArgumentException e) {
                        throw new IllegalArgumentException("Yosys's netlist has the line " + line, e);
                    }
                });
        // A register that Yosys has made, as for an asynchronous reset, goes by the name of what it drives.
        for (int at = nodes.size() - 1; at >= 0; at--) {
            Node user = nodes.get(at);
            user.operands.stream().filter(node -> node.name.isEmpty()).forEach(node -> node.name = user.name);
        }
    }

    private void take(List<String> words) {
        switch (words.get(1)) {
            case "sort" -> sorts.put(words.get(0), sortOf(words));
            case "init" -> find(byId, words.get(3)).initial = find(byId, words.get(4));
            case "next" -> find(byId, words.get(3)).next = find(byId, words.get(4));
            case "output" -> nameIfNameless(find(byId, words.get(2)), words, 3);
            case "input", "state" -> add(words, 0, 0);
            case "const" -> add(words, 0, 1);
            case "not", "neg", "redor", "redand", "redxor" -> add(words, 1, 0);
            case "uext", "sext" -> add(words, 1, 1);
            case "slice" -> add(words, 1, 2);
            case "ite", "write" -> add(words, 3, 0);
            default -> add(words, 2, 0);
        }
    }

    private Sort sortOf(List<String> words) {
        if (words.get(2).equals("bitvec")) {
            return new Sort(Integer.parseUnsignedInt(words.get(3)), 0);
        }
        int addressBits = find(sorts, words.get(3)).width;
        if (addressBits > MOST_ADDRESS_BITS) {
            throw new IllegalArgumentException("no region has such a memory");
        }
        return new Sort(find(sorts, words.get(4)).width, 1 << addressBits);
    }

    private void add(List<String> words, int operands, int literals) {
        Node node = new Node(nodes.size(), words.get(1), find(sorts, words.get(2)));
        words.subList(3, 3 + operands).forEach(id -> node.operands.add(find(byId, id)));
        node.literals.addAll(words.subList(3 + operands, 3 + operands + literals));
        nameIfNameless(node, words, 3 + operands + literals);
        node.isPort = node.operator.equals("input") && !node.name.isEmpty();
        nodes.add(node);
        byId.put(words.get(0), node);
    }

    private static void nameIfNameless(Node node, List<String> words, int at) {
        if (node.name.isEmpty() && at < words.size() && !words.get(at).startsWith("$")) {
            node.name = words.get(at);
        }
    }

    private static <T> T find(Map<String, T> known, String id) {
        if (!known.containsKey(id)) {
            throw new IllegalArgumentException("nothing has the id " + id);
        }
        return requireNonNull(known.get(id));
    }
}
