package org.juggle.compiler.verilog;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.juggle.compiler.graph.Kernel;
import org.juggle.compiler.graph.Loop;
import org.juggle.compiler.graph.Node;
import org.juggle.compiler.graph.Op;
import org.juggle.compiler.passes.Liveness;
import org.juggle.compiler.schedule.Schedule;
import org.juggle.compiler.schedule.Stages;
import org.juggle.compiler.schedule.Widths;

/**
 * The logic between a kernel's item and its result. It drives {@code item_ready}, {@code result_valid} and {@code
 * result_last}.
 */
abstract sealed class Body permits PipelinedBody, SerialBody {
    /** When a part of the state takes which value. */
    record Update(String when, String value) {}

    final Schedule schedule;
    final Kernel kernel;
    final Widths widths;
    final Netlist netlist;
    /** By variable, the bits of it that are needed after its loop. */
    private final Map<Node, Integer> resultWidths = new HashMap<>();

    Body(Schedule schedule, Netlist netlist) {
        this.schedule = schedule;
        this.kernel = schedule.kernel();
        this.widths = schedule.widths();
        this.netlist = netlist;
        kernel.graph()
                .allNodes()
                .filter(node -> node.op == Op.RESULT)
                .forEach(result -> resultWidths.put(Liveness.variableOf(result), widths.of(result)));
    }

    /** Writes all but the registers that carry values between stages. */
    abstract void write();

    /** The wires of a node while {@code result_valid} is high. */
    abstract String atTheEnd(Node node);

    abstract Update updateOf(Node part, Node next);

    /** Writes those registers, once all their users are known. */
    abstract void finish();

    /** The register in which a variable's next value waits for the next round, or for what follows the loop. */
    final String keptOf(Node variable) {
        return netlist.nameOf(variable) + "_kept";
    }

    /** Declares those, and returns the statements that fill them. */
    final Map<String, String> keep(Loop loop, Function<Node, String> wires) {
        Map<String, String> values = new LinkedHashMap<>();
        for (Node variable : loop.variables()) {
            int width = Math.max(widths.of(variable), resultWidths.getOrDefault(variable, 0));
            if (width > 0) {
                netlist.declareRegister(keptOf(variable), width);
                netlist.count(widths.of(variable), width);
                values.put(keptOf(variable), netlist.bits(loop.nextOf(variable), wires, 0, width));
            }
        }
        return values;
    }

    /** Writes a node of a straight stretch. Inputs are there already. */
    final void write(Node node, String stays, Function<Node, String> wires, Function<Node, String> beforeTheLoop) {
        String width = Netlist.vector(widths.of(node));
        if (node.op == Op.VARIABLE) {
            String first = netlist.bits(node.operand(0), beforeTheLoop, 0, widths.of(node));
            netlist.define(node, stays + " ? " + keptOf(node) + width + " : " + first);
        } else if (node.op == Op.RESULT) {
            netlist.define(node, keptOf(Liveness.variableOf(node)) + width);
        } else if (node.op != Op.INPUT) {
            netlist.compute(node, wires);
        }
    }

    /** By stage, and within that each after its operands. */
    static List<Node> inOrder(Stages stages) {
        return stages.nodes.stream()
                .sorted(Comparator.comparingInt(stages::stageOf))
                .toList();
    }
}
