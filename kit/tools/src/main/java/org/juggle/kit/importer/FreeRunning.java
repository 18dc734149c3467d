package org.juggle.kit.importer;

import java.util.List;
import java.util.Optional;
import org.juggle.flow.hdl.Port;

/** A streaming core from HLS without a start reads its arguments right after its reset, before a call has set them. */
record FreeRunning(List<Bus> buses, List<Port> ports, List<HlsMap> maps) {
    /** Returns the signal that is to reset the core once a call's arguments are in place, if it needs one. */
    Optional<String> restart(
            FreePorts free, ClockAndReset clocking, WrapperText wiring, ServiceDraft draft, OwnRegisters own) {
        boolean runsFree = ports.stream().anyMatch(port -> port.name().matches("ap_rst(_n)?"))
                && ports.stream().noneMatch(port -> port.name().equals("ap_start"))
                && maps.stream().noneMatch(HlsMap::hasControl)
                && buses.stream().anyMatch(bus -> bus.kind() == Bus.Kind.STREAM_IN);
        if (!runsFree || (maps.isEmpty() && free.all().stream().noneMatch(Port::isInput))) {
            return Optional.empty();
        } else if (!maps.isEmpty() && !clocking.resetsRegistersApart()) {
            draft.guessed(
                    "the core has no start, and reads its registers only when data comes. If it hangs, it has read "
                            + "them before they were set: in HLS, add #pragma HLS INTERFACE s_axilite port=return");
            return Optional.empty();
        }
        OwnRegisters.Added register = own.readable("restart", 1, "1'b0");
        wiring.declare("reg", 1, "restarting");
        wiring.line("always @(posedge clk) restarting <= resetn && " + register.isWritten() + ";");
        draft.annotate("@Start(register = " + register.constant() + ")");
        draft.found("no start, so each call resets the core once its arguments are in place");
        return Optional.of("restarting");
    }
}
