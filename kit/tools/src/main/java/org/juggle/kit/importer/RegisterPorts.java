package org.juggle.kit.importer;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.juggle.flow.hdl.Design;
import org.juggle.flow.hdl.Port;

/** Shares the socket's register window among a core's slaves and the wrapper's own registers. */
final class RegisterPorts {
    /** Of each slave, as {@code socket_register_mux} takes them. */
    static final int ANSWER_BITS = 41;

    private static final int MOST_SLAVES = 3;
    private static final int SHARED_ADDRESS_BITS = 14;

    private static final Map<Bus.Kind, String> PROTOCOLS = Map.of(
            Bus.Kind.REGISTERS,
            "AXI",
            Bus.Kind.PLAIN_REGISTERS,
            "plain",
            Bus.Kind.WISHBONE,
            "Wishbone",
            Bus.Kind.APB,
            "APB");

    private final WrapperText wiring;
    private final Design design;
    private final Directions directions;
    private final List<Bus> slaves = new ArrayList<>();

    /** The first that it can connect lies at address 0. */
    RegisterPorts(List<Bus> candidates, Design design, Directions directions, WrapperText wiring, ServiceDraft draft) {
        this.design = design;
        this.directions = directions;
        this.wiring = wiring;
        for (Bus bus : candidates) {
            if (bus.widthOf("wdata", "rdata") > Integer.SIZE) {
                draft.unconnected(bus.label() + ", as its registers have more than 32 bits", "Build the core with 32");
            } else if (slaves.size() == MOST_SLAVES) {
                draft.unconnected(
                        bus.label() + ", as it is a fourth register port",
                        "In HLS, give its arguments another's bundle");
            } else {
                slaves.add(bus);
            }
        }
        wiring.declare("wire", Math.max(2, slaves.size() + 1), "chosen");
        wiring.declare("wire", ANSWER_BITS * (slaves.size() + 1), "answers");
        for (Bus bus : slaves) {
            draft.found(String.format("%s, %s registers at 0x%X", bus.label(), PROTOCOLS.get(bus.kind()), baseOf(bus)));
            bus.optional("address")
                    .filter(directions::isOpen)
                    .ifPresent(port -> draft.guessed(port.name()
                            + (countsWords(bus) ? " counts words, so its address N is at 4 * N" : " counts bytes")
                            + ". If not, give --port " + port.name() + (countsWords(bus) ? "=bytes" : "=words")));
            connect(bus, slaves.indexOf(bus));
        }
    }

    List<Bus> slaves() {
        return slaves;
    }

    int baseOf(Bus slave) {
        return slaves.indexOf(slave) << SHARED_ADDRESS_BITS;
    }

    /** Where its part of the window ends. */
    int endOf(Bus slave) {
        return slaves.size() == 1 ? OwnRegisters.BASE : baseOf(slave) + (1 << SHARED_ADDRESS_BITS);
    }

    /** Taking bytes for words only spreads the registers out, and the other mistake would hide some. */
    boolean countsWords(Bus slave) {
        Port address = slave.signals().get("address");
        if (address == null || !directions.isOpen(address)) {
            return address != null && directions.says(address.name(), "words");
        }
        String name = Pattern.quote(address.name());
        if (slave.kind() == Bus.Kind.PLAIN_REGISTERS
                || topHas(":\\s*2\\s*]\\s*" + name + "\\b|\\b" + name + "\\s*:\\s*in\\b[^;]*downto\\s+2\\b")) {
            return true;
        } else if (slave.kind() == Bus.Kind.APB) {
            return slave.widthOf("wdata", "rdata") < Integer.SIZE && !dropsLowBits(name);
        }
        return !dropsLowBits(name)
                && (address.width() < Integer.SIZE || slave.widthOf("wdata", "rdata") < Integer.SIZE);
    }

    private boolean dropsLowBits(String name) {
        return topHas(
                "\\b" + name + "\\s*(?:[\\[(][^\\])]*(?:[^-+]:|downto)\\s*2\\s*[\\])]|\\[\\s*2\\s*\\+:|>>\\s*2\\b)");
    }

    private boolean topHas(String pattern) {
        return Pattern.compile(pattern, Pattern.CASE_INSENSITIVE)
                .matcher(design.topFile().code())
                .find();
    }

    private void connect(Bus bus, int index) {
        String chosen = "chosen[" + index + "]";
        String address = slaves.size() == 1 ? "s_axi_awaddr" : "s_axi_awaddr[" + (SHARED_ADDRESS_BITS - 1) + ":0]";
        String answer = "assign answers[" + ANSWER_BITS * index + "+:" + ANSWER_BITS + "] = ";
        wiring.comment("The registers of " + bus.label() + ". The socket's two addresses are always the same.");
        wiring.line(String.format(
                "assign %s = %ss_axi_awaddr < 17'h%X;",
                chosen, index == 0 ? "" : String.format("s_axi_awaddr >= 16'h%X && ", baseOf(bus)), endOf(bus)));
        if (bus.kind() != Bus.Kind.REGISTERS) {
            String name = "slave" + index;
            wiring.declare("wire", ANSWER_BITS, name);
            if (bus.kind() == Bus.Kind.PLAIN_REGISTERS) {
                connectPlain(bus, chosen, name);
            } else {
                connectWaiting(bus, chosen, name);
            }
            wiring.driveIfThere(bus, "address", address + (countsWords(bus) ? " >> 2" : ""));
            wiring.driveIfThere(bus, "wdata", "s_axi_wdata");
            wiring.line(answer + name + ";");
            return;
        }
        Stream.of("awaddr", "araddr").forEach(signal -> wiring.driveIfThere(bus, signal, address));
        Stream.of("awvalid", "wvalid", "arvalid")
                .forEach(signal -> wiring.driveIfThere(bus, signal, "s_axi_" + signal + " && " + chosen));
        Stream.of("wdata", "wstrb", "bready", "rready")
                .forEach(signal -> wiring.driveIfThere(bus, signal, "s_axi_" + signal));
        // A full AXI4 slave gets bursts of one word.
        Stream.of("awsize", "arsize").forEach(signal -> wiring.driveIfThere(bus, signal, "2"));
        Stream.of("awburst", "arburst", "wlast").forEach(signal -> wiring.driveIfThere(bus, signal, "1"));
        wiring.line(Stream.of("awready", "wready", "bresp", "bvalid", "arready", "rdata", "rresp", "rvalid")
                .map(signal -> signal.equals("rdata")
                        ? "32'd0 | " + wiring.pin(bus, signal, "1'b0")
                        : wiring.pin(bus, signal, signal.endsWith("resp") ? "2'd0" : "1'b0"))
                .collect(joining(",\n    ", answer + "{\n    ", "\n};")));
    }

    private void connectPlain(Bus bus, String chosen, String name) {
        wiring.instance(
                "socket_plain_registers",
                name + "_bus",
                ".writing(s_axi_awvalid && s_axi_wvalid && " + chosen + ")",
                ".reading(s_axi_arvalid && " + chosen + ")",
                ".select(" + wiring.pin(bus, "select", "") + ")",
                ".write(" + wiring.pin(bus, "write", "") + ")",
                ".read_data(" + wiring.pin(bus, "rdata", "") + ")",
                ".answer(" + name + ")");
    }

    private void connectWaiting(Bus bus, String chosen, String name) {
        String select = name + "_select";
        String begun = name + "_has_begun";
        boolean isApb = bus.kind() == Bus.Kind.APB;
        String finishes = isApb ? begun + " && " + wiring.pin(bus, "pready", "1'b1") : wiring.pin(bus, "ack", "");
        String fails = isApb
                ? finishes + " && " + wiring.pin(bus, "pslverr", "1'b0")
                : wiring.pin(bus, "err", "1'b0") + " || " + wiring.pin(bus, "rty", "1'b0");
        wiring.declare("wire", 1, select, begun);
        wiring.instance(
                "socket_waiting_registers",
                name + "_bus",
                ".writing(s_axi_awvalid && s_axi_wvalid && " + chosen + ")",
                ".reading(s_axi_arvalid && " + chosen + ")",
                ".select(" + select + ")",
                ".has_begun(" + begun + ")",
                ".stalls(" + wiring.pin(bus, "stall", "1'b0") + ")",
                ".finishes(" + finishes + ")",
                ".fails(" + fails + ")",
                ".read_data(32'd0 | " + wiring.pin(bus, "rdata", "1'b0") + ")",
                ".answer(" + name + ")");
        Stream.of("psel", "cyc").forEach(signal -> wiring.driveIfThere(bus, signal, select));
        Stream.of("pwrite", "we").forEach(signal -> wiring.driveIfThere(bus, signal, "s_axi_awvalid"));
        wiring.driveIfThere(bus, "penable", begun);
        wiring.driveIfThere(bus, "pstrb", "s_axi_awvalid ? 4'hF : 4'h0");
        wiring.driveIfThere(bus, "sel", "4'hF");
        // A pipelined slave, which is one that can stall, takes each cycle of the strobe for a new access.
        wiring.driveIfThere(bus, "stb", select + (bus.optional("stall").isPresent() ? " && !" + begun : ""));
    }

    void finish(OwnRegisters own) {
        own.finish(slaves.size());
        wiring.line("assign chosen[" + slaves.size() + "] = "
                + (slaves.isEmpty()
                        ? "1'b1;"
                        : String.format("s_axi_awaddr >= 16'h%X;", endOf(slaves.get(slaves.size() - 1)))));
        wiring.line("""
                socket_register_mux #(.SLAVES(%s)) window (
                    .chosen(chosen), .answers(answers),
                    .answer({s_axi_awready, s_axi_wready, s_axi_bresp, s_axi_bvalid,
                             s_axi_arready, s_axi_rdata, s_axi_rresp, s_axi_rvalid})
                );""".formatted(slaves.size() + 1));
    }
}
