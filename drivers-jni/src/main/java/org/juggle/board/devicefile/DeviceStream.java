package org.juggle.board.devicefile;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.BooleanSupplier;
import java.util.function.LongUnaryOperator;
import org.juggle.board.BoardRegion;
import org.juggle.board.PacketStream;
import org.juggle.board.driver.Overlap;

/** One packet after another. Where a failure could do harm, it keeps what the output held. */
final class DeviceStream implements PacketStream {
    private static final byte[] NOTHING = {};

    private final BoardRegion region;
    private final ByteBuffer input;
    private final ByteBuffer output;
    private final byte[] inputCopy;
    private final byte[] outputBefore;
    private int done;
    private boolean hasEnded;

    DeviceStream(BoardRegion region, ByteBuffer input, ByteBuffer output, boolean mayOverwrite) {
        Overlap overlap = Overlap.of(input, output);
        this.region = region;
        this.inputCopy = overlap == Overlap.TANGLED ? copyOf(input) : NOTHING;
        this.outputBefore = mayOverwrite && overlap == Overlap.APART ? NOTHING : copyOf(output);
        this.input = overlap == Overlap.TANGLED ? ByteBuffer.wrap(inputCopy) : input.slice();
        this.output = output.slice();
    }

    private static byte[] copyOf(ByteBuffer bytes) {
        byte[] copy = new byte[bytes.remaining()];
        bytes.get(bytes.position(), copy);
        return copy;
    }

    @Override
    public boolean run(LongUnaryOperator deadline, BooleanSupplier shouldPause, Runnable finish) {
        do {
            int size = Math.min(region.packetLimit(), input.limit() - done);
            region.exchange(input.slice(done, size), output.slice(done, size), true, deadline.applyAsLong(size));
            done += size;
        } while (done < input.limit() && !shouldPause.getAsBoolean());
        if (done == input.limit()) {
            finish.run();
            hasEnded = true;
        }
        return hasEnded;
    }

    @Override
    public void undo() {
        if (outputBefore.length != 0) {
            output.put(0, outputBefore);
        }
    }

    @Override
    public void close() {
        if (!hasEnded) {
            undo();
        }
        Arrays.fill(inputCopy, (byte) 0);
        Arrays.fill(outputBefore, (byte) 0);
    }
}
