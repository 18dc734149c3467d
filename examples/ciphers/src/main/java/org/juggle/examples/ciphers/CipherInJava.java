package org.juggle.examples.ciphers;

import java.util.function.Function;
import java.util.function.Supplier;
import org.bouncycastle.crypto.CipherParameters;
import org.bouncycastle.crypto.engines.BlowfishEngine;
import org.bouncycastle.crypto.engines.IDEAEngine;
import org.bouncycastle.crypto.engines.RC532Engine;
import org.bouncycastle.crypto.params.KeyParameter;
import org.bouncycastle.crypto.params.RC5Parameters;

/** The Java sides: BouncyCastle's engines. */
public abstract class CipherInJava implements BlockCipher {
    static final int KEY_BYTES = 16;
    static final int BLOCK_BYTES = 8;

    private final org.bouncycastle.crypto.BlockCipher encrypting;
    private final org.bouncycastle.crypto.BlockCipher decrypting;
    private final Function<byte[], CipherParameters> parameters;
    private boolean keyed;

    private CipherInJava(
            Supplier<org.bouncycastle.crypto.BlockCipher> engine, Function<byte[], CipherParameters> parameters) {
        this.encrypting = engine.get();
        this.decrypting = engine.get();
        this.parameters = parameters;
    }

    /** The Java side of {@code blowfish}. */
    public static final class Blowfish extends CipherInJava {
        public Blowfish() {
            super(BlowfishEngine::new, KeyParameter::new);
        }
    }

    /** The Java side of {@code rc5}. */
    public static final class Rc5 extends CipherInJava {
        public Rc5() {
            super(RC532Engine::new, key -> new RC5Parameters(key, Rc5Hardware.ROUNDS));
        }
    }

    /** The Java side of {@code idea}. */
    public static final class Idea extends CipherInJava {
        public Idea() {
            super(IDEAEngine::new, KeyParameter::new);
        }
    }

    @Override
    public final void loadKey(byte[] key) {
        if (key.length != KEY_BYTES) {
            throw new IllegalArgumentException("the key has " + key.length + " bytes, and must have " + KEY_BYTES);
        }
        encrypting.init(true, parameters.apply(key));
        decrypting.init(false, parameters.apply(key));
        keyed = true;
    }

    @Override
    public final void encrypt(byte[] blocks) {
        run(encrypting, blocks);
    }

    @Override
    public final void decrypt(byte[] blocks) {
        run(decrypting, blocks);
    }

    private void run(org.bouncycastle.crypto.BlockCipher engine, byte[] blocks) {
        if (!keyed) {
            throw new IllegalStateException("no key has been loaded");
        }
        if (blocks.length % BLOCK_BYTES != 0) {
            throw new IllegalArgumentException(blocks.length + " bytes are no whole number of blocks");
        }
        for (int at = 0; at < blocks.length; at += BLOCK_BYTES) {
            engine.processBlock(blocks, at, blocks, at);
        }
    }
}
