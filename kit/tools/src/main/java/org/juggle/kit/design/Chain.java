package org.juggle.kit.design;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.juggle.kit.design.Block.Bus;

/** The blocks that one stream passes, with the DMA that feeds it and the one that takes it. Either may be missing. */
record Chain(Optional<Block> sender, List<Block> blocks, Optional<Block> receiver) {
    /** Finds each chain that begins or ends at a DMA which Juggle can drive, and names the other DMAs. */
    static List<Chain> allOf(Handoff design, List<String> undrivable) {
        List<Block> free = new ArrayList<>();
        for (Block dma : design.blocks().stream().filter(Block::isDma).toList()) {
            obstacle(design, dma).ifPresentOrElse(why -> undrivable.add(dma + ": " + why), () -> free.add(dma));
        }
        List<Chain> chains = new ArrayList<>();
        for (boolean downstream : new boolean[] {true, false}) {
            for (Block dma : List.copyOf(free)) {
                Optional<Bus> stream = dma.streams(downstream).stream().findFirst();
                if (free.contains(dma) && stream.isPresent()) {
                    Optional<Chain> chain = follow(design, dma, stream.get(), free);
                    free.remove(dma);
                    chain.flatMap(Chain::receiver).ifPresent(free::remove);
                    chain.ifPresentOrElse(
                            chains::add,
                            () -> undrivable.add(dma + ": its stream forks, joins another, or ends at a DMA that "
                                    + "cannot be used. A core has at most one stream each way."));
                }
            }
        }
        return chains;
    }

    private static Optional<String> obstacle(Handoff design, Block dma) {
        if (dma.parameter("C_INCLUDE_SG", 0) != 0) {
            return Optional.of("it is built for scatter-gather, and Juggle uses direct mode. Turn that engine off.");
        }
        if (dma.parameter("C_MICRO_DMA", 0) != 0) {
            return Optional.of("a micro DMA moves only one burst at a time.");
        }
        if (Stream.of("MM2S", "S2MM")
                .anyMatch(way -> dma.parameter("C_M_AXI_" + way + "_DATA_WIDTH", 0) > 512
                        && dma.parameter("C_INCLUDE_" + way + "_DRE", 0) == 0)) {
            return Optional.of("its memory port is wider than 512 bits, and Juggle aligns its buffers to 64 bytes.");
        }
        if (lengthBits(dma) < 11) {
            return Optional.of("its length register has fewer than 11 bits.");
        }
        return design.registersOf(dma).isEmpty() ? Optional.of("it has no address.") : Optional.empty();
    }

    static long lengthBits(Block dma) {
        return Math.min(26, dma.parameter("C_SG_LENGTH_WIDTH", 14));
    }

    private static Optional<Chain> follow(Handoff design, Block dma, Bus first, List<Block> free) {
        boolean downstream = first.isMaster();
        List<Block> blocks = new ArrayList<>();
        Block at = dma;
        Optional<Bus> stream = Optional.of(first);
        for (int hops = 0; stream.isPresent(); hops++) {
            String net = stream.get().net();
            Optional<Block> next = design.across(at, stream.get());
            if (next.isEmpty()) {
                break;
            }
            at = next.get();
            if (at.isDma()) {
                boolean closes = downstream && free.contains(at);
                return closes ? Optional.of(new Chain(Optional.of(dma), blocks, next)) : Optional.empty();
            }
            if (hops > 2 * design.blocks().size() || (!at.isDecoupler() && forksOrJoins(at))) {
                return Optional.empty();
            }
            if (at.isDecoupler()) {
                stream = throughDecoupler(at, net);
            } else {
                blocks.add(downstream ? blocks.size() : 0, at);
                stream = at.streams(downstream).stream().findFirst();
            }
        }
        Optional<Block> none = Optional.empty();
        return Optional.of(
                new Chain(downstream ? Optional.of(dma) : none, blocks, downstream ? none : Optional.of(dma)));
    }

    private static boolean forksOrJoins(Block block) {
        return block.streams(true).size() > 1 || block.streams(false).size() > 1;
    }

    static Optional<Bus> throughDecoupler(Block decoupler, String net) {
        return decoupler.buses.stream()
                .filter(entry -> entry.net().equals(net))
                .flatMap(entry ->
                        decoupler.buses.stream().filter(exit -> exit.name().equals(WireTracer.otherSide(entry.name()))))
                .findFirst();
    }

    List<Block> dmas() {
        return Stream.concat(sender.stream(), receiver.stream()).distinct().toList();
    }
}
