package org.juggle.bitstreams.virtual;

import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.juggle.bitstreams.Geometry;

/** The regions of the virtual board, in the order of the static design's sockets. */
public enum VirtualRegion {
    R0(0, 0, 1),
    R1(1, 1, 1),
    R2(2, 2, 1),
    R3(3, 3, 1),
    R01(4, 0, 2),
    R23(5, 2, 2);

    public static final Geometry GEOMETRY = Geometry.XC7Z020;

    private final int socket;
    private final int firstSlot;
    private final int slotCount;

    VirtualRegion(int socket, int firstSlot, int slotCount) {
        this.socket = socket;
        this.firstSlot = firstSlot;
        this.slotCount = slotCount;
    }

    /** The name as people write it, such as {@code r01}. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    public int socket() {
        return socket;
    }

    public List<Integer> slots() {
        return IntStream.range(firstSlot, firstSlot + slotCount).boxed().toList();
    }

    /** Its positions in {@link #GEOMETRY}. */
    public BitSet frames() {
        BitSet frames = new BitSet();
        // Each slot has 25 logic columns, which is 10,000 LUTs. Slots 0 to 2 lie above each other on
        // the right of the die, and slot 3 is to the left of slot 2, below the processors.
        for (int slot : slots()) {
            boolean right = slot < 3;
            int row = Math.min(slot, 2);
            frames.or(GEOMETRY.columns(Geometry.LOGIC_BLOCK, row, right ? 42 : 11, right ? 71 : 41));
            frames.or(GEOMETRY.columns(Geometry.BRAM_BLOCK, row, right ? 4 : 1, right ? 5 : 3));
        }
        return frames;
    }
}
