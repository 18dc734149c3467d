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
        return windowsOf(block).stream().filter(range -> !range.isMemory()).findFirst();
    }

    /** All that the processors see of the block, memories too. */
    List<Block.Range> windowsOf(Block block) {
        return processor.ranges.stream()
                .filter(range -> range.block().equals(block.name))
                .distinct()
                .toList();
    }

    /** The block at the other end of a stream, beyond any decouplers. */
    Optional<Block> beyondDecouplers(Block block, Block.Bus stream) {
        Optional<Block> far = across(block, stream);
        Block.Bus leg = stream;
        for (int hops = 0; far.isPresent() && far.get().isDecoupler() && hops < blocks.size(); hops++) {
            Optional<Block.Bus> next = Chain.throughDecoupler(far.get(), leg.net());
            if (next.isEmpty()) {
                break;
            }
            leg = next.get();
            far = across(far.get(), leg);
        }
        return far;
    }

    /** The block at the other end. */
    Optional<Block> across(Block block, Block.Bus bus) {
        return blocks.stream()
                .filter(other -> !other.equals(block))
                .filter(other -> other.buses.stream().anyMatch(end -> end.net().equals(bus.net())))
                .findFirst();
    }
}
