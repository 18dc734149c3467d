package org.juggle.kit.design;

import java.util.List;
import java.util.Optional;
import org.juggle.kit.design.Block.Range;
import org.juggle.kit.design.Interrupts.Line;

/**
 * What becomes one {@code [core]} of a board file, or with bridges one {@code [region]}.
 *
 * @param bridges each as the board file has it, as is {@code reset}
 * @param usesMemory whether it is a bus master of its own
 * @param uncovered a sentence for each of its windows and connections that the board file does not reach
 */
record CoreOrRegion(
        String name,
        List<Block> blocks,
        Optional<Range> registers,
        Optional<Line> interrupt,
        Optional<Channel> send,
        Optional<Channel> receive,
        List<String> bridges,
        Optional<String> reset,
        boolean usesMemory,
        List<String> uncovered) {
    /** What a core that is a bus master gets for the buffers of a call, until its user decides. */
    static final int MEMORY_BYTES = 1 << 20;

    /** One direction of a DMA. */
    record Channel(Range registers, long lengthBits, long addressBits, Optional<Line> interrupt) {}

    boolean isRegion() {
        return !bridges.isEmpty();
    }

    boolean needsBuffer() {
        return usesMemory || send.isPresent() || receive.isPresent();
    }
}
