package org.juggle.board.driver;

import static java.util.Objects.requireNonNull;

import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.BooleanSupplier;
import java.util.function.LongUnaryOperator;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.juggle.board.PacketStream;
import org.juggle.board.driver.RegionDma.Packet;
import org.juggle.comodule.Trailer;

/** While the fabric works on one packet, the CPU copies the last one's answer out and the next one in. */
final class OverlappedStream implements PacketStream {
    /** Where nothing is copied, packets end only so that others can have the core. */
    private static final int UNCOPIED_PACKET_BYTES = 1 << 20;

    /** Nothing hides the first copy in or the last copy out, so packets grow from this size and shrink to it. */
    private static final int END_PACKET_BYTES = 64 << 10;

    private static final ByteBuffer NOTHING = ByteBuffer.allocate(0);

    /** How a failure is kept from doing harm. */
    private enum Safety {
        /** The input is apart, and the output may be overwritten. */
        NOT_NEEDED,
        /** In place: the copies that were sent are kept, and put back after a failure. */
        KEEP_INPUT,
        /** What the output held is kept, and put back after a failure. */
        KEEP_OUTPUT
    }

    private final RegionDma dma;
    private final Predicate<BooleanSupplier> holdingRegion;
    private final ByteBuffer input;
    private final ByteBuffer output;
    private final boolean ownsInput;
    private final Safety safety;
    private final KeptPackets kept;

    /** Either side as the DMA reaches it without a copy, if it does and may. */
    private final @Nullable DmaArea uncopiedInput;

    private final @Nullable DmaArea uncopiedOutput;
    private final int packetBytes;
    private final boolean tapers;
    /** In the last packet, or else in one of its own. */
    private @Nullable Trailer trailer;

    private @Nullable Trailer trailerAlone;
    private int preparedPackets;

    /** The bytes that the core has answered. */
    private int done;

    private boolean hasEnded;

    /** {@code holdingRegion} runs a step with the region and the bus held, and returns its result. */
    OverlappedStream(
            RegionDma dma,
            Predicate<BooleanSupplier> holdingRegion,
            ByteBuffer input,
            ByteBuffer output,
            boolean mayOverwrite) {
        this.dma = dma;
        this.holdingRegion = holdingRegion;
        Overlap overlap = Overlap.of(input, output);
        // Answers would overwrite what has yet to be sent.
        this.ownsInput = overlap == Overlap.TANGLED;
        this.input = ownsInput ? dma.copies.toHeap(input) : input.slice();
        this.output = output.slice();
        this.kept = new KeptPackets(dma.memory, dma.copies, input.remaining());
        this.safety = switch (overlap) {
            case IN_PLACE -> Safety.KEEP_INPUT;
            case TANGLED -> Safety.KEEP_OUTPUT;
            case APART -> mayOverwrite || !output.hasRemaining() ? Safety.NOT_NEEDED : Safety.KEEP_OUTPUT;
        };
        this.uncopiedInput = overlap == Overlap.APART ? dma.pool.readable(input) : null;
        this.uncopiedOutput = dma.pool.writable(output);
        this.packetBytes = uncopiedInput != null && (uncopiedOutput != null || !output.hasRemaining())
                ? Math.min(UNCOPIED_PACKET_BYTES, dma.layout.longestBytes())
                : dma.layout.maxBytes();
        // Region.stream promises packets of one size, and a stream that fits a packet is never cut.
        this.tapers = mayOverwrite && dma.layout.packets() > 1 && input.remaining() > dma.layout.maxBytes();
    }

    @Override
    public boolean append(Trailer offered) {
        if (!output.hasRemaining()) {
            return false;
        }
        if (uncopiedInput != null || uncopiedOutput != null) {
            // Board buffers have no room for it. Only a stream that may be cut anywhere can do with a packet more.
            trailerAlone = tapers && offered.text().remaining() <= dma.layout.maxBytes() ? offered : null;
            return trailerAlone != null;
        }
        int last = 0;
        for (int offset = 0; offset < input.limit(); offset += last) {
            last = packetBytesAt(offset);
        }
        trailer = last + offered.text().remaining() <= packetBytes ? offered : null;
        return trailer != null;
    }

    @Override
    public boolean run(LongUnaryOperator deadline, BooleanSupplier shouldPause, Runnable finish) {
        return holdingRegion.test(() -> {
            boolean hasFailed = true;
            try {
                if (moveUntilPause(deadline, shouldPause)) {
                    finish.run();
                    hasEnded = true;
                } else {
                    kept.spillAll();
                }
                hasFailed = false;
                return hasEnded;
            } finally {
                if (hasFailed) {
                    dma.stop();
                }
                Reference.reachabilityFence(this);
            }
        });
    }

    private boolean moveUntilPause(LongUnaryOperator deadline, BooleanSupplier shouldPause) {
        do {
            moveBackToBack(deadline, shouldPause);
        } while (done < input.limit() && !shouldPause.getAsBoolean());
        return done == input.limit();
    }

    /** Keeps the fabric busy up to the end or a pause. With buffers for only one packet, it moves one. */
    private void moveBackToBack(LongUnaryOperator deadline, BooleanSupplier shouldPause) {
        Packet current = prepare(done);
        dma.begin(current);
        while (current != null) {
            int size = packetBytesAt(done);
            boolean isLast = done + size == input.limit();
            boolean goesOn = !isLast && dma.layout.packets() > 1 && !shouldPause.getAsBoolean();
            Packet next = goesOn ? prepare(done + size) : null;
            Packet follower = isLast && trailerAlone != null ? prepare(trailerAlone) : next;
            if (follower != null) {
                dma.begin(follower);
            }
            dma.end(current, deadline.applyAsLong(size));
            deliver(current, done, size);
            if (isLast && follower != null) {
                dma.end(follower, deadline.applyAsLong(follower.sent().size()));
                deliver(follower, requireNonNull(trailerAlone));
            }
            done += size;
            current = next;
        }
    }

    /** A packet is at most about three times its neighbour, as a host copies that much faster than the fabric runs. */
    private int packetBytesAt(int offset) {
        int left = input.limit() - offset;
        long size = Math.min(packetBytes, left);
        if (tapers && uncopiedInput == null) {
            size = Math.min(size, END_PACKET_BYTES + 2L * offset);
        }
        if (tapers && left > 2 * END_PACKET_BYTES) {
            // With nothing to copy out, a short last packet still hides the interrupt of the one before.
            boolean copiesOut = uncopiedOutput == null && output.hasRemaining();
            size = Math.min(size, (copiesOut ? left * 3L / 4 : left - 1) / END_PACKET_BYTES * END_PACKET_BYTES);
        }
        return (int) size;
    }

    private Packet prepare(int offset) {
        int size = packetBytesAt(offset);
        ByteBuffer extra = trailer != null && offset + size == input.limit() ? trailer.text() : NOTHING;
        Packet packet = new Packet(toSend(offset, size, extra), forAnswer(offset, size, extra.remaining()));
        preparedPackets++;
        dma.handOver(packet);
        return packet;
    }

    private Packet prepare(Trailer alone) {
        int size = alone.text().remaining();
        Packet packet = new Packet(dma.sendBuffer(preparedPackets, size), dma.answerBuffer(preparedPackets, size));
        dma.copies.copy(alone.text(), packet.sent().bytes(), 0);
        dma.handOver(packet);
        return packet;
    }

    private DmaArea toSend(int offset, int size, ByteBuffer extra) {
        if (uncopiedInput != null) {
            return uncopiedInput.part(offset, size);
        }
        int bytes = size + extra.remaining();
        DmaArea lasting = safety == Safety.KEEP_INPUT ? kept.reserve(bytes) : null;
        DmaArea place = lasting != null ? lasting : dma.sendBuffer(preparedPackets, bytes);
        dma.copies.copy(input.slice(offset, size), place.bytes(), 0);
        dma.copies.copy(extra, place.bytes(), size);
        if (safety == Safety.KEEP_INPUT) {
            kept.keep(offset, place.part(0, size));
        }
        return place;
    }

    private DmaArea forAnswer(int offset, int size, int extra) {
        if (!output.hasRemaining()) {
            return DmaArea.NONE;
        }
        if (safety == Safety.KEEP_OUTPUT) {
            kept.keepCopy(offset, output.slice(offset, size));
        }
        return uncopiedOutput != null
                ? uncopiedOutput.part(offset, size)
                : dma.answerBuffer(preparedPackets, size + extra);
    }

    private void deliver(Packet packet, int offset, int size) {
        dma.takeBack(packet);
        if (uncopiedOutput != null || !output.hasRemaining()) {
            return;
        }
        ByteBuffer answer = packet.answer().bytes();
        dma.copies.copy(answer.slice(0, size), output, offset);
        if (trailer != null) {
            dma.copies.copy(
                    answer.slice(size, answer.limit() - size),
                    trailer.answer(),
                    trailer.answer().position());
        }
    }

    private void deliver(Packet packet, Trailer alone) {
        dma.takeBack(packet);
        dma.copies.copy(packet.answer().bytes(), alone.answer(), alone.answer().position());
    }

    @Override
    public void undo() {
        kept.writeTo(output);
    }

    @Override
    @SuppressWarnings("ByteBufferBackingArray") // the whole array is the buffer's
    public void close() {
        try {
            if (!hasEnded) {
                undo();
            }
        } finally {
            kept.erase();
            if (ownsInput) {
                Arrays.fill(input.array(), (byte) 0);
            }
        }
    }
}
