package org.juggle.kit.importer;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.juggle.flow.hdl.Port;

/** Connects the ports that belong to no bus: clock, reset, interrupt, start and done, and plain values. */
final class LoosePorts {
    private static final String ENABLE = "(.*_)?(ap_continue|ap_ce|ce|a?clk_?en|clock_?en(able)?|ap_vld|ap_ack)(_i)?";
    private static final String CLOCK = "(.*_)?([a-z]?clk|clock)\\d*(_.*)?|.*(clk|clock)(_?in?)?";
    private static final String RESET = "(.*_)?(a|s|n|h|p|an|na|sys)?(rst|reset)[nbl]?(_.*)?";
    private static final String ACTIVE_LOW = "(.*_)?n_?(rst|reset).*|.*(rst|reset)_?(n|b|l|ni|n_i|n_in)(_.*)?";
    private static final String OF_A_RAM =
            "(?i)(.*)_(address\\d|ce\\d|we\\d|d\\d|q\\d|(addr|en|wen|din|dout|clk|rst)_[ab])";

    private final List<Port> ports;
    private final WrapperText wiring;
    private final ServiceDraft draft;
    private final OwnRegisters own;
    private final List<Port> flags;
    private String done = "";

    LoosePorts(List<Port> ports, WrapperText wiring, ServiceDraft draft, OwnRegisters own) {
        this.ports = new ArrayList<>(ports);
        this.wiring = wiring;
        this.draft = draft;
        this.own = own;
        setAsideTheUnfit();
        wiring.comment("Clock and reset.");
        take(true, ENABLE).forEach(port -> wiring.drive(port, "1'b1"));
        for (Port port : take(true, RESET)) {
            boolean isLow = port.name().matches("(?i)" + ACTIVE_LOW);
            wiring.drive(port, isLow ? "resetn" : "!resetn");
            draft.guessed(port.name() + " is the reset, active " + (isLow ? "low" : "high"));
        }
        List<Port> clocks = take(true, CLOCK);
        clocks.forEach(port -> wiring.drive(port, "clk"));
        if (!clocks.isEmpty()) {
            draft.guessed(
                    namesOf(clocks) + (clocks.size() == 1 ? " is the clock" : " are clocks, and may all be the same"));
        }
        List<Port> interrupts = take(false, "(.*_)?(interrupt|irq|intr)(_o)?");
        wiring.line("assign irq = " + (interrupts.isEmpty() ? "1'b0" : WrapperText.wireOf(interrupts.get(0))) + ";");
        flags = take(false, ".*_ap_(vld|ack)|ap_local_(block|deadlock)");
    }

    private static String namesOf(List<Port> ports) {
        return ports.stream().map(Port::name).collect(Collectors.joining(", "));
    }

    private List<Port> take(Predicate<Port> test) {
        List<Port> taken = ports.stream().filter(test).toList();
        ports.removeAll(taken);
        return taken;
    }

    /** Single bits. */
    private List<Port> take(boolean inputs, String name) {
        return take(port ->
                port.isInput() == inputs && port.width() == 1 && port.name().matches("(?i)" + name));
    }

    private void setAsideTheUnfit() {
        for (Port port : take(port -> port.direction() == Port.Direction.INOUT)) {
            draft.unconnected(port.name() + ", an inout", "A region has no pins; split it into an input and an output");
        }
        for (Port port : take(Port::isArray)) {
            draft.unconnected(
                    port.name() + ", an unpacked array", "Pack it into one vector, in a module around the core");
        }
        List<String> rams = ports.stream()
                .filter(port -> !port.isInput() && port.name().matches("(?i).*_(address\\d|addr_[ab])"))
                .map(port -> port.name().replaceFirst(OF_A_RAM, "$1"))
                .distinct()
                .toList();
        for (String ram : rams) {
            take(port -> port.name().matches(OF_A_RAM)
                    && port.name().replaceFirst(OF_A_RAM, "$1").equals(ram));
            draft.unconnected(
                    ram + ", the port of a RAM outside the core",
                    "In HLS, give it #pragma HLS INTERFACE s_axilite, axis or m_axi; or add the RAM to the wrapper");
        }
    }

    private Optional<Port> find(boolean input, String name) {
        return ports.stream()
                .filter(port -> port.isInput() == input
                        && port.width() == 1
                        && port.name().matches("(?i)" + name))
                .findFirst();
    }

    /** Gives a start and a done signal one register, laid out as HLS's. */
    void connectHandshake() {
        Optional<Port> start = find(true, "([io]_)?(ap_start|start|go|in_valid|valid_in|i_valid|valid_i)(_i)?");
        Optional<Port> finish = find(false, "([io]_)?(ap_done|done|finished|out_valid|valid_out|valid|valid_o)(_o)?");
        if (start.isEmpty() || finish.isEmpty() || draft.waits()) {
            return;
        }
        ports.removeAll(List.of(start.get(), finish.get()));
        Optional<Port> ready = find(false, "ap_ready");
        take(false, "ap_(ready|idle)");
        done = WrapperText.wireOf(finish.get());
        wiring.comment("A write starts the core, and bit 1 tells when it is done.");
        wiring.declare("reg", 1, "starting", "finished");
        OwnRegisters.Added control = own.readable("control", 2, "{finished, starting}");
        wiring.line("always @(posedge clk)\n    if (!resetn) {starting, finished} <= 2'b00;\n    else if ("
                + control.isWritten()
                + ") {starting, finished} <= 2'b10;\n    else {starting, finished} <= {"
                + ready.map(port -> "starting && !" + WrapperText.wireOf(port) + ", finished || " + done)
                        .orElse("1'b0, finished || !starting && " + done)
                + "};");
        wiring.drive(start.get(), "starting");
        draft.annotate("@Start(register = " + control.constant() + ")");
        draft.await("@DoneWhen(register = " + control.constant() + ", mask = 2)");
        draft.guessed(start.get().name() + " starts a call, and " + finish.get().name() + " ends it");
    }

    /**
     * Gives each value a register.
     *
     * @param outputsAreResults or else only there to be read
     * @return whether any input was taken for a pointer
     */
    boolean connectValues(boolean outputsAreResults, Pointers pointers) {
        boolean anyPointer = false;
        if (!ports.isEmpty()) {
            wiring.comment("Plain values, each in a register.");
            draft.found(namesOf(ports) + ", plain values that get registers in the wrapper");
        }
        if (outputsAreResults && !draft.waits() && ports.stream().anyMatch(port -> !port.isInput())) {
            draft.guessed("the outputs are ready 15 cycles after the last input is written. If not, add @DoneWhen");
        }
        for (Port port : ports) {
            if (!own.hasRoomFor(port.width())) {
                draft.unconnected(port.name() + ", as the wrapper's registers are full", "Make it a stream");
            } else if (port.isInput()) {
                OwnRegisters.Added register = own.writable(port.name(), port.width());
                wiring.drive(port, register.signal());
                anyPointer |= pointers.draftInput(register.constant(), port.name(), port.width());
            } else {
                OwnRegisters.Added register = own.readable(port.name(), port.width(), heldValueOf(port));
                if (outputsAreResults && !port.name().matches("(?i)(o_)?(busy|ready|idle)(_o)?")) {
                    draft.output(register.constant(), port.name(), port.width());
                }
            }
        }
        return anyPointer;
    }

    /** An output may be good only in the cycle of its flag. */
    private String heldValueOf(Port port) {
        String when = flags.stream()
                .filter(flag -> flag.name().equals(port.name() + "_ap_vld"))
                .map(WrapperText::wireOf)
                .findFirst()
                .orElse(done);
        if (when.isEmpty()) {
            return WrapperText.wireOf(port);
        }
        String held = "held_" + WrapperText.wireOf(port);
        wiring.declare("reg", port.width(), held);
        wiring.line("always @(posedge clk) if (!resetn || " + when + ") " + held + " <= resetn ? "
                + WrapperText.wireOf(port) + " : 0;");
        return held;
    }
}
