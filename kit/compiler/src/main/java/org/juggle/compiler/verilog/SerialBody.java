package org.juggle.compiler.verilog;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.juggle.compiler.graph.Loop;
import org.juggle.compiler.graph.Node;
import org.juggle.compiler.graph.Op;
import org.juggle.compiler.schedule.Schedule;
import org.juggle.compiler.schedule.Section;
import org.juggle.compiler.schedule.Stages;

/**
 * Takes one item at a time. A token goes through the stages, and the item, the state and each loop's variables stand
 * still meanwhile. So a value needs only one register, which takes it in every cycle.
 */
final class SerialBody extends Body {
    private final Map<Node, Stages> homes = new HashMap<>();
    private final Set<Node> held = new LinkedHashSet<>();
    private int stretches;

    SerialBody(Schedule schedule, Netlist netlist) {
        super(schedule, netlist);
    }

    @Override
    void write() {
        netlist.declareRegister("is_working", 1);
        netlist.declareRegister("is_waiting", 1);
        String end = write(schedule.sections(), "item_valid && !is_working", "") + "_passed[0]";
        netlist.line("");
        netlist.line("assign result_valid = %s || is_waiting;", end);
        netlist.line("assign result_last  = item_last;");
        netlist.line("assign item_ready   = result_valid && result_ready;");
        netlist.line("always @(posedge clk) begin");
        netlist.line("    is_working <= resetn && item_valid && !item_ready;");
        netlist.line("    is_waiting <= resetn && result_valid && !result_ready;");
        netlist.line("end");
    }

    /** Returns the last stretch's token. Its bit 1 is high in the last stage, and its bit 0 a cycle later. */
    private String write(List<Section> sections, String start, String stays) {
        String begins = start;
        String token = "";
        for (Section section : sections) {
            if (section instanceof Section.Straight straight) {
                token = write(straight.stages(), begins, stays);
                begins = token + "_passed[0]";
            } else {
                begins = write((Section.Repeated) section, begins);
            }
        }
        return token;
    }

    private String write(Stages stages, String begins, String stays) {
        String token = "token" + stretches++;
        int depth = stages.depth();
        netlist.line("");
        netlist.declareRegister(token + "_passed", depth);
        netlist.count(1, depth);
        netlist.line("wire %s %s = {%s, %2$s_passed};", Netlist.vector(depth + 1), token, begins);
        netlist.line("always @(posedge clk) %s_passed <= resetn ? %1$s[%d:1] : %2$d'h0;", token, depth);
        stages.nodes.forEach(node -> homes.put(node, stages));
        for (Node node : inOrder(stages)) {
            write(node, stays, operand -> wiresOf(operand, stages, stages.stageOf(node)), this::atTheEnd);
        }
        return token;
    }

    /** Returns what is high in the cycle after its last round. */
    private String write(Section.Repeated section, String begins) {
        Loop loop = section.node().loop();
        String name = netlist.nameOf(section.node());
        netlist.declareRegister(name + "_stays", 1);
        netlist.declareWire(name + "_round_ends", 1);
        netlist.line("");
        netlist.line("// The loop at %s.", Netlist.plain(section.node().origin.toString()));
        String token = write(
                section.body(), "(" + begins + ") || (" + name + "_round_ends && " + name + "_stays)", name + "_stays");
        Stages last = ((Section.Straight) section.body().get(section.body().size() - 1)).stages();
        Function<Node, String> wires = node -> wiresOf(node, last, last.depth() - 1);
        Map<String, String> values = keep(loop, wires);
        values.put(
                name + "_stays",
                netlist.bits(loop.again(), wires, 0, 1) + (loop.trips() == 0 ? " && !out_of_time" : ""));
        netlist.line("assign %s_round_ends = %s_passed[0];", name, token);
        netlist.line("always @(posedge clk)");
        netlist.line("    if (!resetn) begin");
        values.keySet().forEach(register -> netlist.line("        %s <= 0;", register));
        netlist.line("    end else if (%s[1]) begin", token);
        values.forEach((register, value) -> netlist.line("        %s <= %s;", register, value));
        netlist.line("    end");
        return name + "_round_ends && !" + name + "_stays";
    }

    private String wiresOf(Node node, Stages user, int stage) {
        return user.equals(homes.get(node)) && user.stageOf(node) == stage ? netlist.nameOf(node) : atTheEnd(node);
    }

    @Override
    String atTheEnd(Node node) {
        boolean isPicked = node.op == Op.INPUT && node.value >= kernel.firstField() && kernel.itemBytes() < Long.BYTES;
        if ((node.op == Op.INPUT && !isPicked) || node.op == Op.RESULT) {
            return netlist.nameOf(node);
        }
        held.add(node);
        return netlist.nameOf(node) + "_held";
    }

    @Override
    Update updateOf(Node part, Node next) {
        return new Update("item_ready", netlist.bits(next, this::atTheEnd, 0, widths.of(part)));
    }

    @Override
    void finish() {
        netlist.line("");
        for (Node node : held) {
            netlist.declareRegister(atTheEnd(node), widths.of(node));
            netlist.count(0, widths.changingOf(node));
            netlist.line("always @(posedge clk) %s_held <= %1$s;", netlist.nameOf(node));
        }
    }
}
