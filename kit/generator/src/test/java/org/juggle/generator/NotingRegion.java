package org.juggle.generator;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.juggle.comodule.Access;
import org.juggle.comodule.Checkpoint;
import org.juggle.comodule.HardwareFault;
import org.juggle.comodule.Region;
import org.juggle.comodule.SharedBuffer;

/** Notes what a driver does. Its registers keep what is written, and its stream adds one to each byte. */
final class NotingRegion implements Region {
    private static final int HLS_STATUS = 0x0C;

    final List<String> steps = new ArrayList<>();
    final Map<Integer, Integer> registers = new HashMap<>();
    boolean lendsTheCore;
    boolean neverEnds;
    /** How its interrupt status, which an interrupt sets, is cleared: by a read, or by a write that toggles it. */
    boolean clearsStatusOnRead;

    boolean interruptIsPending;

    @Override
    public int read(int offset) {
        steps.add("read %x".formatted(offset));
        interruptIsPending &= !(offset == HLS_STATUS && clearsStatusOnRead);
        return registers.getOrDefault(offset, 0);
    }

    @Override
    public void write(int offset, int value) {
        steps.add("%x=%x".formatted(offset, value));
        registers.put(offset, value);
        interruptIsPending ^= offset == HLS_STATUS && !clearsStatusOnRead && (value & 1) != 0;
    }

    @Override
    public void await(int offset, int mask, int expected) {
        steps.add("await %x&%x==%x".formatted(offset, mask, expected));
        if (neverEnds) {
            throw new HardwareFault("too late");
        }
    }

    @Override
    public void awaitInterrupt() {
        steps.add("interrupt");
        interruptIsPending = true;
    }

    @Override
    public void setDeadline(long cycles) {}

    @Override
    public int packetLimit() {
        return 1024;
    }

    @Override
    public int exchange(ByteBuffer input, ByteBuffer output) {
        steps.add("packet " + input.remaining());
        for (int at = 0; at < output.remaining(); at++) {
            output.put(output.position() + at, (byte) (input.get(input.position() + at) + 1));
        }
        return output.remaining();
    }

    @Override
    public void exchangeUntilFull(ByteBuffer input, ByteBuffer output) {
        steps.add("until full");
        exchange(input, output);
    }

    /** Its answer lacks the input's last four bytes. */
    @Override
    public ByteBuffer exchangeUntilLast(ByteBuffer input, int mostBytes) {
        ByteBuffer answer = ByteBuffer.allocate(input.remaining() - 4);
        exchange(input, answer);
        return answer;
    }

    /** Its core adds one to each byte that it may write. */
    @Override
    public void share(List<SharedBuffer> buffers, Consumer<long[]> work) {
        buffers.forEach(
                buffer -> steps.add(buffer.access() + " " + buffer.bytes().remaining()));
        work.accept(LongStream.rangeClosed(1, buffers.size())
                .map(number -> number << 28)
                .toArray());
        buffers.stream()
                .filter(buffer -> buffer.access() != Access.IN)
                .map(SharedBuffer::bytes)
                .forEach(bytes -> {
                    for (int at = bytes.position(); at < bytes.limit(); at++) {
                        bytes.put(at, (byte) (bytes.get(at) + 1));
                    }
                });
    }

    @Override
    public void stream(ByteBuffer input, ByteBuffer output, Checkpoint checkpoint) {
        if (lendsTheCore) {
            checkpoint.save();
            steps.add("reset");
            registers.clear();
            checkpoint.restore();
        }
        ByteBuffer answer = ByteBuffer.allocate(output.remaining());
        exchange(input, answer);
        checkpoint.finish();
        output.duplicate().put(answer);
    }
}
