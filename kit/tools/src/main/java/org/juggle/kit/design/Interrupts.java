package org.juggle.kit.design;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import org.juggle.kit.design.Block.Pin;
import org.juggle.kit.design.WireTracer.End;

/** Where each block's interrupts arrive. */
final class Interrupts {
    /** An input of the processors, or of an AXI interrupt controller. */
    sealed interface Line permits Direct, Controlled {}

    /** @param number as a device tree counts shared interrupts */
    record Direct(int number) implements Line {
        /** PYNQ's images have a UIO node of their own on the fabric's first line. */
        boolean isPynqs() {
            return number == FIRST_OF_ZYNQ_7000 || number == FIRST_OF_ULTRASCALE;
        }
    }

    record Controlled(Block controller, Direct output, int input) implements Line {}

    private static final int FIRST_OF_ZYNQ_7000 = 29;
    private static final int FIRST_OF_ULTRASCALE = 89;
    private static final int GROUP = 8;
    private static final int MAX_INPUTS = 32;

    private final WireTracer wiring;
    private final List<String> undrivable;
    private final Map<End, Line> lines = new HashMap<>();

    Interrupts(Handoff design, WireTracer wiring, List<String> undrivable) {
        this.wiring = wiring;
        this.undrivable = undrivable;
        Block processor = design.processor();
        boolean reversed = "REVERSE".equals(processor.parameters.get("C_IRQ_F2P_MODE"));
        addDirect(processor.pin("IRQ_F2P"), 2 * GROUP, bit -> {
            int index = reversed ? 2 * GROUP - 1 - bit : bit;
            return index < GROUP ? FIRST_OF_ZYNQ_7000 + index : 52 + index - GROUP;
        });
        addDirect(processor.pin("pl_ps_irq0"), GROUP, bit -> FIRST_OF_ULTRASCALE + bit);
        addDirect(processor.pin("pl_ps_irq1"), GROUP, bit -> 104 + bit);
        for (Block block : design.blocks()) {
            if (block.type.equals("axi_intc")) {
                addController(block, design.registersOf(block).isPresent());
            }
        }
    }

    private void addDirect(Optional<Pin> pin, int mostBits, IntUnaryOperator numbering) {
        for (int bit = 0; pin.isPresent() && bit < Math.min(mostBits, pin.get().width()); bit++) {
            Direct line = new Direct(numbering.applyAsInt(bit));
            wiring.sourceOf(pin.get(), bit)
                    .ifPresent(source -> add(source, line, !source.pin().sense().matches(".*(EDGE|LOW).*")));
        }
    }

    private void addController(Block controller, boolean hasRegisters) {
        Optional<Pin> inputs = controller.pin("intr");
        boolean setsSingleBits = controller.parameter("C_HAS_SIE", 1) + controller.parameter("C_HAS_CIE", 1) == 2;
        if (!(of(controller, "irq").orElse(null) instanceof Direct output)
                || !hasRegisters
                || !setsSingleBits
                || inputs.isEmpty()) {
            undrivable.add(controller + ": it needs registers with SIE and CIE, and a line straight to the "
                    + "processors. What it serves is polled.");
            return;
        }
        long edges = controller.parameter("C_KIND_OF_INTR", 0);
        for (int bit = 0; bit < Math.min(MAX_INPUTS, inputs.get().width()); bit++) {
            Controlled line = new Controlled(controller, output, bit);
            boolean isLevel = (edges >>> bit & 1) == 0;
            wiring.sourceOf(inputs.get(), bit).ifPresent(source -> add(source, line, isLevel));
        }
    }

    private void add(End source, Line line, boolean isLevel) {
        if (isLevel) {
            lines.putIfAbsent(source, line);
        } else {
            undrivable.add("the interrupt " + source.pin().name() + " of " + source.block()
                    + ": it is taken on an edge, and Juggle waits for a high level. "
                    + "Change that in the design, or poll.");
        }
    }

    Optional<Line> of(Block block, String pinName) {
        return block.pin(pinName).map(pin -> lines.get(new End(block, pin, 0)));
    }

    /** The first of the block's that is wired. */
    Optional<Line> of(Block block) {
        return block.pins.stream()
                .flatMap(pin -> Optional.ofNullable(lines.get(new End(block, pin, 0))).stream())
                .findFirst();
    }
}
