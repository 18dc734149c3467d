package org.juggle.board.impl;

import java.util.List;
import org.juggle.bitstreams.Floorplan;
import org.juggle.board.file.BridgeKind;

/**
 * Where things are on a board. Addresses are the CPU's, and 0 stands for a block that is not there.
 *
 * @param sockets in the order of the floorplan's areas
 */
record BoardLayout(String name, Floorplan floorplan, List<Socket> sockets) {
    /** An interrupt that is not wired. */
    static final int NO_LINE = -1;

    /** A DMA, with the interrupt of each direction and the longest transfer that it is given. */
    record Dma(long base, int sendLine, int receiveLine, int maxBytes) {
        static final Dma NONE = new Dma(0, NO_LINE, NO_LINE, 0);
    }

    /** An ICAP controller, and the size of its buffer. */
    record Icap(long base, boolean lite, Dma dma, int bufferBytes) {
        /** It holds the latest few bitstreams. */
        static final int AMPLE_BYTES = 4 << 20;
        /** Where the CPU feeds the port, a copy is cheap beside the writing. */
        static final int FIFO_BYTES = 64 << 10;
    }

    record Bridge(BridgeKind kind, long base) {}

    /** A core's registers, interrupt and the register that resets it at a level. */
    record Core(long window, int windowBytes, boolean hasIdentity, int line, long reset, int resetLevel) {}

    record Socket(String name, List<Integer> slots, Core core, List<Bridge> bridges, Dma dma) {
        /** Larger packets gain nothing, and keep other sessions waiting. */
        static final int MAX_PACKET_BYTES = 256 << 10;
    }
}
