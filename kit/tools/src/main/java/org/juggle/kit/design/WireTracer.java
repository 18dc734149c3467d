package org.juggle.kit.design;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.juggle.kit.design.Block.Pin;

/** Follows single wires back to what drives them, through concatenations, slices and decouplers. */
final class WireTracer {
    /** One bit of a pin. */
    record End(Block block, Pin pin, int bit) {}

    /** Only a loop is longer. */
    private static final int MAX_HOPS = 16;

    private final List<Block> blocks;
    private final Map<String, End> drivers = new HashMap<>();

    WireTracer(List<Block> blocks) {
        this.blocks = blocks;
        for (Block block : blocks) {
            for (Pin pin : block.pins) {
                if (pin.isOutput() && !pin.net().isEmpty()) {
                    drivers.put(pin.net(), new End(block, pin, 0));
                }
            }
        }
    }

    Optional<End> sourceOf(Pin input, int bit) {
        return sourceOf(input, bit, MAX_HOPS);
    }

    private Optional<End> sourceOf(Pin input, int bit, int hops) {
        End driver = drivers.get(input.net());
        if (driver == null || hops == 0) {
            return Optional.empty();
        }
        Block block = driver.block;
        Optional<End> before;
        if (block.type.matches("[xi]lslice")) {
            int lowest = (int) block.parameter("DIN_TO", 0);
            before = block.pin("Din").map(pin -> new End(block, pin, bit + lowest));
        } else if (block.type.matches("[xi]lconcat")) {
            before = inputOfConcatenation(block, bit);
        } else if (block.isDecoupler()) {
            before = block.pin(otherSide(driver.pin.name())).map(pin -> new End(block, pin, bit));
        } else {
            return Optional.of(new End(block, driver.pin, bit));
        }
        return before.flatMap(end -> sourceOf(end.pin, end.bit, hops - 1));
    }

    /** A decoupler has each signal twice: {@code s_NAME} towards the static design, and {@code rp_NAME}. */
    static String otherSide(String name) {
        return name.startsWith("s_") ? "rp_" + name.substring(2) : name.replaceFirst("^rp_", "s_");
    }

    private static Optional<End> inputOfConcatenation(Block block, int bit) {
        int left = bit;
        for (int index = 0; ; index++) {
            Optional<Pin> input = block.pin("In" + index);
            if (input.isEmpty()) {
                return Optional.empty();
            }
            if (left < input.get().width()) {
                return Optional.of(new End(block, input.get(), left));
            }
            left -= input.get().width();
        }
    }

    /** Whether no block but these has an input on the pin's net. */
    boolean reachesOnly(Pin pin, List<Block> allowed) {
        return pin.net().isEmpty()
                || blocks.stream()
                        .filter(block -> !allowed.contains(block))
                        .flatMap(block -> block.pins.stream())
                        .noneMatch(other -> !other.isOutput() && other.net().equals(pin.net()));
    }
}
