package org.juggle.compiler.passes;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.juggle.compiler.algebra.Builder;
import org.juggle.compiler.algebra.Progression;
import org.juggle.compiler.graph.Kernel;
import org.juggle.compiler.graph.Node;
import org.juggle.compiler.graph.Op;

/**
 * Turns a chain of sums, maxima, minima or one bitwise operation into a tree. What comes round from the last item or
 * round joins last, as only its way limits how often the next can begin.
 */
public final class Balancing extends Copier {
    private static final long COMES_ROUND = 1 << 20;

    /** An operation whose terms may be joined in any order. A maximum is {@code LESS}, and a minimum {@code SELECT}. */
    private record Chain(Op op, int bits, int depth) {}

    private record Term(Node copy, long lateness) {}

    /** The links of a chain, which its last one stands for. */
    private final Set<Node> links = new HashSet<>();
    /** By node, which of the values that come round go into it, and into which of their next values it goes. */
    private final Map<Node, BitSet> sources = new HashMap<>();

    private final Map<Node, BitSet> sinks = new HashMap<>();
    /** Of the copies: the operations on the longest way to each. */
    private final Map<Node, Long> heights = new HashMap<>();

    private Balancing(Kernel kernel) {
        super(kernel.graph());
        Map<Node, Integer> uses = live.uses(kernel.graph());
        List<Node> nodes = kernel.graph().allNodes().filter(live::has).toList();
        for (Node node : nodes) {
            Chain chain = chainOf(node);
            int ownUses = node.op != Op.SELECT ? 1 : uses.getOrDefault(node.operand(0), 0) == 1 ? 2 : 0;
            termsOf(node).stream()
                    .filter(term ->
                            chain != null && chain.equals(chainOf(term)) && uses.getOrDefault(term, 0) == ownUses)
                    .forEach(links::add);
        }
        traceRecurrences(kernel, nodes);
    }

    public static Kernel of(Kernel kernel) {
        return kernel.with(new Balancing(kernel).copy(kernel.graph()), kernel.lanes());
    }

    private void traceRecurrences(Kernel kernel, List<Node> nodes) {
        List<Node> recurring = new ArrayList<>(kernel.stateNow());
        List<Node> nexts = new ArrayList<>(kernel.nextState());
        for (Node loop : kernel.loops()) {
            loop.loop().variables().stream()
                    .filter(variable -> Progression.stepOf(variable, loop).isEmpty())
                    .forEach(variable -> {
                        recurring.add(variable);
                        nexts.add(loop.loop().nextOf(variable));
                    });
        }
        for (int at = 0; at < recurring.size(); at++) {
            setOf(sources, recurring.get(at)).set(at);
            setOf(sinks, nexts.get(at)).set(at);
        }
        for (int at = 0; at < nodes.size(); at++) {
            Node early = nodes.get(at);
            Node late = nodes.get(nodes.size() - 1 - at);
            early.operands.stream()
                    .filter(operand -> operand.depth == early.depth)
                    .forEach(operand -> setOf(sources, early).or(setOf(sources, operand)));
            late.operands.forEach(operand -> setOf(sinks, operand).or(setOf(sinks, late)));
        }
    }

    private static BitSet setOf(Map<Node, BitSet> sets, Node node) {
        return sets.computeIfAbsent(node, first -> new BitSet());
    }

    /** A mask, and joining bits that do not overlap, are only wires. */
    private static @Nullable Chain chainOf(Node node) {
        boolean isChained = switch (node.op) {
            case ADD, XOR -> true;
            case AND -> !node.operand(1).isConstant();
            case OR -> !Builder.areDisjoint(node.operand(0), node.operand(1));
            case SELECT ->
                node.operand(0).op == Op.LESS && node.operand(0).operands.containsAll(termsOf(node));
            default -> false;
        };
        boolean isMaximum = isChained
                && node.op == Op.SELECT
                && node.operand(1) == node.operand(0).operand(1);
        return isChained ? new Chain(isMaximum ? Op.LESS : node.op, node.bits, node.depth) : null;
    }

    private static List<Node> termsOf(Node node) {
        return node.operands.subList(node.op == Op.SELECT ? 1 : 0, node.operands.size());
    }

    private long heightOf(Node copy) {
        Long height = heights.get(copy);
        if (height == null) {
            Stream<Node> operands = copy.operands.stream().filter(operand -> operand.depth == copy.depth);
            height = copy.op.isArithmetic()
                    ? 1 + operands.mapToLong(this::heightOf).max().orElse(0)
                    : 0;
            heights.put(copy, height);
        }
        return height;
    }

    @Override
    protected Node copy(Node node) {
        Chain chain = chainOf(node);
        if (chain == null || links.contains(node) || termsOf(node).stream().noneMatch(links::contains)) {
            // A link's copy is dead, and the next pass drops it.
            return super.copy(node);
        }
        PriorityQueue<Term> terms = new PriorityQueue<>(Comparator.<Term>comparingInt(term -> term.copy.depth)
                .thenComparingLong(Term::lateness)
                .thenComparingInt(term -> term.copy.id));
        Deque<Node> due = new ArrayDeque<>(termsOf(node));
        while (!due.isEmpty()) {
            Node term = due.pop();
            BitSet own = setOf(sources, term);
            if (links.contains(term)) {
                due.addAll(termsOf(term));
            } else {
                long rounds = own.isEmpty() ? 0 : own.intersects(setOf(sinks, node)) ? 2 : 1;
                terms.add(new Term(copyOf(term), rounds * COMES_ROUND + heightOf(copyOf(term))));
            }
        }
        while (terms.size() > 1) {
            Term first = terms.remove();
            Term second = terms.remove();
            terms.add(new Term(join(chain, first.copy, second.copy), Math.max(first.lateness, second.lateness) + 1));
        }
        return terms.remove().copy;
    }

    private Node join(Chain chain, Node left, Node right) {
        return switch (chain.op) {
            case LESS -> builder.select(builder.of(Op.LESS, left, right), right, left);
            case SELECT -> builder.select(builder.of(Op.LESS, left, right), left, right);
            default -> builder.of(chain.op, chain.bits, left, right);
        };
    }
}
