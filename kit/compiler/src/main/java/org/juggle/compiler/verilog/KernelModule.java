package org.juggle.compiler.verilog;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.juggle.compiler.driver.KernelModel;
import org.juggle.compiler.driver.Registers;
import org.juggle.compiler.graph.Kernel;
import org.juggle.compiler.graph.Node;
import org.juggle.compiler.graph.Origin;
import org.juggle.compiler.graph.Range;
import org.juggle.compiler.schedule.Schedule;
import org.juggle.compiler.schedule.Size;

/**
 * A kernel as a module: its body, between the streams and the registers.
 *
 * @param modules the text of each module that it needs, by name
 * @param largestLine where most of its logic comes from
 */
public record KernelModule(String name, Map<String, String> modules, Size size, Origin largestLine) {
    @SuppressWarnings("InlineFormatString") // it reads better as a whole
    private static final String TEMPLATE = """
            `default_nettype none

            // Compiled from %s, at %s. %s
            // A value's wires are as wide as its widest use, and not every use needs all of them.
            /* verilator lint_off UNUSEDSIGNAL */
            module %s (
            `include "kernel_ports.vh"
            );
                wire [%d:0] item, result;
                wire item_valid, item_ready, item_last, result_valid, result_ready, result_last;
            %sendmodule
            /* verilator lint_on UNUSEDSIGNAL */
            """;

    public static KernelModule of(String name, Schedule schedule, Origin origin) {
        Kernel kernel = schedule.kernel();
        Tables tables = new Tables(name);
        Netlist netlist = new Netlist(schedule.widths(), tables);
        Body body = schedule.isPipelined() ? new PipelinedBody(schedule, netlist) : new SerialBody(schedule, netlist);
        int bits = Byte.SIZE * kernel.itemBytes() * kernel.lanes();
        writeInputs(kernel, netlist, bits);
        body.write();
        writeResults(kernel, netlist, body, bits);
        writeState(kernel, netlist, body);
        body.finish();
        Map<String, String> modules = new LinkedHashMap<>(tables.modules());
        String manner = schedule.isPipelined() ? "Lanes: " + kernel.lanes() + "." : "It takes one item at a time.";
        modules.put(
                name,
                String.format(
                        Locale.ROOT,
                        TEMPLATE,
                        Netlist.plain(origin.method()),
                        Netlist.plain(origin.toString()),
                        manner,
                        name,
                        bits - 1,
                        netlist.text()));
        return new KernelModule(name, modules, netlist.size(), netlist.largestLine());
    }

    private static String addressOf(int first, int word) {
        return "write && write_addr == " + Netlist.literal(Short.SIZE, first + (long) word * Integer.BYTES);
    }

    private static void writeInputs(Kernel kernel, Netlist netlist, int bits) {
        netlist.line("stream_resizer #(.FROM(64), .TO(%d)) items (", bits);
        netlist.line("    .clk(clk), .resetn(resetn), .s_data(s_data), .s_last(s_last), .s_valid(s_valid),");
        netlist.line(
                "    .s_ready(s_ready), .m_data(item), .m_last(item_last), .m_valid(item_valid), .m_ready(item_ready)");
        netlist.line(");");
        netlist.count(kernel.result().isEmpty() ? 0 : bits / 3, bits);
        List<Node> inputs = kernel.inputs();
        for (int at = 0; at < kernel.tables().size(); at++) {
            writeLoader(netlist, netlist.nameOf(inputs.get(at)), kernel.tables().get(at), at);
        }
        List<Registers.Slice> slices = Registers.of(kernel).settings();
        for (int at = 0; at < slices.size(); at++) {
            Node setting = inputs.get(kernel.firstSetting() + at);
            if (netlist.widths.of(setting) > 0) {
                writeRegister(netlist, setting, slices.get(at), Registers.SETTINGS, null);
            }
        }
        for (int at = 0; at < inputs.size() - kernel.firstField(); at++) {
            Node field = inputs.get(kernel.firstField() + at);
            if (netlist.widths.of(field) > 0) {
                netlist.define(
                        field,
                        "item[" + Byte.SIZE * KernelModel.offsetOf(kernel, kernel.item(), at) + "+:"
                                + netlist.widths.of(field) + "]");
            }
        }
    }

    private static void writeLoader(Netlist netlist, String name, Kernel.LoadedTable table, int number) {
        int width = table.element().range.width();
        int addressBits = Range.bitsOf(table.capacity() - 1L);
        netlist.declareWire(name + "_write", 1);
        netlist.declareWire(name + "_at", addressBits);
        netlist.declareWire(name + "_entry", width);
        netlist.count(width + 3 * addressBits, width + 2 * addressBits);
        netlist.line("table_loader #(.WIDTH(%d), .ADDRESS_BITS(%d)) %s_loader (", width, addressBits, name);
        netlist.line(
                "    .clk(clk), .resetn(resetn), .push(%s), .word(write_data),", addressOf(Registers.TABLES, number));
        netlist.line("    .write(%s_write), .write_at(%1$s_at), .write_entry(%1$s_entry)", name);
        netlist.line(");");
    }

    private static void writeRegister(
            Netlist netlist, Node input, Registers.Slice slice, int first, Body.@Nullable Update update) {
        String name = netlist.nameOf(input);
        int width = netlist.widths.of(input);
        netlist.declareRegister(name, width);
        netlist.count(2 + (update == null ? 0 : width * 4 / 3), width);
        netlist.line("always @(posedge clk)");
        netlist.line("    if (!resetn) %s <= 0;", name);
        if (update != null) {
            netlist.line("    else if (%s) %s <= %s;", update.when(), name, update.value());
        }
        for (int low = 0; low < width; low += Integer.SIZE) {
            int count = Math.min(Integer.SIZE, width - low);
            netlist.line(
                    "    else if (%s) %s[%d+:%d] <= write_data[%d+:%4$d];",
                    addressOf(first, (slice.from() + low) / Integer.SIZE),
                    name,
                    low,
                    count,
                    slice.from() % Integer.SIZE);
        }
    }

    private static void writeResults(Kernel kernel, Netlist netlist, Body body, int bits) {
        netlist.line("assign ends     = result_valid && result_ready && result_last;");
        netlist.line("assign gives_up = result_valid && %s;", netlist.bits(kernel.givesUp(), body::atTheEnd, 0, 1));
        NavigableMap<Integer, Part> fields = new TreeMap<>();
        for (int at = 0; at < kernel.results().size(); at++) {
            int width = KernelModel.typeOf(kernel.result(), at).range.width();
            fields.put(
                    Byte.SIZE * KernelModel.offsetOf(kernel, kernel.result(), at),
                    new Part(width, netlist.bits(kernel.results().get(at), body::atTheEnd, 0, width)));
        }
        netlist.line("assign result = %s;", joined(fields, bits));
        if (fields.isEmpty()) {
            netlist.line("assign {m_data, m_last, m_valid, result_ready} = 67'h1;");
            return;
        }
        netlist.line("stream_resizer #(.FROM(%d), .TO(64)) results (", bits);
        netlist.line("    .clk(clk), .resetn(resetn), .s_data(result), .s_last(result_last), .s_valid(result_valid),");
        netlist.line(
                "    .s_ready(result_ready), .m_data(m_data), .m_last(m_last), .m_valid(m_valid), .m_ready(m_ready)");
        netlist.line(");");
    }

    private static void writeState(Kernel kernel, Netlist netlist, Body body) {
        List<Registers.Slice> slices = Registers.of(kernel).state();
        NavigableMap<Integer, Part> parts = new TreeMap<>();
        List<Node> state = kernel.stateNow();
        for (int at = 0; at < slices.size(); at++) {
            Node part = state.get(at);
            writeRegister(
                    netlist,
                    part,
                    slices.get(at),
                    Registers.STATE,
                    body.updateOf(part, kernel.nextState().get(at)));
            parts.put(slices.get(at).from(), new Part(slices.get(at).width(), netlist.nameOf(part)));
        }
        int words = Registers.wordsOf(slices);
        int addressBits = Range.bitsOf(Math.max(0, words - 1L));
        netlist.line(
                "wire %s state = %s;",
                Netlist.vector(Integer.SIZE << addressBits), joined(parts, Integer.SIZE << addressBits));
        netlist.line(
                "assign read_data = %s;",
                addressBits == 0 ? "state" : "state[{read_addr[" + (addressBits + 1) + ":2], 5'd0}+:32]");
    }

    private record Part(int width, String wires) {}

    /** Of parts by their lowest bits, with zeros between them. */
    private static String joined(NavigableMap<Integer, Part> parts, int width) {
        List<String> pieces = new ArrayList<>();
        int above = width;
        for (Map.Entry<Integer, Part> part : parts.descendingMap().entrySet()) {
            int gap = above - part.getKey() - part.getValue().width;
            pieces.add((gap == 0 ? "" : gap + "'h0, ") + part.getValue().wires);
            above = part.getKey();
        }
        return pieces.isEmpty() ? width + "'h0" : "{\n        " + String.join(",\n        ", pieces) + "\n    }";
    }
}
