package org.juggle.kit.importer;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.juggle.flow.hdl.DesignException;
import org.juggle.flow.hdl.Port;

/**
 * How a core takes an item and answers it. The wrapper sees that as the wires {@code offered}, {@code taken} and
 * {@code answered}.
 *
 * @param marks the ports that say when there is an item, and when an answer; none for a core without a handshake
 */
record ItemPace(Kind kind, List<Port> marks) {
    static final String START = "([io]_)?(ap_start|start|go|stb|in_valid|valid_in|i_valid|valid_i)(_i)?";
    static final String DONE = "([io]_)?(ap_done|done|finished|out_valid|valid_out|valid|valid_o)(_o)?";

    private static final String VALID = "(.*_)?[iod]?(valid|vld|dv)(_?(in|out|i|o))?";
    private static final String VALID_IN = VALID + "|(d?i|d?in|input)_en|en_in?";
    private static final String VALID_OUT = VALID + "|(d?o|d?out|output)_en|en_o(ut)?";

    /** A bit that goes through a pipeline beside each item. */
    private static final String TAG = "([io]_)?aux(_(in|out|i|o))?";

    enum Kind {
        /** An item in any cycle, with valid and no ready. */
        PIPELINE,
        /** The same, but it answers none: it keeps a sum, which only a reset clears. */
        ACCUMULATOR,
        START_AND_DONE,
        FIXED_LATENCY,
        /** It moves only with its enable, so later items push the answers out. A second mark flags the first answer. */
        STEPPED
    }

    /** Takes its ports, before its enable is tied high as any other core's is. */
    static Optional<ItemPace> ofStepped(FreePorts ports) throws DesignException {
        Directions directions = ports.directions();
        Optional<Port> enable = ports.findBit(true, "(i_)?(ce|clk_?en)(_i)?", "enable");
        Optional<Port> sync = ports.findBit(false, "(o_)?sync(_o|_out)?", "sync")
                .filter(port -> directions.latency().isEmpty());
        boolean isAsked =
                directions.roles().containsValue("enable") || directions.roles().containsValue("sync");
        if (!isAsked && (enable.isEmpty() || sync.isEmpty() || ofPipeline(ports).isPresent())) {
            return Optional.empty();
        } else if (enable.isEmpty()
                || (sync.isEmpty() && directions.latency().orElse(0) == 0)
                || directions.hasSteps()
                || !directions.folds().isEmpty()) {
            throw new DesignException("a pipeline that moves with --port NAME=enable needs a --latency above 0 "
                    + "or --port NAME=sync, and is no fold or sum");
        }
        List<Port> marks = Stream.concat(enable.stream(), sync.stream()).toList();
        ports.take(marks::contains);
        return Optional.of(new ItemPace(Kind.STEPPED, marks));
    }

    /** A core that says when it is busy cannot take an item in every cycle. */
    static Optional<ItemPace> ofPipeline(FreePorts ports) {
        Optional<Port> in = ports.findBit(true, VALID_IN, "valid");
        Optional<Port> out = ports.findBit(false, VALID_OUT, "valid");
        if (in.isEmpty() && out.isEmpty()) {
            in = ports.findBit(true, TAG, "valid");
            out = ports.findBit(false, TAG, "valid");
        }
        if (in.isEmpty() || out.isEmpty()) {
            return Optional.empty();
        }
        return canBeBusy(ports) && ports.directions().isOpen(in.get())
                ? Optional.empty()
                : Optional.of(new ItemPace(Kind.PIPELINE, List.of(in.get(), out.get())));
    }

    private static boolean canBeBusy(FreePorts ports) {
        return ports.findBit(false, "(.*_)?(busy|ready|rdy|idle)(_.*)?", "done").isPresent()
                || ports.findBit(true, "([io]_)?(ap_start|start|go)(_i)?", "start")
                        .isPresent();
    }

    static Optional<ItemPace> ofAccumulator(FreePorts ports) {
        boolean answers =
                ports.findBit(false, VALID_OUT + "|" + DONE, "valid|done").isPresent()
                        || ports.directions().latency().isPresent()
                        || ports.directions().hasSteps()
                        || !ports.directions().folds().isEmpty();
        return ports.findBit(true, VALID_IN, "valid")
                .filter(valid -> !answers && !canBeBusy(ports))
                .map(valid -> new ItemPace(Kind.ACCUMULATOR, List.of(valid)));
    }

    static ItemPace of(FreePorts ports, boolean hasClock) throws DesignException {
        Optional<ItemPace> pipeline = ofPipeline(ports);
        Optional<Port> start = ports.findBit(true, START, "start");
        Optional<Port> done = ports.findBit(false, DONE, "done");
        if (ports.directions().hasSteps()
                && (start.isEmpty() || done.isEmpty() || ports.directions().block() != 1)) {
            throw new DesignException(
                    "a core that takes its blocks in steps needs --port NAME=start and NAME=done, and no --block");
        } else if (ports.directions().hasSteps()) {
            return new ItemPace(Kind.START_AND_DONE, List.of(start.orElseThrow(), done.orElseThrow()));
        } else if (ports.directions().latency().isPresent() || !hasClock) {
            return new ItemPace(Kind.FIXED_LATENCY, List.of());
        } else if (pipeline.isPresent()) {
            return pipeline.get();
        } else if (start.isPresent() && done.isPresent()) {
            return new ItemPace(Kind.START_AND_DONE, List.of(start.get(), done.get()));
        }
        throw new DesignException(
                "nothing tells when the core has answered an item. Give its cycles with --latency, or "
                        + "name its handshake with --port NAME=start and NAME=done, or with NAME=valid for both");
    }

    /** Whether each call must find the core as its reset leaves it. */
    boolean needsRestart(Directions directions) {
        return sums(directions) || directions.hasSteps() || kind == Kind.STEPPED;
    }

    /** Whether the outputs count only after a call's last item. */
    boolean sums(Directions directions) {
        return kind == Kind.ACCUMULATOR
                || (directions.roles().containsValue("sum")
                        && directions.folds().isEmpty());
    }

    /** Takes the ports of the handshake. */
    void connect(FreePorts ports, WrapperText wiring, ServiceDraft draft) {
        if (kind == Kind.STEPPED) {
            connectStepped(ports.directions().latency().orElse(0), wiring, draft);
            return;
        }
        wiring.declare("wire", 1, "offered", "taken", "answered");
        ports.take(marks::contains);
        if (kind == Kind.FIXED_LATENCY) {
            connectByLatency(ports.directions().latency().orElse(0), wiring);
            return;
        }
        if (kind == Kind.ACCUMULATOR) {
            wiring.drive(marks.get(0), "offered");
            wiring.line("assign {taken, answered} = {1'b1, offered};");
            draft.guessed(
                    "the core sums up the items that come with " + marks.get(0).name() + ". Each call resets it "
                            + "first, and reads its outputs 15 cycles after the last. If it answers "
                            + "each item, give --latency");
            return;
        }
        String done = WrapperText.wireOf(marks.get(1));
        Optional<Port> ready = ports.takeBits(false, "ap_ready", "").stream().findFirst();
        ports.takeBits(false, "ap_idle|(o_)?(busy|ready|idle)(_o)?", "");
        if (kind == Kind.PIPELINE || ready.isPresent()) {
            wiring.drive(marks.get(0), "offered");
            wiring.line("assign {taken, answered} = {"
                    + ready.map(WrapperText::wireOf).orElse("1'b1") + ", " + done + "};");
        } else {
            BlockSteps.connect(marks.get(0), done, ports, wiring);
        }
        String name = marks.get(0).name();
        draft.guessed(
                kind == Kind.PIPELINE
                        ? "the core takes an item in any cycle with " + name + ", and answers each with "
                                + marks.get(1).name()
                                + ". If it needs N items without a gap, as an FFT does, give --block N. "
                                + "If it keeps a state, as a filter does, give --restart. "
                                + "If it takes one at a time, give --port "
                                + name + "=start"
                        : name + " starts an item, and " + marks.get(1).name() + " ends it");
    }

    private void connectStepped(int latency, WrapperText wiring, ServiceDraft draft) {
        wiring.declare("wire", 1, "stepping");
        wiring.drive(marks.get(0), "stepping");
        wiring.line("""
        socket_item_steps #(.LATENCY(%d)) stepper (
            .clk(clk), .resetn(resetn && !%s), .s_last(in_last), .s_valid(in_valid), .s_ready(in_ready),
            .enable(stepping), .begins(%s), .m_valid(out_valid), .m_ready(out_ready)
        );""".formatted(latency, Restart.SIGNAL, latency == 0 ? WrapperText.wireOf(marks.get(1)) : "1'b0"));
        draft.guessed("the core takes an item and gives an answer with each "
                + marks.get(0).name() + ", the first "
                + (latency == 0 ? "with " + marks.get(1).name() : "after " + latency + " of them")
                + ". Each call resets it first. If it works on N items together, as an FFT does, give --block N");
    }

    private static void connectByLatency(int cycles, WrapperText wiring) {
        wiring.line("assign taken = 1'b1;");
        if (cycles == 0) {
            wiring.line("assign answered = offered;");
            return;
        }
        wiring.declare("reg", cycles + 1, "under_way");
        wiring.line("always @(posedge clk) under_way <= resetn ? {under_way, offered} : 0;");
        wiring.line("assign answered = under_way[" + (cycles - 1) + "];");
    }
}
