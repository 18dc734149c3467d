package org.juggle.board.driver;

import java.util.List;
import java.util.Map;
import org.juggle.bitstreams.Floorplan;
import org.juggle.board.file.BridgeKind;

/**
 * Where things are on a board. Addresses are the CPU's, and 0 stands for a block that is not there.
 *
 * @param sockets in the order of the floorplan's areas, and then those of fixed cores
 * @param fixedServices for each fixed core's name, the services that it implements
 */
public record BoardLayout(
        String name, Floorplan floorplan, List<Socket> sockets, Map<String, List<String>> fixedServices) {
    public BoardLayout(String name, Floorplan floorplan, List<Socket> sockets) {
        this(name, floorplan, sockets, Map.of());
    }

    /** An interrupt that is not wired. */
    public static final int NO_LINE = -1;

    /**
     * The DMA and the interrupt of each direction.
     *
     * @param maxBytes of a packet in its own buffers
     * @param packets how many those hold each way. With two, copying overlaps the fabric's work.
     * @param longestBytes of any transfer
     */
    public record Dma(
            long sendBase,
            long receiveBase,
            int sendLine,
            int receiveLine,
            int maxBytes,
            int packets,
            int longestBytes) {
        public static final Dma NONE = new Dma(0, NO_LINE, NO_LINE, 0);

        /** Juggle's own, for both directions, whose lengths have 26 bits. */
        public Dma(long base, int sendLine, int receiveLine, int maxBytes) {
            this(base, base, sendLine, receiveLine, maxBytes, 2, (1 << 26) - 1);
        }

        boolean exists() {
            return sendBase != 0 || receiveBase != 0;
        }
    }

    /** An ICAP controller, and the size of its buffer. */
    public record Icap(long base, boolean lite, Dma dma, int bufferBytes) {
        /** It holds the latest few bitstreams. */
        public static final int AMPLE_BYTES = 4 << 20;
        /** Where the CPU feeds the port, a copy is cheap beside the writing. */
        public static final int FIFO_BYTES = 64 << 10;
    }

    public record Bridge(BridgeKind kind, long base) {}

    /** A core's registers, interrupt, the register that resets it at a level, and whether it is declared to forget. */
    public record Core(
            long window, int windowBytes, boolean hasIdentity, int line, long reset, int resetLevel, boolean forgets) {}

    /** {@code memoryBytes} are for the buffers of a core's memory port, and for long packets. */
    public record Socket(String name, List<Integer> slots, Core core, List<Bridge> bridges, Dma dma, int memoryBytes) {
        /** Larger packets gain nothing, and keep other sessions waiting. */
        public static final int MAX_PACKET_BYTES = 256 << 10;
    }
}
