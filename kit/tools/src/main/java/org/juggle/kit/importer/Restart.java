package org.juggle.kit.importer;

import java.util.List;
import org.juggle.flow.hdl.Port;

/** Resets a core at the start of each call, once its arguments are in place. */
record Restart(WrapperText wiring, ServiceDraft draft, OwnRegisters own) {
    static final String SIGNAL = "restarting";

    /** A streaming core from HLS without a start reads its arguments right after its reset. */
    boolean suitsFreeRunning(List<Bus> buses, List<HlsMap> maps, FreePorts free, ClockAndReset clocking) {
        boolean runsFree = clocking.hasReset("ap_rst(_n)?")
                && free.all().stream().noneMatch(port -> port.name().equals("ap_start"))
                && maps.stream().noneMatch(HlsMap::hasControl)
                && buses.stream().anyMatch(bus -> bus.kind() == Bus.Kind.STREAM_IN);
        if (!runsFree || (maps.isEmpty() && free.all().stream().noneMatch(Port::isInput))) {
            return false;
        } else if (!maps.isEmpty() && !clocking.hasReset(ClockAndReset.OF_HLS_REGISTERS)) {
            draft.guessed("the core has no start, and reads its registers only when data comes. If it hangs, it has "
                    + "read them before they were set: in HLS, add #pragma HLS INTERFACE s_axilite port=return");
            return false;
        }
        draft.found("no start, so each call resets the core once its arguments are in place");
        return true;
    }

    void connect() {
        OwnRegisters.Added register = own.readable("restart", 1, "1'b0");
        wiring.declare("reg", 1, SIGNAL);
        wiring.line("always @(posedge clk) " + SIGNAL + " <= resetn && " + register.isWritten() + ";");
        draft.annotate("@Start(register = " + register.constant() + ")");
    }
}
