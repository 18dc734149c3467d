package org.juggle.kit.design;

import java.util.List;
import java.util.Optional;

/** A block design with a Zynq's processing system, as its hardware handoff file describes it. */
record Handoff(String name, String device, Block processor, List<Block> blocks) {
    boolean isUltraScale() {
        return !processor.type.equals("processing_system7");
    }

    /** The block's registers, as the processors see them. */
    Optional<Block.Range> registersOf(Block block) {
        return processor.ranges.stream()
                .filter(range -> range.block().equals(block.name) && !range.isMemory())
                .findFirst();
    }

    /** The block at the other end. */
    Optional<Block> across(Block block, Block.Bus bus) {
        return blocks.stream()
                .filter(other -> !other.equals(block))
                .filter(other -> other.buses.stream().anyMatch(end -> end.net().equals(bus.net())))
                .findFirst();
    }
}
