package org.juggle.board.impl;

import java.util.BitSet;
import java.util.List;
import org.juggle.bitstreams.Geometry;

/** Where things are on a board. Addresses are the CPU's. */
record BoardLayout(String name, int idcode, Geometry geometry, Port port, List<Socket> sockets) {
    /** The configuration port. Without a DMA, {@code dma} is 0. */
    record Port(long base, long dma, int dmaInterrupt) {}

    /** A region, with the addresses of its core, bridge and DMA. */
    record Socket(
            String name,
            List<Integer> slots,
            BitSet frames,
            long window,
            int interrupt,
            long bridge,
            long dma,
            int dmaInterrupt) {}
}
