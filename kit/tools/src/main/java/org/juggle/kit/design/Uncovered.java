package org.juggle.kit.design;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.juggle.kit.design.Block.Bus;
import org.juggle.kit.design.Block.Range;

/** Goes through every window and bus interface of a core or region, and names those that its section does not reach. */
final class Uncovered {
    private final Handoff design;
    private final Chain chain;
    private final Block main;
    private final List<String> sentences = new ArrayList<>();

    private Uncovered(Handoff design, Chain chain, Block main) {
        this.design = design;
        this.chain = chain;
        this.main = main;
    }

    /** {@code main} is the block whose first registers and whose memory ports the section has. */
    static List<String> of(Handoff design, Chain chain, Block main) {
        Uncovered found = new Uncovered(design, chain, main);
        for (Block block : chain.blocks()) {
            found.nameWindows(block);
            block.buses.forEach(bus -> found.nameBus(block, bus));
            block.looseBuses.stream()
                    .filter(bus -> bus.isStream() || bus.isMemoryMapped())
                    .forEach(bus -> found.sentences.add((bus.isStream() ? "the stream " : "the AXI port ") + bus.name()
                            + " of " + block.name + ": it is left open, or wired pin by pin."));
        }
        for (Block dma : chain.dmas()) {
            dma.buses.stream().filter(Bus::isStream).forEach(stream -> found.nameStream(dma, stream));
        }
        return found.sentences;
    }

    static String describe(Range window) {
        return (window.isMemory() ? "the memory " : "the registers ")
                + (window.bus().isEmpty() ? "" : window.bus() + " ") + "of " + window.block() + " at "
                + BoardDraft.address(window.address());
    }

    private void nameWindows(Block block) {
        Optional<Range> covered = design.registersOf(main);
        for (Range window : design.windowsOf(block)) {
            if (covered.filter(range -> range.address() == window.address()).isEmpty()) {
                sentences.add(describe(window) + ": a core has one window of registers. Give it one AXI4-Lite port, or "
                        + "let register-bytes and the overlay's reg span both.");
            }
        }
    }

    private void nameBus(Block block, Bus bus) {
        if (bus.isStream()) {
            nameStream(block, bus);
        } else if (!bus.isMemoryMapped()) {
            sentences.add("the interface " + bus.name() + " of " + block.name + ": it is no AXI bus or stream.");
        } else if (bus.isMaster() && !block.equals(main)) {
            sentences.add("the memory port " + bus.name() + " of " + block.name + ": only " + main.name
                    + " is given addresses.");
        } else if (!bus.isMaster() && !hasAddress(block, bus)) {
            sentences.add("the registers " + bus.name() + " of " + block.name + ": the processors have no address "
                    + "for them.");
        }
    }

    /** A window need not say which interface it belongs to. */
    private boolean hasAddress(Block block, Bus slave) {
        List<Range> windows = design.windowsOf(block);
        long slaves = block.buses.stream()
                .filter(bus -> bus.isMemoryMapped() && !bus.isMaster())
                .count();
        return windows.stream().map(Range::bus).distinct().count() >= slaves
                || windows.stream().anyMatch(window -> window.bus().equalsIgnoreCase(slave.name()));
    }

    private void nameStream(Block block, Bus stream) {
        Optional<Block> far = design.beyondDecouplers(block, stream);
        Optional<Block> from = stream.isMaster() ? Optional.of(block) : far;
        Optional<Block> to = stream.isMaster() ? far : Optional.of(block);
        boolean isFirst = block.streams(stream.isMaster()).indexOf(stream) == 0;
        if (!isFirst || !isOnTheChain(from, chain.sender()) || !isOnTheChain(to, chain.receiver())) {
            sentences.add("the stream " + stream.name() + " of " + block.name + ": it "
                    + (stream.isMaster() ? "goes to " : "comes from ")
                    + far.map(Block::toString).orElse("a port of the design")
                    + ", and no DMA of this section carries it.");
        }
    }

    private boolean isOnTheChain(Optional<Block> end, Optional<Block> dma) {
        return end.isPresent()
                && !chain.dmas().isEmpty()
                && (end.equals(dma) || chain.blocks().contains(end.get()));
    }
}
