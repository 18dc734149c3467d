package org.juggle.kit.importer;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Connects a core's streams: the first each way to the socket's, and any others to buffers in memory. */
final class StreamPorts {
    private static final int WIDEST = 1024;
    private static final int LENGTH_BITS = 28;

    private final WrapperText wiring;
    private final ServiceDraft draft;
    private final OwnRegisters own;
    private final MemoryPorts memory;
    private final Signs signs;
    private final List<String> busyWriters = new ArrayList<>();
    /** The first input in Java, or nothing. */
    private String input = "";

    private int inputWidth;
    private int inputsInABeat = 1;
    /** The register for the length of a line, if the first input is video. */
    private String lineRegister = "";

    private boolean hasOutput;
    private int count;

    StreamPorts(WrapperText wiring, ServiceDraft draft, OwnRegisters own, MemoryPorts memory, Signs signs) {
        this.wiring = wiring;
        this.draft = draft;
        this.own = own;
        this.memory = memory;
        this.signs = signs;
    }

    /** An element has a whole power of two of bits. */
    private static int widthOf(Bus bus) {
        return Math.max(Byte.SIZE, Integer.highestOneBit(2 * bus.widthOf("tdata") - 1));
    }

    /** By which the author may speak of it. */
    private List<String> namesOf(Bus bus) {
        boolean isResult = bus.kind() == Bus.Kind.STREAM_OUT && !hasOutput;
        return List.of(
                isResult ? Shapes.RESULT : bus.name(),
                bus.name(),
                bus.port("tdata").name());
    }

    private String typeOf(Bus bus) {
        return draft.elementType(elementBytes(bus) * Byte.SIZE, namesOf(bus)) + "[]";
    }

    private int elementBytes(Bus bus) {
        int bits = draft.elementBits(marksBytes(bus) ? Byte.SIZE : Math.min(Long.SIZE, widthOf(bus)), namesOf(bus));
        if (bits > widthOf(bus)) {
            draft.shapes.refuse(
                    "an element of " + bus.label() + " cannot be wider than its beat of " + widthOf(bus) + " bits");
        }
        return Math.min(bits, widthOf(bus)) / Byte.SIZE;
    }

    /** Adds an array that has the length which the author has stated, if any. Returns its name in Java. */
    private String parameter(String annotation, Bus bus, String otherName) {
        Optional<String> length = draft.shapes.lengthOf(namesOf(bus));
        String name = draft.parameter(annotation, typeOf(bus), nameOf(bus, otherName), Shapes.numberIn(length));
        length.ifPresent(stated -> draft.require(name + ".length == " + stated));
        return name;
    }

    /** HLS adds tkeep and tstrb to streams of whole numbers too. There only an input of bytes hints at bytes. */
    private boolean marksBytes(Bus bus) {
        return bus.widthOf("tkeep") * Byte.SIZE == widthOf(bus)
                && bus.signals().containsKey("tlast")
                && draft.floatingBits == 0
                && lineRegister.isEmpty()
                && (!bus.signals().containsKey("tstrb")
                        || (bus.kind() == Bus.Kind.STREAM_OUT && inputWidth == Byte.SIZE));
    }

    private static String nameOf(Bus bus, String otherwise) {
        String name = bus.name().replaceFirst("(?i)^[sm]\\d*_?axis_?", "").replaceFirst("(_V)+$", "");
        return name.isEmpty() ? otherwise : name;
    }

    /** Inputs come first. */
    void connect(Bus bus, boolean isVideo) {
        int bits = bus.widthOf("tdata");
        if (bits > WIDEST) {
            draft.unconnected(bus.label() + ", a stream of " + bits + " bits", "Narrow it to at most " + WIDEST);
            return;
        }
        boolean isInput = bus.kind() == Bus.Kind.STREAM_IN;
        draft.found(bus.label() + ", a stream " + (isInput ? "in" : "out") + " of " + bits + " bits"
                + (bus.signals().containsKey("tlast") ? "" : " without tlast"));
        if (bits != widthOf(bus)) {
            draft.guessed("each beat of " + bus.label() + " is the low " + bits + " bits of " + widthOf(bus));
        }
        boolean isFrame = isVideo && input.isEmpty();
        if (isInput && !isFrame && bus.signals().containsKey("tuser")) {
            draft.guessed("tuser of " + bus.label() + " is constant. If it starts a frame of video, give --port "
                    + bus.port("tuser").name() + "=frame");
        }
        if (!isInput && !bus.signals().containsKey("tready")) {
            draft.unconnected(
                    "tready, which " + bus.label() + " lacks",
                    "It loses data under back-pressure, so stall its input in the wrapper");
        }
        wiring.comment("The stream " + bus.label() + ".");
        if (isInput) {
            String name = "in" + count++;
            if (isFrame) {
                lineRegister = new VideoMarks(wiring, draft, own).connect(bus, name);
            }
            connectInput(bus, name, isFrame ? name + "_ends_packet" : wiring.pin(bus, "tlast", ""));
        } else {
            connectOutput(bus, "out" + count++);
        }
    }

    /** Declares the wires of a stream to or from memory. Its instance starts once its length has been written. */
    private String[] throughMemory(String name, OwnRegisters.Added pointer, OwnRegisters.Added bytes, String other) {
        wiring.declare("wire", Long.SIZE, name + "_tdata");
        wiring.declare("wire", Byte.SIZE, name + "_tkeep");
        wiring.declare("wire", 1, name + "_tlast", name + "_tvalid", name + "_tready", name + "_busy");
        wiring.declare("reg", 1, name + "_start");
        wiring.line("always @(posedge clk) " + name + "_start <= " + bytes.isWritten() + " && own_data != 0;");
        return memory.nextMaster(
                ".start(" + name + "_start)",
                ".pointer(" + pointer.signal() + ")",
                other,
                ".data(" + name + "_tdata)",
                ".keep(" + name + "_tkeep)",
                ".last(" + name + "_tlast)",
                ".valid(" + name + "_tvalid)",
                ".ready(" + name + "_tready)");
    }

    private void connectInput(Bus bus, String name, String last) {
        String source = "s_axis";
        if (input.isEmpty()) {
            int beatBytes = widthOf(bus) / Byte.SIZE;
            String annotation = beatBytes > elementBytes(bus) && !marksBytes(bus)
                    ? "@StreamIn(multipleOf = " + beatBytes + ")"
                    : "@StreamIn";
            input = parameter(annotation, bus, "input");
            inputWidth = widthOf(bus);
            inputsInABeat = beatBytes / elementBytes(bus);
        } else {
            OwnRegisters.Added pointer = own.writable(nameOf(bus, name), Integer.SIZE);
            OwnRegisters.Added bytes = own.writable(nameOf(bus, name) + "_bytes", LENGTH_BITS);
            String parameter = parameter("@Pointer(value = " + pointer.constant() + ", access = Access.IN)", bus, name);
            draft.annotate("@Write(register = " + bytes.constant() + ", value = \"" + parameter + ".length * "
                    + elementBytes(bus) + "\")");
            draft.found(parameter + " comes through memory, as the socket has one stream in");
            if (draft.shapes.lengthOf(namesOf(bus)).isEmpty()) {
                draft.require(parameter + ".length == " + input + ".length");
                draft.guessed(parameter + " is as long as " + input + ". If not, give --length "
                        + bus.port("tdata").name() + "=LENGTH");
            }
            wiring.instance(
                    "socket_stream_reader",
                    name + "_reader",
                    throughMemory(name, pointer, bytes, ".bytes(" + bytes.signal() + ")"));
            source = name;
        }
        String keep = name + "_keep";
        wiring.declare("wire", widthOf(bus) / Byte.SIZE, keep);
        wiring.instance(
                "socket_stream_in #(.WIDTH(" + widthOf(bus) + "))",
                name,
                ".s_data(" + source + "_tdata)",
                ".s_keep(" + source + "_tkeep)",
                ".s_last(" + source + "_tlast)",
                ".s_valid(" + source + "_tvalid)",
                ".s_ready(" + source + "_tready)",
                ".data(" + wiring.pin(bus, "tdata", "") + ")",
                ".keep(" + keep + ")",
                ".last(" + last + ")",
                ".valid(" + wiring.pin(bus, "tvalid", "") + ")",
                ".ready(" + wiring.pin(bus, "tready", "1'b1") + ")");
        wiring.driveIfThere(bus, "tkeep", keep);
        wiring.driveIfThere(bus, "tstrb", keep);
    }

    private void connectOutput(Bus bus, String name) {
        OwnRegisters.Added bytes = own.writable((hasOutput ? nameOf(bus, name) : "answer") + "_bytes", LENGTH_BITS);
        String sink = "m_axis";
        if (hasOutput) {
            OwnRegisters.Added pointer = own.writable(nameOf(bus, name), Integer.SIZE);
            String parameter =
                    parameter("@Pointer(value = " + pointer.constant() + ", access = Access.OUT)", bus, name);
            draft.annotate("@Write(register = " + bytes.constant() + ", value = \"" + parameter + ".length * "
                    + elementBytes(bus) + "\")");
            draft.guessed(
                    bus.label() + " fills " + parameter + "; it goes through memory, as the socket has one stream out");
            wiring.instance(
                    "socket_stream_writer",
                    name + "_writer",
                    throughMemory(name, pointer, bytes, ".busy(" + name + "_busy)"));
            busyWriters.add(name + "_busy");
            sink = name;
        } else {
            draftAnswer(bus, bytes.constant());
        }
        hasOutput = true;
        boolean keepsBytes = lineRegister.isEmpty() && bus.widthOf("tkeep") * Byte.SIZE == widthOf(bus);
        wiring.instance(
                "socket_stream_out #(.WIDTH(" + widthOf(bus) + "))",
                name,
                ".packet_bytes(" + bytes.signal() + ")",
                ".data(" + signs.widened(bus.port("tdata"), wiring.pin(bus, "tdata", ""), widthOf(bus)) + ")",
                ".keep(" + (keepsBytes ? wiring.pin(bus, "tkeep", "") : "{" + widthOf(bus) / Byte.SIZE + "{1'b1}}")
                        + ")",
                ".last(" + wiring.pin(bus, "tlast", "1'b0") + ")",
                ".valid(" + wiring.pin(bus, "tvalid", "") + ")",
                ".ready(" + wiring.pin(bus, "tready", "") + ")",
                ".m_data(" + sink + "_tdata)",
                ".m_keep(" + sink + "_tkeep)",
                ".m_last(" + sink + "_tlast)",
                ".m_valid(" + sink + "_tvalid)",
                ".m_ready(" + sink + "_tready)");
    }

    private void draftAnswer(Bus bus, String bytes) {
        Optional<String> stated = draft.shapes.lengthOf(namesOf(bus));
        boolean hasLast = bus.signals().containsKey("tlast");
        if (stated.map(Shapes.UNTIL_LAST::equals).orElse(hasLast && lineRegister.isEmpty())) {
            draft.returns("@StreamOut(sameLength = false)", typeOf(bus));
            if (!hasLast) {
                draft.shapes.refuse("the result cannot end at tlast, as " + bus.label() + " has none");
            } else if (stated.isEmpty()) {
                draft.guessed("the result ends at the first tlast. If not, give --length result=LENGTH");
            }
            return;
        }
        String length = stated.orElseGet(() -> guessLength(bus));
        draft.returns("@StreamOut(length = \"" + length + "\", bytesTo = " + bytes + ")", typeOf(bus));
    }

    private String guessLength(Bus bus) {
        int outputsInABeat = widthOf(bus) / Byte.SIZE / elementBytes(bus);
        String length = input.isEmpty()
                ? draft.parameter("", "int", "count", 0)
                : ServiceDraft.scaledLength(input, inputsInABeat, outputsInABeat);
        draft.guessed("the result has " + length + " elements. If not, give --length result=LENGTH");
        return length;
    }

    boolean hasOutput() {
        return hasOutput;
    }

    void finish() {
        if (!lineRegister.isEmpty()) {
            new VideoMarks(wiring, draft, own).draft(input, inputsInABeat, lineRegister);
        }
        if (!busyWriters.isEmpty() && !draft.waits()) {
            String busy =
                    own.readable("storing", 1, String.join(" || ", busyWriters)).constant();
            draft.await("@DoneWhen(register = " + busy + ", mask = 1, value = 0)");
        }
        if (input.isEmpty()) {
            wiring.line("assign s_axis_tready = 1'b0;");
        }
        if (!hasOutput) {
            wiring.line("assign {m_axis_tdata, m_axis_tkeep, m_axis_tlast, m_axis_tvalid} = 0;");
        }
    }
}
