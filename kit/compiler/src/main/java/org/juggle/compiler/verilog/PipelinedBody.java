package org.juggle.compiler.verilog;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.juggle.compiler.graph.Loop;
import org.juggle.compiler.graph.Node;
import org.juggle.compiler.graph.Op;
import org.juggle.compiler.graph.Range;
import org.juggle.compiler.schedule.Costs;
import org.juggle.compiler.schedule.Schedule;
import org.juggle.compiler.schedule.Section;
import org.juggle.compiler.schedule.Stages;

/**
 * Lets items follow each other through the stages. Each section moves as a whole, and waits only when the next cannot
 * take its oldest item. A loop is a ring: an item goes round with all that it needs later, and others enter the gaps.
 */
final class PipelinedBody extends Body {
    /** From so many registers in a row, synthesis makes a shift register of LUTs, whose output is slow. */
    private static final int SHIFT_REGISTER = 3;

    private static final int SHIFT_REGISTER_DEPTH = 32;

    private final List<Stretch> stretches = new ArrayList<>();
    /** The settings, and what is only wired from them. They need no registers. */
    private final Set<Node> steady = new HashSet<>();

    /** A section, and the registers that carry values through it. */
    private final class Stretch {
        final Stages stages;
        final @Nullable Node loop;
        final int index = stretches.size();
        final String name = "section" + index;
        /** By value, the stages that use it. */
        final Map<Node, NavigableSet<Integer>> taps = new LinkedHashMap<>();

        final Set<Node> passengers = new LinkedHashSet<>();

        Stretch(Section section) {
            loop = section instanceof Section.Repeated repeated ? repeated.node() : null;
            stages = ((Section.Straight)
                            (section instanceof Section.Repeated ring
                                    ? ring.body().get(0)
                                    : section))
                    .stages();
        }

        String wiresOf(Node node, int stage) {
            if (steady.contains(node) || (stages.has(node) && stages.stageOf(node) == stage)) {
                return netlist.nameOf(node);
            } else if (stage == 0 && loop == null) {
                return before(node);
            }
            if (stage == 0 && passengers.add(node)) {
                before(node);
                wiresOf(node, stages.depth());
            } else if (stage != 0
                    && taps.computeIfAbsent(node, first -> new TreeSet<>()).add(stage)) {
                wiresOf(node, stages.stageOf(node));
            }
            return netlist.nameOf(node) + "_" + (index == 0 ? "" : "in" + index + "_") + "at" + stage;
        }

        String before(Node node) {
            Stretch previous = stretches.get(index - 1);
            return previous.wiresOf(node, previous.stages.depth());
        }
    }

    PipelinedBody(Schedule schedule, Netlist netlist) {
        super(schedule, netlist);
        schedule.sections().forEach(section -> stretches.add(new Stretch(section)));
        for (Node node : kernel.graph().body) {
            boolean isWired = node.op.isArithmetic()
                    && Costs.isWiring(node)
                    && node.operands.stream().allMatch(each -> each.isConstant() || steady.contains(each));
            if (isWired || (node.op == Op.INPUT && node.value < kernel.firstState())) {
                steady.add(node);
            }
        }
    }

    @Override
    void write() {
        String valid = "item_valid";
        String last = "item_last";
        for (Stretch stretch : stretches) {
            netlist.line("");
            netlist.line(
                    stretch.loop == null
                            ? "// A pipeline."
                            : "// The loop at " + Netlist.plain(stretch.loop.origin.toString()) + ".");
            writeControl(stretch, valid, last);
            int stage = -1;
            for (Node node : inOrder(stretch.stages)) {
                int own = stretch.stages.stageOf(node);
                if (own != stage) {
                    stage = own;
                    netlist.line("// Stage %d.", stage);
                }
                write(node, stretch.name + "_stays", operand -> stretch.wiresOf(operand, own), stretch::before);
            }
            if (stretch.loop != null) {
                writeRing(stretch, stretch.loop.loop());
            }
            valid = stretch.name + "_leaves";
            last = stretch.name + "_last[" + stretch.stages.depth() + "]";
        }
        netlist.line("");
        netlist.line("assign item_ready   = section0_ready;");
        netlist.line("assign result_valid = %s;", valid);
        netlist.line("assign result_last  = %s;", last);
    }

    /** Bit {@code n} of its vectors is about the item in stage {@code n}. */
    private void writeControl(Stretch stretch, String valid, String last) {
        String name = stretch.name;
        int depth = stretch.stages.depth();
        Stream.of("_ready", "_advance", "_leaves").forEach(wire -> netlist.declareWire(name + wire, 1));
        Stream.of("_valids", "_lasts").forEach(register -> netlist.declareRegister(name + register, depth));
        netlist.count(4, 2 * depth);
        String isOpen;
        if (stretch.loop != null) {
            netlist.declareWire(name + "_stays", 1);
            isOpen = "!" + name + "_stays";
            netlist.line("wire %s %s_valid = {%2$s_valids, %2$s_stays || %s};", Netlist.vector(depth + 1), name, valid);
            netlist.line(
                    "wire %s %s_last = {%2$s_lasts, %2$s_stays ? %2$s_lasts[%d] : %s};",
                    Netlist.vector(depth + 1), name, depth - 1, last);
        } else {
            int behind = Math.min(depth, stretch.stages.interval() - 1);
            isOpen = behind == 0 ? "1'b1" : name + "_valids" + Netlist.vector(behind) + " == 0";
            netlist.line("wire %s %s_valid = {%2$s_valids, %s && %s};", Netlist.vector(depth + 1), name, valid, isOpen);
            netlist.line("wire %s %s_last = {%2$s_lasts, %s};", Netlist.vector(depth + 1), name, last);
            netlist.line("assign %s_leaves = %1$s_valids[%d];", name, depth - 1);
        }
        String isTaken = stretch.index == stretches.size() - 1
                ? "result_ready"
                : stretches.get(stretch.index + 1).name + "_ready";
        netlist.line("assign %s_advance = !%1$s_leaves || %s;", name, isTaken);
        netlist.line("assign %s_ready = %1$s_advance && %s;", name, isOpen);
        netlist.line("always @(posedge clk)");
        netlist.line("    if (!resetn) {%s_valids, %1$s_lasts} <= 0;", name);
        netlist.line(
                "    else if (%s_advance) {%1$s_valids, %1$s_lasts} <= {%1$s_valid%s, %1$s_last%2$s};",
                name, Netlist.vector(depth));
    }

    /** Items of an open loop end in any order, so each draws a ticket and leaves in its turn. */
    private void writeRing(Stretch stretch, Loop loop) {
        String name = stretch.name;
        int depth = stretch.stages.depth();
        Function<Node, String> wires = node -> stretch.wiresOf(node, depth - 1);
        Map<String, String> values = keep(loop, wires);
        netlist.declareRegister(name + "_again", 1);
        values.put(
                name + "_again",
                netlist.bits(loop.again(), wires, 0, 1) + (loop.trips() == 0 ? " && !out_of_time" : ""));
        String isItsTurn = "";
        if (loop.trips() == 0) {
            int bits = Range.bitsOf(depth);
            String oldest = name + "_tickets[" + (bits * depth - 1) + ":" + bits * (depth - 1) + "]";
            netlist.declareRegister(name + "_tickets", bits * depth);
            Stream.of("_drawn", "_turn").forEach(register -> netlist.declareRegister(name + register, bits));
            netlist.count(4 * bits, bits * (depth + 2));
            String ticket = "(" + name + "_stays ? " + oldest + " : " + name + "_drawn)";
            values.put(
                    name + "_tickets",
                    depth == 1
                            ? ticket
                            : "{" + name + "_tickets" + Netlist.vector(bits * (depth - 1)) + ", " + ticket + "}");
            values.put(
                    name + "_drawn",
                    name + "_valid[0] && !" + name + "_stays ? " + name + "_drawn + 1'b1 : " + name + "_drawn");
            values.put(name + "_turn", name + "_leaves ? " + name + "_turn + 1'b1 : " + name + "_turn");
            isItsTurn = " && " + oldest + " == " + name + "_turn";
        }
        netlist.line("assign %s_leaves = %1$s_valids[%d] && !%1$s_again%s;", name, depth - 1, isItsTurn);
        netlist.line("assign %s_stays = %1$s_valids[%d] && !%1$s_leaves;", name, depth - 1);
        netlist.line("always @(posedge clk)");
        netlist.line("    if (!resetn) begin");
        values.keySet().forEach(register -> netlist.line("        %s <= 0;", register));
        netlist.line("    end else if (%s_advance) begin", name);
        values.forEach((register, value) -> netlist.line("        %s <= %s;", register, value));
        netlist.line("    end");
    }

    @Override
    String atTheEnd(Node node) {
        Stretch last = stretches.get(stretches.size() - 1);
        return last.wiresOf(node, last.stages.depth());
    }

    @Override
    Update updateOf(Node part, Node next) {
        Stretch home = stretches.stream()
                .filter(stretch -> stretch.stages.has(part))
                .findFirst()
                .orElseThrow();
        int stage = home.stages.writeOf(part, next);
        return new Update(
                home.name + "_advance && " + home.name + "_valid[" + stage + "]",
                netlist.bits(next, node -> home.wiresOf(node, stage), 0, widths.of(part)));
    }

    @Override
    void finish() {
        for (Stretch stretch : stretches) {
            netlist.line("");
            for (Node node : stretch.passengers) {
                netlist.declareWire(stretch.wiresOf(node, 0), widths.of(node));
                netlist.count(widths.changingOf(node), 0);
                netlist.line(
                        "assign %s = %s_stays ? %s : %s;",
                        stretch.wiresOf(node, 0),
                        stretch.name,
                        stretch.wiresOf(node, stretch.stages.depth()),
                        stretch.before(node));
            }
            netlist.line("always @(posedge clk) begin");
            List<String> ends = new ArrayList<>();
            netlist.line("    if (%s_advance) begin", stretch.name);
            stretch.taps.forEach((node, stages) -> carry(stretch, node, stages, ends));
            netlist.line("    end");
            // A reset keeps the last register of a long row a flip-flop.
            ends.forEach(register -> netlist.line("    if (!resetn) %s <= 0;", register));
            netlist.line("end");
        }
    }

    private void carry(Stretch stretch, Node node, Set<Integer> stages, List<String> ends) {
        int width = widths.of(node);
        int from = stretch.stages.stageOf(node);
        for (int stage : stages) {
            String source = stretch.wiresOf(node, from);
            String register = stretch.wiresOf(node, stage);
            int between = stage - from - 1;
            netlist.declareRegister(register, width);
            boolean isInLuts = between >= SHIFT_REGISTER;
            int changing = widths.changingOf(node);
            netlist.count(
                    isInLuts ? changing * (1 + (between - 1) / SHIFT_REGISTER_DEPTH) : 0,
                    changing * (isInLuts ? 1 : between + 1));
            if (between == 0) {
                netlist.line("        %s <= %s;", register, source);
            } else {
                netlist.declareRegister(register + "_way", between * width);
                netlist.line("        {%s, %1$s_way} <= {%1$s_way, %s};", register, source);
            }
            if (between + 1 >= SHIFT_REGISTER) {
                ends.add(register);
            }
            from = stage;
        }
    }
}
