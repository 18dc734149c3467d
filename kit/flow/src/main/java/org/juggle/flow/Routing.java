package org.juggle.flow;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.juggle.flow.hdl.Design;
import org.juggle.flow.hdl.DesignException;
import org.juggle.flow.hdl.Port;
import org.juggle.flow.hdl.Tool;
import org.juggle.flow.hdl.Verilated;

/**
 * Places and routes a design for a Lattice ECP5, as no open tool for Xilinx's parts can be installed. That shows what
 * wires and fan-out cost on some FPGA, and not what a Zynq reaches.
 */
final class Routing {
    private static final String TOP = "between_registers";
    private static final Pattern FREQUENCY = Pattern.compile("Max frequency for clock .*: ([\\d.]+) MHz");

    private Routing() {}

    /** The highest clock that would pass. The router's log stays in the design's work folder. */
    static double megahertzOf(Design design, Path nextpnr) throws IOException, DesignException, InterruptedException {
        Path work = design.root().resolve(design.work());
        List<Port> ports = Verilated.from(design, List.of(), design.work().resolve("model"))
                .ports();
        Files.writeString(work.resolve("top.v"), betweenRegisters(design, ports));
        List<String> script = new ArrayList<>(design.readingByYosys());
        script.add("read_verilog " + design.work().resolve("top.v"));
        // Flattened before synthesis, the tables of DES take more memory than there is.
        script.addAll(List.of("synth_ecp5 -abc9 -noflatten -top " + TOP, "flatten", "opt_clean"));
        script.add("write_json " + design.work().resolve("netlist.json"));
        Files.write(work.resolve("routing.ys"), script);
        Tool.run(design.root(), List.of("yosys", "-q", "-s", design.work() + "/routing.ys"));

        List<String> command = new ArrayList<>(List.of(nextpnr.toString()));
        command.addAll(List.of(("--45k --speed 8 --package CABGA554 --out-of-context --freq 100 --timing-allow-fail "
                        + "--seed 1 --json netlist.json --log routing.txt --quiet")
                .split(" ")));
        Tool.Outcome router = Tool.attemptWebAssembly(work, command);
        if (!router.succeeded()) {
            throw new DesignException(router.output());
        }
        return parse(Files.readString(work.resolve("routing.txt")));
    }

    /** The router times only paths from one register to another, and those through a port count too. */
    static String betweenRegisters(Design design, List<Port> ports) {
        StringJoiner declarations = new StringJoiner(", ", "module " + TOP + " (input clk, ", ");\n");
        StringBuilder registers = new StringBuilder();
        StringJoiner pins = new StringJoiner(", ", " timed (.clk(clk), ", ");\n");
        for (Port port : ports) {
            if (!port.name().equals("clk")) {
                declarations.add(port.declaration());
                pins.add(".%1$s(%1$s_%2$s)".formatted(port.name(), port.isInput() ? "q" : "d"));
                registers.append("wire [%2$d:0] %1$s_d; reg [%2$d:0] %1$s_q; always @(posedge clk) %1$s_q <= %1$s_d; "
                        .formatted(port.name(), port.width() - 1));
                registers.append(
                        port.isInput()
                                ? "assign %1$s_d = %1$s;\n".formatted(port.name())
                                : "assign %1$s = %1$s_q;\n".formatted(port.name()));
            }
        }
        StringJoiner parameters = new StringJoiner(", ", " #(", ")").setEmptyValue("");
        design.parameters().forEach((name, value) -> parameters.add("." + name + "(" + value + ")"));
        return declarations.toString() + registers + design.top() + parameters + pins + "endmodule\n";
    }

    /** The log also has an estimate from before routing. */
    static double parse(String log) throws DesignException {
        int routed = log.indexOf("Routing complete");
        return FREQUENCY
                .matcher(routed < 0 ? "" : log.substring(routed))
                .results()
                .map(found -> Double.valueOf(found.group(1)))
                .findFirst()
                .orElseThrow(() -> new DesignException("nextpnr reported no clock after routing"));
    }
}
