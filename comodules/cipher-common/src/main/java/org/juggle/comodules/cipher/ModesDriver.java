package org.juggle.comodules.cipher;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.juggle.comodule.Forgetful;
import org.juggle.comodule.SelfTest;
import org.juggle.services.crypto.CipherService;

/** The driver of a {@link CipherService}. */
public abstract class ModesDriver extends Modes implements SelfTest, Forgetful {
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
        int block = core.shape().blockBytes();
        int used = at.usedBytes();
        if (used == 0 && length % block == 0) {
            core.run(
                    at.mode,
                    at.decrypt,
                    at.key,
                    at.iv(),
                    ByteBuffer.wrap(input, offset, length),
                    ByteBuffer.wrap(output, outputOffset, length));
            return;
        }
        // CTR, from or to the middle of a block.
        byte[] blocks = new byte[Math.addExact(length, used + block - 1) / block * block];
        try {
            System.arraycopy(input, offset, blocks, used, length);
            core.run(at.mode, at.decrypt, at.key, at.iv(), ByteBuffer.wrap(blocks), ByteBuffer.wrap(blocks));
            System.arraycopy(blocks, used, output, outputOffset, length);
        } finally {
            Arrays.fill(blocks, (byte) 0);
        }
    }

    @Override
    public final void selfTest() {
        core.selfTest();
    }

    @Override
    public final void forget() {
        restore(null);
        core.forget();
    }
}
