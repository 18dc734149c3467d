package org.juggle.board.driver;

import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import org.juggle.comodule.HardwareFault;
import org.juggle.comodule.Trailer;

/** A region's DMA with its memory. Its user holds the region and the bus. */
final class RegionDma {
    /** AXI DMA takes only multiples of its memory's width as addresses. This does for up to 512 bits. */
    static final int ALIGNMENT = 64;

    // Two statuses of the C drivers.
    private static final int DMA_OVERFLOW = -8;
    private static final int DMA_TIMEOUT = -9;

    /** Words the fault for a status of the C drivers, with a detail. */
    interface Faults {
        HardwareFault of(int status, String detail);
    }

    /** Where a packet comes from and where its answer goes. Either may be empty. */
    record Packet(DmaArea sent, DmaArea answer) {
        static final Packet NONE = new Packet(DmaArea.NONE, DmaArea.NONE);
    }

    final BoardLayout.Dma layout;
    final CallMemory memory;
    final BufferPool pool;
    final Copies copies;
    private final long region;
    private final Faults faults;
    private final DmaArea toDevice;
    private final DmaArea fromDevice;

    RegionDma(long region, BoardLayout.Dma layout, CallMemory memory, BufferPool pool, Copies copies, Faults faults) {
        this.region = region;
        this.layout = layout;
        this.memory = memory;
        this.pool = pool;
        this.copies = copies;
        this.faults = faults;
        this.toDevice = layout.exists() ? DmaArea.of(region, DmaArea.Kind.TO_DEVICE) : DmaArea.NONE;
        this.fromDevice = layout.exists() ? DmaArea.of(region, DmaArea.Kind.FROM_DEVICE) : DmaArea.NONE;
    }

    /** The DMA's own buffers, which packets take in turn. */
    DmaArea sendBuffer(int packet, int bytes) {
        return toDevice.part(packet % layout.packets() * layout.maxBytes(), bytes);
    }

    DmaArea answerBuffer(int packet, int bytes) {
        return fromDevice.part(packet % layout.packets() * layout.maxBytes(), bytes);
    }

    /**
     * Sends one packet, and lets {@code take} have its answer. What is beyond the DMA's own buffers goes through the
     * call memory.
     */
    int transfer(ByteBuffer input, int capacity, boolean untilFull, long maxCycles, Consumer<ByteBuffer> take) {
        int send = input.remaining();
        boolean answerIsLong = capacity + (untilFull ? ALIGNMENT : 0) > layout.maxBytes();
        if (send > layout.maxBytes() || answerIsLong) {
            memory.reclaim();
        }
        int free = memory.firstFree();
        DmaArea sent = pool.readable(input);
        if (sent == null) {
            sent = send > layout.maxBytes() ? memory.area().part(free, send) : sendBuffer(0, send);
            free += send > layout.maxBytes() ? (int) CallMemory.inLines(send) : 0;
            copies.copy(input, sent.bytes(), 0);
        }
        DmaArea answer = answerIsLong ? memory.area().part(free, capacity) : answerBuffer(0, capacity);
        int received = transfer(new Packet(sent, answer), untilFull, maxCycles);
        take.accept(answer.bytes().limit(received));
        return received;
    }

    /** Sends one packet, and puts its answer into the output once {@code accept} has seen its length. */
    int exchange(ByteBuffer input, ByteBuffer output, long maxCycles, IntConsumer accept) {
        int capacity = Math.min(output.remaining(), layout.maxBytes());
        DmaArea sent = pool.readable(input);
        DmaArea answer = sent == null || Overlap.of(input, output) != Overlap.APART ? null : pool.writable(output);
        if (sent == null || answer == null) {
            return transfer(input, capacity, false, maxCycles, bytes -> {
                accept.accept(bytes.remaining());
                copies.copy(bytes, output, output.position());
            });
        }
        int received = transfer(new Packet(sent, answer.part(0, capacity)), false, maxCycles);
        accept.accept(received);
        return received;
    }

    /** As {@link #exchange}, always on copies. With {@code kept}, the copy of the input stays there. */
    int exchangeCopies(
            ByteBuffer input,
            ByteBuffer output,
            @Nullable KeptPackets kept,
            Trailer trailer,
            long maxCycles,
            IntConsumer accept) {
        int size = input.remaining();
        int extra = trailer.text().remaining();
        DmaArea lasting = kept == null ? null : kept.reserve(size + extra);
        Packet packet =
                new Packet(lasting != null ? lasting : sendBuffer(0, size + extra), answerBuffer(0, size + extra));
        copies.copy(input, packet.sent.bytes(), 0);
        copies.copy(trailer.text(), packet.sent.bytes(), size);
        if (kept != null) {
            kept.keep(0, packet.sent.part(0, size));
        }
        accept.accept(transfer(packet, false, maxCycles) - extra);
        copies.copy(packet.answer.bytes().slice(0, size), output, 0);
        copies.copy(
                packet.answer.bytes().slice(size, extra),
                trailer.answer(),
                trailer.answer().position());
        return size;
    }

    private int transfer(Packet packet, boolean untilFull, long maxCycles) {
        boolean hasEnded = false;
        try {
            long received = Drivers.transfer(
                    region,
                    packet.sent.address(),
                    packet.sent.size(),
                    packet.answer.address(),
                    packet.answer.size(),
                    untilFull,
                    Math.max(0, maxCycles));
            check(received, packet, untilFull);
            hasEnded = true;
            return (int) received;
        } finally {
            if (!hasEnded) {
                stop();
            }
            Reference.reachabilityFence(packet);
        }
    }

    /** Writes the caches back, so that the packet can begin. */
    void handOver(Packet packet) {
        handOver(packet.sent, true);
        handOver(packet.answer, true);
    }

    /** Lets the CPU see the answer. */
    void takeBack(Packet packet) {
        handOver(packet.answer, false);
    }

    private void handOver(DmaArea area, boolean toDma) {
        check(Drivers.handOver(region, area.address(), area.size(), toDma), Packet.NONE, false);
    }

    /** It follows the packet under way, if there is one, without a gap. */
    void begin(Packet packet) {
        check(
                Drivers.begin(
                        region,
                        packet.sent.address(),
                        packet.sent.size(),
                        packet.answer.address(),
                        packet.answer.size()),
                Packet.NONE,
                false);
    }

    /** Waits for the whole answer to the oldest packet that was begun. */
    void end(Packet packet, long maxCycles) {
        long received = Drivers.end(region, Math.max(0, maxCycles));
        check(received, packet, false);
        requireWhole((int) received, packet.answer.size());
    }

    static void requireWhole(int received, int expected) {
        if (received != expected) {
            throw new HardwareFault("the core answered with " + received + " bytes, not " + expected
                    + ": that is where it raised tlast");
        }
    }

    /** After a failure, so that the DMA leaves a caller's board buffers alone. Isolating reports one that is stuck. */
    void stop() {
        Drivers.stopDma(region);
    }

    private void check(long result, Packet packet, boolean untilFull) {
        if (result < 0) {
            throw faults.of((int) result, aboutLast((int) result, packet.answer.size(), untilFull));
        }
    }

    private String aboutLast(int status, int capacity, boolean untilFull) {
        if (status == DMA_OVERFLOW) {
            return ": no tlast ended the " + capacity + " bytes received";
        }
        long received = status == DMA_TIMEOUT && capacity != 0 && !untilFull ? Drivers.received(region) : -1;
        return received >= 0 && received < capacity ? ": " + received + " bytes were received, and no tlast" : "";
    }
}
