package org.juggle.kit.importer;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.juggle.flow.hdl.Design;
import org.juggle.flow.hdl.Port;
import org.juggle.flow.hdl.ResetLevels;

/** Connects a core's clocks, enables and resets. */
final class ClockAndReset {
    /** HLS gives registers that have a clock of their own a reset of their own. */
    static final String OF_HLS_REGISTERS = "ap_rst_n_.+";

    private static final String ENABLE = "(.*_)?(ap_continue|ap_ce|ce|a?clk_?en|clock_?en(able)?|ap_vld|ap_ack)(_i)?";
    private static final String CLOCK = "(.*_)?([a-z]?clk|clock)\\d*(_.*)?|.*(clk|clock)(_?in?)?";
    private static final String RESET = "(.*_)?(a|s|n|h|p|an|na|sys)?(rst|reset)[nbl]?(_.*)?";
    private static final String ACTIVE_LOW = "(?i)(.*_)?n_?(rst|reset).*|.*(rst|reset)_?(n|b|l|ni|n_i|n_in)(_.*)?";

    private final WrapperText wiring;
    private final ServiceDraft draft;
    private final Directions directions;
    private final List<Port> resets;
    private final boolean hasClock;

    ClockAndReset(FreePorts ports, WrapperText wiring, ServiceDraft draft) {
        this.wiring = wiring;
        this.draft = draft;
        this.directions = ports.directions();
        wiring.comment("Clock and reset.");
        ports.takeBits(true, ENABLE, "").forEach(port -> wiring.drive(port, "1'b1"));
        resets = ports.takeBits(true, RESET, "reset-(high|low)");
        List<Port> clocks = ports.takeBits(true, CLOCK, "clock");
        clocks.forEach(port -> wiring.drive(port, "clk"));
        hasClock = !clocks.isEmpty();
        if (clocks.stream().anyMatch(directions::isOpen)) {
            draft.guessed(FreePorts.namesOf(clocks)
                    + (clocks.size() == 1 ? " is the clock" : " are clocks, and may all be the same"));
        }
    }

    boolean hasClock() {
        return hasClock;
    }

    boolean hasReset(String pattern) {
        return resets.stream().anyMatch(port -> port.name().matches(pattern));
    }

    /** With {@code restarts}, a {@link Restart} resets all but HLS's registers too. */
    void connectResets(Design design, boolean restarts) throws IOException, InterruptedException {
        for (Port port : resets) {
            String running = restarts && !port.name().matches(OF_HLS_REGISTERS)
                    ? "(resetn && !" + Restart.SIGNAL + ")"
                    : "resetn";
            wiring.drive(port, (isActiveLow(port, design) ? "" : "!") + running);
        }
    }

    private boolean isActiveLow(Port port, Design design) throws IOException, InterruptedException {
        if (!directions.isOpen(port)) {
            return directions.says(port.name(), "reset-low");
        }
        // HLS names a reset by its level.
        Optional<Boolean> byLogic =
                port.name().startsWith("ap_rst") ? Optional.empty() : ResetLevels.isActiveLow(design, port.name());
        boolean isLow = byLogic.orElse(port.name().matches(ACTIVE_LOW));
        String finding = port.name() + " is the reset, active " + (isLow ? "low" : "high");
        if (byLogic.isPresent()) {
            draft.found(finding + ", as its logic shows");
        } else {
            draft.guessed(finding + ". If not, give --port " + port.name() + "=reset-" + (isLow ? "high" : "low"));
        }
        return isLow;
    }
}
