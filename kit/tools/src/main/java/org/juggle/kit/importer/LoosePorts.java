package org.juggle.kit.importer;

import java.util.List;
import java.util.Optional;
import org.juggle.flow.hdl.Port;

/** Connects the ports that belong to no bus: interrupt, start and done, and plain values. */
final class LoosePorts {
    /** Begins the outputs in which hls4ml tells the lengths of its arrays. */
    static final String SIZE_OF_HLS4ML = "const_size_";

    private static final String OF_A_RAM =
            "(?i)(.*)_(address\\d|ce\\d|we\\d|d\\d|q\\d|(addr|en|wen|din|dout|clk|rst)_[ab])";

    private final FreePorts ports;
    private final WrapperText wiring;
    private final ServiceDraft draft;
    private final OwnRegisters own;
    private final Signs signs;
    private final List<Port> flags;
    private String done = "";

    LoosePorts(FreePorts ports, WrapperText wiring, ServiceDraft draft, OwnRegisters own, Signs signs) {
        this.ports = ports;
        this.wiring = wiring;
        this.draft = draft;
        this.own = own;
        this.signs = signs;
        setAsideTheUnfit();
        List<Port> interrupts = ports.takeBits(false, "(.*_)?(interrupt|irq|intr)(_o)?", "interrupt");
        wiring.line("assign irq = " + (interrupts.isEmpty() ? "1'b0" : WrapperText.wireOf(interrupts.get(0))) + ";");
        flags = ports.takeBits(false, ".*_ap_(vld|ack)|ap_local_(block|deadlock)", "");
    }

    private void setAsideTheUnfit() {
        for (Port port : ports.take(port -> port.direction() == Port.Direction.INOUT)) {
            draft.unconnected(port.name() + ", an inout", "A region has no pins; split it into an input and an output");
        }
        for (Port port : ports.take(Port::isArray)) {
            draft.unconnected(
                    port.name() + ", an unpacked array", "Pack it into one vector, in a module around the core");
        }
        List<String> rams = ports.all().stream()
                .filter(port -> !port.isInput() && port.name().matches("(?i).*_(address\\d|addr_[ab])"))
                .map(port -> port.name().replaceFirst(OF_A_RAM, "$1"))
                .distinct()
                .toList();
        for (String ram : rams) {
            ports.take(port -> port.name().matches(OF_A_RAM)
                    && port.name().replaceFirst(OF_A_RAM, "$1").equals(ram));
            draft.unconnected(
                    ram + ", the port of a RAM outside the core",
                    "In HLS, give it #pragma HLS INTERFACE s_axilite, axis or m_axi; or add the RAM to the wrapper");
        }
    }

    /** Gives a start and a done signal one register, laid out as HLS's. */
    void connectHandshake() {
        Optional<Port> start = ports.findBit(true, ItemPace.START, "start");
        Optional<Port> finish = ports.findBit(false, ItemPace.DONE + "|.*(valid|_en)", "done")
                .filter(port -> start.filter(ports.directions()::isOpen).isEmpty())
                .or(() -> ports.findBit(false, ItemPace.DONE, "done"));
        if (start.isEmpty() || finish.isEmpty() || draft.waits()) {
            return;
        }
        ports.take(List.of(start.get(), finish.get())::contains);
        Optional<Port> ready = ports.findBit(false, "ap_ready", "");
        ports.takeBits(false, "ap_(ready|idle)", "");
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
        if (!ports.all().isEmpty()) {
            wiring.comment("Plain values, each in a register.");
            draft.found(FreePorts.namesOf(ports.all()) + ", plain values that get registers in the wrapper");
        }
        if (outputsAreResults && !draft.waits() && ports.all().stream().anyMatch(port -> !port.isInput())) {
            draft.guessed("the outputs are ready 15 cycles after the last input is written. If not, add @DoneWhen");
        }
        while (!ports.all().isEmpty()) {
            Port port = ports.all().get(0);
            SplitArray<Port> array = arrayOf(port);
            List<Port> elements = ports.take(array.parts()::contains);
            if (!own.hasRoomFor(elements.size() * Math.max(Long.SIZE, port.width()))) {
                draft.unconnected(port.name() + ", as the wrapper's registers are full", "Make it a stream");
            } else if (array.isSplit()) {
                connectArray(array.name(), array.parts(), outputsAreResults);
            } else if (port.isInput()) {
                OwnRegisters.Added register = own.writable(port.name(), port.width());
                wiring.drive(port, register.signal());
                anyPointer |= pointers.draftInput(register.constant(), port.name(), port.width());
            } else {
                OwnRegisters.Added register = own.readable(
                        port.name(),
                        port.width(),
                        signs.widened(port, heldValueOf(port), ServiceDraft.wordsFor(port.width()) * Integer.SIZE));
                if (outputsAreResults
                        && (ports.directions().says(port.name(), "sum")
                                || !ports.directions().roles().containsValue("sum"))
                        && !port.name().matches("(?i)(o_)?(busy|ready|idle)(_o)?|" + SIZE_OF_HLS4ML + ".*")) {
                    draft.output(register.constant(), port.name(), port.width());
                }
            }
        }
        return anyPointer;
    }

    private SplitArray<Port> arrayOf(Port port) {
        List<Port> alike = ports.all().stream()
                .filter(other -> other.direction() == port.direction() && other.width() == port.width())
                .filter(other ->
                        other.width() <= Long.SIZE && ports.directions().isOpen(other))
                .toList();
        return SplitArray.around(port, alike, Port::name);
    }

    private void connectArray(String name, List<Port> elements, boolean outputsAreResults) {
        Lanes narrowest = Lanes.of(elements);
        // An array must fill its register's words.
        Lanes lanes = elements.size() * narrowest.elementBits() % Integer.SIZE == 0
                ? narrowest
                : new Lanes(elements, Integer.SIZE);
        int bits = elements.size() * lanes.elementBits();
        String type = draft.elementType(lanes.elementBits(), List.of(name)) + "[]";
        draft.guessed(FreePorts.namesOf(elements) + " are one array. For one that is not, give --port NAME=value");
        if (elements.get(0).isInput()) {
            OwnRegisters.Added register = own.writable(name, bits);
            elements.forEach(port -> wiring.drive(port, lanes.sliceOf(register.signal(), port)));
            draft.parameter("@To(" + register.constant() + ")", type, name, elements.size());
            return;
        }
        OwnRegisters.Added register = own.readable(name, bits, lanes.joined(this::heldValueOf, signs));
        if (outputsAreResults) {
            draft.outputArray(register.constant(), name, type, elements.size());
        }
    }

    private Optional<String> flagOf(Port port) {
        return flags.stream()
                .filter(flag -> flag.name().equals(port.name() + "_ap_vld"))
                .map(WrapperText::wireOf)
                .findFirst();
    }

    /** An output as it was last flagged, which may be in this very cycle. */
    String latestValueOf(Port port) {
        return flagOf(port)
                .map(flag -> "(" + flag + " ? " + WrapperText.wireOf(port) + " : " + heldValueOf(port) + ")")
                .orElse(WrapperText.wireOf(port));
    }

    /** An output may be good only in the cycle of its flag. */
    private String heldValueOf(Port port) {
        String when = flagOf(port).orElse(done);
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
