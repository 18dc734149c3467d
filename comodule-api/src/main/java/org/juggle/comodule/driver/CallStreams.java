package org.juggle.comodule.driver;

import static java.util.Objects.requireNonNull;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.juggle.comodule.Checkpoint;
import org.juggle.comodule.Declined;
import org.juggle.comodule.HardwareFault;
import org.juggle.comodule.Region;

/** What a generated driver's call sends and receives. */
final class CallStreams {
    private static final ByteBuffer NOTHING = ByteBuffer.allocate(0);

    private final List<Object> inputs = new ArrayList<>();
    private @Nullable Object output;
    /** Of an answer that ends at tlast. */
    private @Nullable Class<?> openType;

    private long mostBytes;
    private ByteBuffer input = NOTHING;
    private ByteBuffer answer = NOTHING;
    private boolean interleaved;
    private boolean onePacket;
    private boolean ignoresLast;
    private boolean outputIsNew;

    /** Whether the region itself puts the answer into the output. */
    private boolean answersInPlace;

    private boolean isStream;

    void send(Object data, int multipleOf) {
        if (LittleEndian.sizeOf(data) % multipleOf != 0) {
            throw new Declined("the input is no multiple of " + multipleOf + " bytes");
        }
        onePacket |= !inputs.isEmpty();
        inputs.add(data);
    }

    void interleave() {
        interleaved = true;
    }

    void receive(Object data, boolean sameLength) {
        if (data instanceof Buffer buffer && buffer.isReadOnly()) {
            throw new Declined("the output is read-only");
        }
        if (sameLength && LittleEndian.sizeOf(data) != LittleEndian.sizeOf(inputs.get(0))) {
            throw new Declined("the output is not as long as the input");
        }
        onePacket |= !sameLength;
        output = data;
    }

    void receiveUntilLast(Class<?> type, long mostElements) {
        openType = type;
        mostBytes = Math.min(mostElements, Integer.MAX_VALUE) * LittleEndian.elementBytes(type);
        onePacket = true;
    }

    void noteOutputIsNew() {
        outputIsNew = true;
    }

    void keepInOnePacket() {
        onePacket = true;
    }

    void ignoreLast() {
        ignoresLast = true;
        onePacket = true;
    }

    /** Declines what does not suit the core or the board, before either is touched. */
    void prepare(Region region, boolean coreMustHear, boolean sharesMemory) {
        if (inputs.isEmpty() && output == null && openType == null) {
            return;
        }
        long sent = 0;
        for (Object data : inputs) {
            sent += LittleEndian.sizeOf(data);
        }
        long awaited = output == null ? 0 : LittleEndian.sizeOf(output);
        boolean isEmpty = (!inputs.isEmpty() && sent == 0)
                || (output != null && awaited == 0)
                || (openType != null && mostBytes <= 0);
        if (isEmpty && (onePacket || coreMustHear)) {
            throw new Declined("the core would never hear of an empty stream");
        }
        if (onePacket && Math.max(sent, awaited) > region.packetLimit() && sent + awaited > region.longPacketLimit()) {
            throw new Declined("a packet and its answer have " + (sent + awaited) + " bytes, and the DMA memory holds "
                    + Math.max(region.packetLimit(), region.longPacketLimit()));
        }
        input = inputs.size() == 1 ? LittleEndian.bytesOf(inputs.get(0)) : joined((int) sent);
        // A stream that fits a packet is never cut.
        isStream = !onePacket
                || (!sharesMemory && !ignoresLast && sent == awaited && sent != 0 && sent <= region.packetLimit());
        answersInPlace = isStream && output != null && LittleEndian.isBytes(output);
        answer = answersInPlace
                ? LittleEndian.bytesOf(requireNonNull(output))
                : ByteBuffer.allocate(isStream || ignoresLast ? Math.toIntExact(awaited) : 0);
    }

    private ByteBuffer joined(int size) {
        List<ByteBuffer> parts = inputs.stream().map(LittleEndian::bytesOf).toList();
        ByteBuffer all = ByteBuffer.allocate(size);
        if (!interleaved) {
            parts.forEach(all::put);
            return all.flip();
        }
        if (inputs.stream().mapToLong(LittleEndian::elementsOf).distinct().count() != 1) {
            throw new Declined("the inputs differ in length");
        }
        int[] widths = inputs.stream()
                .mapToInt(data -> LittleEndian.elementBytes(data.getClass()))
                .toArray();
        for (int index = 0; all.hasRemaining(); index = (index + 1) % widths.length) {
            for (int count = 0; count < widths[index]; count++) {
                all.put(parts.get(index).get());
            }
        }
        return all.flip();
    }

    /** With {@code hasOtherArrays}, the call also reads arrays that are no part of its stream. */
    void run(Region region, Checkpoint checkpoint, boolean hasOtherArrays) {
        // Only then can the region tell whether the output overlaps something that Java would need again.
        boolean readsOnlyWhatItSends = !hasOtherArrays && inputs.size() == 1 && LittleEndian.isBytes(inputs.get(0));
        if (openType != null) {
            answer = region.exchangeUntilLast(input, (int) Math.min(mostBytes, Integer.MAX_VALUE));
            if (answer.remaining() % LittleEndian.elementBytes(openType) != 0) {
                throw new HardwareFault("the core raised tlast after " + answer.remaining() + " bytes, in mid-element");
            }
        } else if (ignoresLast) {
            region.exchangeUntilFull(input, answer);
        } else if (!isStream && (input.hasRemaining() || output != null)) {
            exchange(region);
        } else if (input.hasRemaining() && answersInPlace && !outputIsNew && !readsOnlyWhatItSends) {
            region.stream(input, answer, checkpoint);
        } else if (input.hasRemaining()) {
            region.streamOver(input, answer, checkpoint);
        }
    }

    private void exchange(Region region) {
        int awaited = output == null ? 0 : Math.toIntExact(LittleEndian.sizeOf(output));
        boolean isLong = Math.max(input.remaining(), awaited) > region.packetLimit();
        // That is the faster way, where the region has it: of a buffer of ours it would keep a copy, in case the call
        // fails.
        if (isLong || (awaited != 0 && (long) input.remaining() + awaited <= region.longPacketLimit())) {
            answer = region.exchangeUntilLast(input, awaited);
        } else {
            answer = ByteBuffer.allocate(awaited);
            answer.limit(region.exchange(input, answer));
        }
        int received = answer.remaining();
        if (received != awaited) {
            throw new HardwareFault(
                    "the core raised tlast after " + received + " bytes, and the output has " + awaited);
        }
    }

    /** Changes the caller's data, so it comes last. */
    void deliver(Region region) {
        if (output != null && !answersInPlace) {
            if (!outputIsNew) {
                LittleEndian.buffersOf(output).forEach(region::keep);
            }
            LittleEndian.copy(answer, output);
        }
    }

    <T> T answerAs(Class<T> type) {
        T result = LittleEndian.allocate(type, 1, answer.remaining() / LittleEndian.elementBytes(type));
        LittleEndian.copy(answer, result);
        return result;
    }
}
