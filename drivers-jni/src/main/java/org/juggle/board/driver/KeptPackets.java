package org.juggle.board.driver;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a stream has overwritten in its output, for as long as it may have to be put back. Packets stay where the DMA
 * had them until the call memory is needed for something else. Then they spill into native memory, as the garbage
 * collector would copy them again and again. Thread-safe, as whoever takes the region away spills them.
 */
final class KeptPackets {
    private record Kept(int offset, ByteBuffer bytes, boolean isSpilt) {}

    private final CallMemory memory;
    private final Copies copies;
    private final List<Kept> packets = new ArrayList<>();
    private final int streamBytes;

    /** Where its part of the call memory ends, or 0 if it has none. */
    private volatile int end;

    /** One block for the whole stream, which malloc can use again without new page faults; or 0. */
    private long spillAddress;

    private boolean isLost;

    KeptPackets(CallMemory memory, Copies copies, int streamBytes) {
        this.memory = memory;
        this.copies = copies;
        this.streamBytes = streamBytes;
    }

    int end() {
        return end;
    }

    /** Room in which a packet can stay, or null if none is left. The caller holds the region. */
    @Nullable
    DmaArea reserve(int bytes) {
        int from = memory.lendTo(this);
        if (bytes > memory.area().size() - from) {
            return null;
        }
        end = from + (int) CallMemory.inLines(bytes);
        return memory.area().part(from, bytes);
    }

    synchronized void keep(int offset, DmaArea packet) {
        Kept kept = new Kept(offset, packet.bytes(), false);
        packets.add(memory.area().holds(packet) ? kept : spill(kept));
    }

    synchronized void keepCopy(int offset, ByteBuffer bytes) {
        packets.add(spill(new Kept(offset, bytes, false)));
    }

    /** Gives the call memory up. */
    synchronized void spillAll() {
        packets.replaceAll(kept -> kept.isSpilt ? kept : spill(kept));
        end = 0;
    }

    /** As {@link #spillAll}, for one who cannot be kept from using the call memory. */
    synchronized void evict() {
        try {
            spillAll();
        } catch (IllegalStateException noMemory) {
            isLost = true;
            erase();
        }
    }

    private Kept spill(Kept kept) {
        spillAddress = spillAddress == 0 ? Drivers.allocate(streamBytes) : spillAddress;
        if (spillAddress == 0) {
            // An exception, unlike an error, leaves the call to Java once the stream has been undone.
            throw new IllegalStateException("there is no memory for the packets beyond the DMA memory");
        }
        ByteBuffer copy = Drivers.viewOf(spillAddress + kept.offset, kept.bytes.remaining());
        copies.copy(kept.bytes, copy, 0);
        return new Kept(kept.offset, copy, true);
    }

    synchronized void writeTo(ByteBuffer output) {
        if (isLost) {
            throw new IllegalStateException("there was no memory to keep what a stream overwrote");
        }
        for (Kept kept : packets) {
            copies.copy(kept.bytes, output, kept.offset);
        }
    }

    synchronized void erase() {
        // Each leaves the list first, so that an error here cannot have it put back as zeros.
        while (!packets.isEmpty()) {
            Kept kept = packets.remove(packets.size() - 1);
            if (kept.isSpilt) {
                Drivers.wipe(spillAddress + kept.offset, kept.bytes.capacity());
            }
        }
        end = 0;
        long unused = spillAddress;
        spillAddress = 0;
        if (unused != 0) {
            Drivers.free(unused);
        }
    }
}
