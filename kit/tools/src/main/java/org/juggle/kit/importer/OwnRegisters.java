package org.juggle.kit.importer;

import java.util.ArrayList;
import java.util.List;

/** The registers that a wrapper adds, for what the core has none of its own. They lie at the top of the window. */
final class OwnRegisters {
    static final int BASE = 0xF000;

    private static final int END = 0xFFF8;
    /** For the registers of streams and pointers. */
    private static final int KEPT_BYTES = 0x200;

    /** A register's constant in Java, and its name in the wrapper. */
    record Added(String constant, String signal) {
        String isWritten() {
            return "own_write && own_address == ADDR_" + constant;
        }
    }

    private final WrapperText wiring;
    private final ServiceDraft draft;
    private final List<String> resets = new ArrayList<>();
    private final List<String> writes = new ArrayList<>();
    private final List<String> reads = new ArrayList<>();
    private int next = BASE;

    OwnRegisters(WrapperText wiring, ServiceDraft draft) {
        this.wiring = wiring;
        this.draft = draft;
    }

    boolean hasRoomFor(int bits) {
        return next + ServiceDraft.wordsFor(bits) * Integer.BYTES <= END - KEPT_BYTES;
    }

    private String place(String name, int words) {
        next += words * Integer.BYTES;
        return draft.register(name, next - words * Integer.BYTES, words);
    }

    Added writable(String name, int bits) {
        int words = ServiceDraft.wordsFor(bits);
        String constant = place(name, words);
        String signal = "to_" + constant;
        wiring.declare("reg", words * Integer.SIZE, signal);
        resets.add(signal + " <= 0;");
        for (int word = 0; word < words; word++) {
            writes.add(address(constant, word) + signal + "[" + word * Integer.SIZE + "+:32] <= own_data;");
        }
        return new Added(constant, signal);
    }

    Added readable(String name, int bits, String value) {
        int words = ServiceDraft.wordsFor(bits);
        String constant = place(name, words);
        String signal = "from_" + constant;
        wiring.declare("wire", words * Integer.SIZE, signal);
        wiring.line("assign " + signal + " = " + value + ";");
        for (int word = 0; word < words; word++) {
            reads.add(address(constant, word) + "own_read = " + signal + "[" + word * Integer.SIZE + "+:32];");
        }
        return new Added(constant, signal);
    }

    private static String address(String constant, int word) {
        return "ADDR_" + constant + (word == 0 ? "" : " + " + word * Integer.BYTES) + ": ";
    }

    /** Writes them out, as the slave of this number. */
    void finish(int slave) {
        wiring.declare("wire", 1, "own_write");
        wiring.declare("wire", Short.SIZE, "own_address");
        wiring.declare("wire", Integer.SIZE, "own_data");
        wiring.declare("reg", Integer.SIZE, "own_read");
        wiring.comment("The wrapper's own registers, and the core's id.");
        if (!writes.isEmpty()) {
            wiring.line("always @(posedge clk)\n    if (!resetn) begin\n"
                    + String.join("\n", resets).indent(8)
                    + "    end else if (own_write)\n        case (own_address)\n"
                    + String.join("\n", writes).indent(12)
                    + "            default: ;\n        endcase");
        }
        wiring.line("always @*\n    case (s_axi_araddr)\n"
                + String.join("\n", reads).indent(8) + "        default: own_read = 0;\n    endcase");
        String chosen = " && chosen[" + slave + "])";
        String answer = "answers[" + RegisterPorts.ANSWER_BITS * slave + "+";
        wiring.instance(
                "axil_registers #(.ID(CORE_ID), .VERSION(CORE_VERSION))",
                "own",
                ".s_axi_awaddr(s_axi_awaddr)",
                ".s_axi_awvalid(s_axi_awvalid" + chosen,
                ".s_axi_wdata(s_axi_wdata)",
                ".s_axi_wvalid(s_axi_wvalid" + chosen,
                ".s_axi_bready(s_axi_bready)",
                ".s_axi_araddr(s_axi_araddr)",
                ".s_axi_arvalid(s_axi_arvalid" + chosen,
                ".s_axi_rready(s_axi_rready)",
                ".s_axi_awready(" + answer + "40])",
                ".s_axi_wready(" + answer + "39])",
                ".s_axi_bresp(" + answer + "37+:2])",
                ".s_axi_bvalid(" + answer + "36])",
                ".s_axi_arready(" + answer + "35])",
                ".s_axi_rdata(" + answer + "3+:32])",
                ".s_axi_rresp(" + answer + "1+:2])",
                ".s_axi_rvalid(" + answer + "0])",
                ".write(own_write)",
                ".write_addr(own_address)",
                ".write_data(own_data)",
                ".read_data(own_read)");
    }
}
