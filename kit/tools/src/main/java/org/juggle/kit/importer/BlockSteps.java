package org.juggle.kit.importer;

import java.util.List;
import org.juggle.flow.hdl.Port;

/**
 * Gives a core one item after another, each with a pulse of its start, and holds it until the core is done. A hash or
 * a cipher may have other pulses: one before any item, and one each for the first and the last item of a call.
 */
final class BlockSteps {
    private BlockSteps() {}

    static void connect(Port start, String done, FreePorts ports, WrapperText wiring) {
        List<Port> init = ports.takeBits(true, "", "init");
        List<Port> first = ports.takeBits(true, "", "first");
        List<Port> last = ports.takeBits(true, "", "last");
        String anew = "!resetn" + (ports.directions().hasSteps() ? " || " + Restart.SIGNAL : "");
        wiring.declare("reg", 1, "running", "preparing", "is_first");
        wiring.declare("wire", 1, "stepping", "stepped");
        wiring.line("assign {stepping, stepped} = {offered && !running && !preparing, running && " + done + "};");
        wiring.line("assign {taken, answered} = {2{stepped && !preparing}};");
        wiring.line("always @(posedge clk)\n    if (" + anew + ") {running, preparing, is_first} <= 3'b0"
                + (init.isEmpty() ? "0" : "1") + "1;\n    else {running, preparing, is_first} <= "
                + "{offered && !stepped, preparing && !stepped, is_first && !answered};");
        init.forEach(port -> wiring.drive(port, "offered && !running && preparing"));
        first.forEach(port -> wiring.drive(port, "stepping && is_first"));
        last.forEach(port -> wiring.drive(port, "stepping && in_last"));
        wiring.drive(
                start, "stepping" + (first.isEmpty() ? "" : " && !is_first") + (last.isEmpty() ? "" : " && !in_last"));
    }
}
