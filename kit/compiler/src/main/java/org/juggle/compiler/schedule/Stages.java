package org.juggle.compiler.schedule;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import org.juggle.compiler.graph.Node;
import org.juggle.compiler.graph.Op;

/**
 * A stretch without loops, cut into cycles. Each operation goes into the first stage that has time for it. A part of
 * the state is read as late as it must be for the next item, {@code interval} cycles behind, to find it written.
 */
public final class Stages {
    /** The nodes, each after its operands. */
    public final List<Node> nodes;

    private final Widths widths;
    private final int period;
    private final int entry;
    private final ToIntFunction<Node> arrivals;
    private final Map<Node, Integer> stages = new HashMap<>();
    private final Map<Node, Integer> ends = new HashMap<>();
    /** By gate, what goes into the LUT that ends with it. */
    private final Map<Node, Set<Node>> lutInputs = new HashMap<>();

    private int interval = 1;
    private @Nullable Node tightest;

    /** {@code arrivals} says when in a cycle a value is there that no operation of this stretch computes. */
    Stages(List<Node> nodes, Widths widths, int period, ToIntFunction<Node> arrivals) {
        this(nodes, widths, period, arrivals, Costs.REGISTER);
    }

    /** In its first stage, what comes from before is there only at {@code entry}. */
    Stages(List<Node> nodes, Widths widths, int period, ToIntFunction<Node> arrivals, int entry) {
        this.entry = entry;
        this.nodes = nodes;
        this.widths = widths;
        this.period = period;
        this.arrivals = arrivals;
        place(Map.of());
    }

    private void place(Map<Node, Integer> reads) {
        for (Node node : nodes) {
            if (!node.op.isArithmetic() && node.op != Op.READ) {
                stages.put(node, reads.getOrDefault(node, 0));
                ends.put(node, arrivals.applyAsInt(node));
                continue;
            }
            int stage = node.operands.stream().mapToInt(this::stageOf).max().orElse(0);
            if (endOf(node, stage) > period && endOf(node, stage + 1) < endOf(node, stage)) {
                stage++;
            }
            stages.put(node, stage);
            ends.put(node, endOf(node, stage));
            if (Costs.isGate(node)) {
                lutInputs.put(node, lutInputsOf(node, stage));
            }
        }
    }

    /** Gates share a LUT while it has inputs enough. If not all can, the latest operand's does. */
    private Set<Node> lutInputsOf(Node gate, int stage) {
        Set<Node> inputs = new HashSet<>(gate.operands);
        inputs.removeIf(Node::isConstant);
        List<Node> gates = inputs.stream()
                .filter(operand -> lutInputs.containsKey(operand) && stageOf(operand) == stage)
                .sorted(Comparator.<Node>comparingInt(ends::get).reversed().thenComparingInt(operand -> operand.id))
                .toList();
        for (Node operand : gates) {
            Set<Node> merged = new HashSet<>(inputs);
            merged.remove(operand);
            merged.addAll(requireNonNull(lutInputs.get(operand)));
            inputs = merged.size() <= Costs.LUT_INPUTS ? merged : inputs;
        }
        return inputs;
    }

    private int endOf(Node node, int stage) {
        int end = (stage == 0 ? entry : Costs.REGISTER) + Costs.delayOf(node, widths);
        for (Node operand : Costs.isGate(node) ? lutInputsOf(node, stage) : node.operands) {
            if (stages.containsKey(operand) && stageOf(operand) == stage) {
                end = Math.max(end, requireNonNull(ends.get(operand)) + Costs.delayAfter(operand, node, widths));
            } else if (stageOf(operand) == stage - 1) {
                end = Math.max(end, Costs.arrivalOf(operand, node) + Costs.delayOf(node, widths));
            }
        }
        return end;
    }

    /** Finds the shortest interval for this state, given each part's next value. Returns false beyond the longest. */
    boolean recur(Map<Node, Node> nexts, int longest) {
        for (interval = 1; interval <= longest; interval++) {
            Map<Node, Integer> reads = new HashMap<>();
            // A delay is handed on from one part to the next at most once, unless it goes round and never settles.
            for (int tries = 0; tries < 2 * nexts.size() + Integer.SIZE; tries++) {
                place(reads);
                List<Node> late = nexts.keySet().stream()
                        .filter(part -> writeOf(part, requireNonNull(nexts.get(part))) - stageOf(part) >= interval)
                        .toList();
                if (late.isEmpty()) {
                    return true;
                }
                late.forEach(part -> reads.put(part, writeOf(part, requireNonNull(nexts.get(part))) - interval + 1));
            }
            tightest = nexts.get(Collections.max(
                    reads.keySet(), Comparator.<Node>comparingInt(reads::get).thenComparingInt(part -> part.id)));
        }
        return false;
    }

    /** 0 for what comes from before. */
    public int stageOf(Node node) {
        return stages.getOrDefault(node, 0);
    }

    /** The stage at whose end a part of the state takes its next value, through a multiplexer. */
    public int writeOf(Node part, Node next) {
        return Math.max(stageOf(part), stageOf(next));
    }

    public boolean has(Node node) {
        return stages.containsKey(node);
    }

    public int depth() {
        return 1 + nodes.stream().mapToInt(this::stageOf).max().orElse(0);
    }

    /** The cycles from one item to the next. */
    public int interval() {
        return interval;
    }

    /** The next value of the state that keeps the interval from being shorter, or null if that is 1. */
    public @Nullable Node tightest() {
        return tightest;
    }
}
