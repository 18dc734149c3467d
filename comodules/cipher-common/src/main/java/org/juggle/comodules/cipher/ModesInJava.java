package org.juggle.comodules.cipher;

import org.juggle.services.crypto.CipherService;

/** The Java side of a {@link CipherService}. */
public abstract class ModesInJava extends Modes {
    private final JavaEngine engine;
    private boolean engineIsThere;

    protected ModesInJava(CipherShape shape, JavaEngine engine) {
        super(shape);
        this.engine = engine;
    }

    @Override
    final void interrupted() {
        engineIsThere = false;
    }

    @Override
    final void run(Operation at, byte[] input, int offset, int length, byte[] output, int outputOffset) {
        if (!engineIsThere) {
            engine.init(at.mode, at.decrypt, at.key, at.iv());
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
}
