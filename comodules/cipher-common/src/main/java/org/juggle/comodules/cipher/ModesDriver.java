package org.juggle.comodules.cipher;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.juggle.comodule.SelfTest;
import org.juggle.comodule.Undoable;
import org.juggle.comodule.Vouching;
import org.juggle.services.crypto.CipherService;

/** The driver of a {@link CipherService}. */
@Undoable
public abstract class ModesDriver extends Modes implements SelfTest, Vouching {
    /** Up to here, copying a call costs less than two more packets would. */
    private static final int LONGEST_PADDED_BYTES = 64 << 10;

    private final BlockCore core;

    protected ModesDriver(BlockCore core) {
        super(core.shape());
        this.core = core;
    }

    /** Each call gives the core its IV. */
    @Override
    final void interrupted() {}

    @Override
    final void run(Operation at, byte[] input, int offset, int length, byte[] output, int outputOffset) {
        run(
                at,
                ByteBuffer.wrap(input, offset, length).slice(),
                ByteBuffer.wrap(output, outputOffset, length).slice());
    }

    @Override
    final void run(Operation at, ByteBuffer input, ByteBuffer output) {
        int block = core.shape().blockBytes();
        int length = input.remaining();
        if (at.usedBytes() == 0 && length % block == 0) {
            core.run(at.mode, at.decrypt, at.key, at.iv(), input, output);
            return;
        }
        // CTR, from or to the middle of a block.
        int from = length <= LONGEST_PADDED_BYTES ? length : Math.floorMod(-at.usedBytes(), block);
        int to = from + (length - from) / block * block;
        Operation middle = at.after(from);
        Operation end = at.after(to);
        ByteBuffer head = padded(at, input.slice(0, from));
        ByteBuffer tail = padded(end, input.slice(to, length - to));
        try {
            core.run(at.mode, at.decrypt, at.key, at.iv(), head, head);
            core.run(at.mode, at.decrypt, at.key, end.iv(), tail, tail);
            core.run(
                    at.mode,
                    at.decrypt,
                    at.key,
                    middle.iv(),
                    input.slice(from, to - from),
                    output.slice(from, to - from));
            core.region.keep(output.slice(0, from));
            core.region.keep(output.slice(to, length - to));
            output.put(0, head, head.hasRemaining() ? at.usedBytes() : 0, from).put(to, tail, 0, length - to);
        } finally {
            erase(head);
            erase(tail);
        }
    }

    /** Whole blocks, which have these bytes where the operation has come to. */
    private ByteBuffer padded(Operation at, ByteBuffer bytes) {
        int block = core.shape().blockBytes();
        int used = bytes.hasRemaining() ? at.usedBytes() : 0;
        return ByteBuffer.allocate((used + bytes.remaining() + block - 1) / block * block)
                .put(used, bytes, 0, bytes.remaining());
    }

    @SuppressWarnings("ByteBufferBackingArray") // the whole array is the buffer's
    private static void erase(ByteBuffer padded) {
        Arrays.fill(padded.array(), (byte) 0);
    }

    @Override
    public final void selfTest() {
        core.selfTest();
    }

    @Override
    public final void vouch() {
        core.vouch();
    }

    @Override
    public final void forget() {
        restore(null);
        core.forget();
    }
}
