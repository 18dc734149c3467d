package org.juggle.kit.importer;

import java.util.List;
import java.util.Optional;
import org.juggle.flow.hdl.Design;
import org.juggle.flow.hdl.DesignException;
import org.juggle.flow.hdl.Port;

/** Resets a core at the start of each call, once its arguments are in place. */
final class Restart {
    static final String SIGNAL = "restarting";

    private final WrapperText wiring;
    private final ServiceDraft draft;
    private final ClockAndReset clocking;
    private Optional<String> changedTop = Optional.empty();

    Restart(WrapperText wiring, ServiceDraft draft, ClockAndReset clocking) {
        this.wiring = wiring;
        this.draft = draft;
        this.clocking = clocking;
    }

    /** Whether a core needs it. {@code maps} are those of its slaves, and {@code pace} is that of its items. */
    boolean suits(Design design, List<Bus> buses, List<HlsMap> maps, FreePorts free, Optional<ItemPace> pace)
            throws DesignException {
        Optional<Boolean> asked = free.directions().restarts();
        if (pace.filter(items -> items.needsRestart(free.directions())).isPresent()) {
            if (!asked.orElse(true)) {
                throw new DesignException("--no-restart does not suit this core, as each call must begin it anew");
            }
            return true;
        }
        boolean hasStart = (pace.isEmpty()
                        && free.findBit(true, "([io]_)?(ap_start|start|go)(_i)?", "start")
                                .isPresent())
                || maps.stream().anyMatch(HlsMap::hasControl);
        if (!asked.orElse(!hasStart && readsArgumentsAfterReset(buses, maps, free))) {
            return false;
        } else if (hasStart || !free.directions().folds().isEmpty() || !clocking.hasReset(".*")) {
            throw new DesignException("--restart is for a core that has a reset, and no start and no --fold");
        } else if (!sparesRegisters(design, buses, maps)) {
            if (asked.isPresent()) {
                throw new DesignException("--restart would clear the core's registers, as they have its one reset");
            }
            draft.guessed("the core has no start, and reads its registers only when data comes. If it hangs, it has "
                    + "read them before they were set: in HLS, add #pragma HLS INTERFACE s_axilite port=return");
            return false;
        }
        if (asked.isEmpty()) {
            draft.guessed("the core has no start, so each call resets it once its arguments are in place. If it "
                    + "needs none, give --no-restart");
        }
        return true;
    }

    /** A streaming core from HLS without a start does. */
    private boolean readsArgumentsAfterReset(List<Bus> buses, List<HlsMap> maps, FreePorts free) {
        return clocking.hasReset("ap_rst(_n)?")
                && buses.stream().anyMatch(bus -> bus.kind() == Bus.Kind.STREAM_IN)
                && (!maps.isEmpty() || free.all().stream().anyMatch(Port::isInput));
    }

    private boolean sparesRegisters(Design design, List<Bus> buses, List<HlsMap> maps) {
        long slaves = buses.stream().filter(Bus::isSlave).count();
        if (slaves == 0 || clocking.hasReset(ClockAndReset.OF_HLS_REGISTERS)) {
            return true;
        }
        changedTop = slaves == maps.size() ? RegisterReset.addedTo(design, maps) : Optional.empty();
        if (changedTop.isPresent()) {
            wiring.addInput(RegisterReset.PORT, "!resetn");
            draft.found("one reset for the core and its registers. So the project's copy of "
                    + design.topFile().path().getFileName() + " has an input more, which resets only the registers. "
                    + "The original lies beside it, and --no-restart leaves it as it is");
        }
        return changedTop.isPresent();
    }

    /** The text that is to take the place of the top's file, if any is. */
    Optional<String> changedTop() {
        return changedTop;
    }

    void connect(OwnRegisters own) {
        OwnRegisters.Added register = own.readable("restart", 1, "1'b0");
        wiring.declare("reg", 1, SIGNAL);
        wiring.line("always @(posedge clk) " + SIGNAL + " <= resetn && " + register.isWritten() + ";");
        draft.annotate("@Start(register = " + register.constant() + ")");
    }
}
