package org.juggle.kit.importer;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.juggle.flow.hdl.DesignException;
import org.juggle.flow.hdl.Port;

/** Streams an array through a core that takes one item at a time on plain ports: as a map, or as a fold. */
final class ItemPorts {
    private static final int WIDEST = 1024;
    private static final int LENGTH_BITS = 28;
    private static final int LARGEST_SAMPLE = 16_384;

    private final FreePorts ports;
    private final Directions directions;
    private final WrapperText wiring;
    private final ServiceDraft draft;
    private final OwnRegisters own;
    private final Signs signs;
    /** An output's value in the cycle of the answer. */
    private final Function<Port, String> answerOf;

    ItemPorts(
            FreePorts ports,
            WrapperText wiring,
            ServiceDraft draft,
            OwnRegisters own,
            Signs signs,
            Function<Port, String> answerOf) {
        this.ports = ports;
        this.directions = ports.directions();
        this.wiring = wiring;
        this.draft = draft;
        this.own = own;
        this.signs = signs;
        this.answerOf = answerOf;
    }

    void connect(ItemPace pace) throws DesignException {
        wiring.comment("An array goes through the core, item by item.");
        pace.connect(ports, wiring, draft);
        List<Port> stateIn = new ArrayList<>();
        List<Port> stateOut = new ArrayList<>();
        for (Map.Entry<String, String> fold : directions.folds().entrySet()) {
            Port output = Directions.named(fold.getKey(), ports.all());
            Port input = Directions.named(fold.getValue(), ports.all());
            if (output.isInput() || !input.isInput() || output.width() != input.width()) {
                throw new DesignException("--fold takes an output and an input of the same width, not "
                        + output.declaration() + " and " + input.declaration());
            }
            stateOut.add(output);
            stateIn.add(input);
            ports.take(List.of(output, input)::contains);
        }
        Lanes items = lanesOf(true, pace);
        String input = connectInput(items, pace);
        if (pace.sums(directions)) {
            connectSum();
        } else if (stateIn.isEmpty()) {
            connectMap(items, lanesOf(false, pace), input, pace);
        } else if (directions.block() != 1) {
            throw new DesignException("a fold takes one item at a time, so it has no --block");
        } else {
            connectFold(Lanes.of(stateIn), Lanes.of(stateOut));
        }
    }

    /** Where some ports are named like their valid, as in_re is like in_valid, the others are settings. */
    private Lanes lanesOf(boolean inputs, ItemPace pace) throws DesignException {
        List<Port> candidates = ports.all().stream()
                .filter(port -> port.isInput() == inputs && directions.isOpen(port))
                .filter(port -> !port.name().startsWith(LoosePorts.SIZE_OF_HLS4ML))
                .toList();
        String mark = pace.kind() == ItemPace.Kind.PIPELINE || pace.kind() == ItemPace.Kind.ACCUMULATOR
                ? pace.marks().get(inputs ? 0 : 1).name()
                : "";
        String prefix = mark.substring(0, mark.lastIndexOf('_') + 1);
        List<Port> alike = candidates.stream()
                .filter(port -> port.name().startsWith(prefix))
                .toList();
        Lanes lanes = Lanes.of(ports.take((alike.isEmpty() ? candidates : alike)::contains), draft);
        if (lanes.ports().isEmpty() || lanes.beatBits() > WIDEST) {
            throw new DesignException("an item's " + (inputs ? "inputs" : "outputs") + " must take from 1 to " + WIDEST
                    + " bits, not " + lanes.usedElements() * lanes.elementBits()
                    + ". --port NAME=value makes a port a setting, which is no part of an item");
        }
        return lanes;
    }

    private String typeOf(Lanes lanes) {
        return draft.elementType(lanes.elementBits(), lanes.names()) + "[]";
    }

    private String connectInput(Lanes items, ItemPace pace) {
        String input = draft.parameter("@StreamIn", typeOf(items), "input", 0);
        int unit = items.beatElements() * directions.block();
        if (unit != 1) {
            draft.require(input + ".length % " + unit + " == 0");
            for (int length : List.of(unit, 3 * unit, Math.max(4, LARGEST_SAMPLE / unit) * unit)) {
                draft.suggest(Map.of(input, "random*" + length));
            }
        }
        draft.guessed("an item is " + count(items) + " of " + input + ": " + items.describe()
                + ". For a port that stays the same throughout a call, give --port NAME=value");
        wiring.declare("wire", items.beatBits(), "next_data", "in_data", "item");
        wiring.declare("wire", 1, "next_last", "next_valid", "next_ready", "in_last", "in_valid", "in_ready");
        if (pace.kind() == ItemPace.Kind.START_AND_DONE && items.beatBits() > Long.SIZE) {
            wiring.comment("The core works on one item while the next is gathered.");
            wiring.declare("reg", items.beatBits() + 2, "held");
            wiring.line("always @(posedge clk)\n    if (!resetn) held <= 0;\n"
                    + "    else if (next_ready) held <= {next_data, next_last, next_valid};");
            wiring.line("assign {in_data, in_last, in_valid, next_ready} = {held, !held[0] || in_ready};");
        } else {
            wiring.line("assign {in_data, in_last, in_valid} = {next_data, next_last, next_valid};");
            wiring.line("assign next_ready = in_ready;");
        }
        new ItemStreams(wiring).connectInput(items.beatBits());
        items.ports().forEach(port -> wiring.drive(port, items.sliceOf("item", port)));
        return input;
    }

    private static String count(Lanes lanes) {
        return lanes.beatElements() + (lanes.beatElements() == 1 ? " element" : " elements");
    }

    private String resultOf(Lanes outputs) {
        return outputs.joined(answerOf, signs);
    }

    private void connectMap(Lanes items, Lanes answers, String input, ItemPace pace) {
        OwnRegisters.Added bytes = own.writable("answer_bytes", LENGTH_BITS);
        String length = ServiceDraft.scaledLength(input, items.beatElements(), answers.beatElements());
        draft.returns("@StreamOut(length = \"" + length + "\", bytesTo = " + bytes.constant() + ")", typeOf(answers));
        draft.guessed("each item's answer is " + count(answers) + " of the result: " + answers.describe());
        wiring.declare("wire", answers.beatBits(), "result", "out_data");
        wiring.declare("wire", 1, "out_valid", "out_ready");
        wiring.line("assign result = " + resultOf(answers) + ";");
        if (pace.kind() == ItemPace.Kind.STEPPED) {
            wiring.line("assign {item, out_data} = {in_data, result};");
        } else {
            queueAnswers(items, answers, pace);
        }
        new ItemStreams(wiring).connectOutput(answers.beatBits(), bytes.signal());
    }

    private void queueAnswers(Lanes items, Lanes answers, ItemPace pace) {
        // Room for the blocks that come in, go through and go out, and for a latency that is not known.
        int depth = Math.max(
                4 * directions.block(),
                pace.kind() == ItemPace.Kind.PIPELINE
                        ? 256
                        : directions.latency().orElse(0) + 32);
        wiring.instance(
                "socket_item_map #(.IN(" + items.beatBits() + "), .OUT(" + answers.beatBits() + "), .BLOCK("
                        + directions.block() + "), .DEPTH_BITS("
                        + (Integer.SIZE - Integer.numberOfLeadingZeros(depth - 1))
                        + "))",
                "mapping",
                ".s_data(in_data), .s_valid(in_valid), .s_ready(in_ready)",
                ".item(item), .offered(offered), .taken(taken), .result(result), .answered(answered)",
                ".m_data(out_data), .m_valid(out_valid), .m_ready(out_ready)");
    }

    private void connectSum() {
        wiring.declare("reg", 1, "summed");
        wiring.line("assign {item, offered, in_ready} = {in_data, in_valid, taken};");
        wiring.line("always @(posedge clk) summed <= resetn && !" + Restart.SIGNAL
                + " && (summed || answered && in_last);");
        draft.await(
                "@DoneWhen(register = " + own.readable("summed", 1, "summed").constant() + ", mask = 1)");
        wiring.line("assign {m_axis_tdata, m_axis_tkeep, m_axis_tlast, m_axis_tvalid} = 0;");
    }

    private void connectFold(Lanes before, Lanes after) {
        Port only = before.ports().get(0);
        boolean isOnePort = before.ports().size() == 1;
        int bits = isOnePort ? only.width() : Math.max(Long.SIZE + 1, before.usedElements() * before.elementBits());
        String name = isOnePort ? only.name() : "state";
        wiring.declare("wire", Math.max(2, bits), "state");
        wiring.declare("wire", 1, "folded");
        OwnRegisters.Added first = own.writable(name, bits);
        OwnRegisters.Added control = own.readable("control", 1, "folded");
        draft.input(first.constant(), name, bits);
        draft.output(own.readable("last_state", bits, "state").constant(), name, bits);
        draft.annotate("@Start(register = " + control.constant() + ")");
        draft.await("@DoneWhen(register = " + control.constant() + ", mask = 1)");
        draft.found("a fold. Its state is " + FreePorts.namesOf(before.ports())
                + (isOnePort ? "" : ", each from a multiple of " + before.elementBits() + " bits on")
                + ": an argument before the first item, and the result after the last");
        wiring.line("assign item = in_data;");
        before.ports().forEach(port -> wiring.drive(port, before.sliceOf("state", port)));
        wiring.instance(
                "socket_item_fold #(.STATE(" + Math.max(2, bits) + "))",
                "folding",
                ".load(" + control.isWritten() + "), .first_state(" + first.signal() + ")",
                ".s_last(in_last), .s_valid(in_valid), .s_ready(in_ready), .offered(offered), .taken(taken)",
                ".state(state), .result(" + resultOf(after) + "), .answered(answered), .finished(folded)");
        wiring.line("assign {m_axis_tdata, m_axis_tkeep, m_axis_tlast, m_axis_tvalid} = 0;");
    }
}
