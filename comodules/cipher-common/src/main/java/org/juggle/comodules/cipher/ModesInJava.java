package org.juggle.comodules.cipher;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.juggle.services.crypto.CipherService;

/** The Java side of a {@link CipherService}. */
public abstract class ModesInJava extends Modes {
    private static final int SCRATCH_BYTES = 16 << 10;

    private final JavaEngine engine;
    private boolean engineIsThere;

    protected ModesInJava(CipherShape shape, JavaEngine engine) {
        super(shape);
        this.engine = engine;
    }

    @Override
    public final void forget() {
        restore(null);
        engine.forget();
    }

    @Override
    final void interrupted() {
        engineIsThere = false;
    }

    @Override
    final void run(Operation at, byte[] input, int offset, int length, byte[] output, int outputOffset) {
        if (!engineIsThere) {
            at.key.lend(key -> engine.init(at.mode, at.decrypt, key, at.iv()));
            if (at.usedBytes() != 0) {
                engine.run(new byte[at.usedBytes()], 0, at.usedBytes(), new byte[at.usedBytes()], 0);
            }
            engineIsThere = true;
        }
        if (input == output && outputOffset > offset && outputOffset < offset + length) {
            System.arraycopy(input, offset, output, outputOffset, length);
            engine.run(output, outputOffset, length, output, outputOffset);
        } else {
            engine.run(input, offset, length, output, outputOffset);
        }
    }

    @Override
    @SuppressWarnings("ByteBufferBackingArray") // arrayOffset is added
    final void run(Operation at, ByteBuffer input, ByteBuffer output) {
        int length = input.remaining();
        if (input.hasArray() && output.hasArray()) {
            run(at, input.array(), input.arrayOffset(), length, output.array(), output.arrayOffset());
            return;
        }
        // First as a whole, which is right however the two overlap.
        output.put(0, input, 0, length);
        byte[] scratch = new byte[Math.min(length, SCRATCH_BYTES)];
        for (int done = 0; done < length; ) {
            int piece = Math.min(scratch.length, length - done);
            output.get(done, scratch, 0, piece);
            run(at, scratch, 0, piece, scratch, 0);
            output.put(done, scratch, 0, piece);
            done += piece;
        }
        Arrays.fill(scratch, (byte) 0);
    }
}
