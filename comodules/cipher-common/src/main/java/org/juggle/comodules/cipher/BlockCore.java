package org.juggle.comodules.cipher;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.juggle.comodule.Checkpoint;
import org.juggle.comodule.HardwareFault;
import org.juggle.comodule.Region;
import org.juggle.comodule.Trailer;
import org.juggle.services.crypto.CipherService.Mode;

/** A core that streams blocks through a mode. It writes only the registers that have to change. */
public abstract class BlockCore {
    protected final Region region;
    private final CipherShape shape;
    private final int chainRegister;
    private final KnownAnswers knownAnswers;
    private final KeyBytes coreKey = new KeyBytes();
    private @Nullable Mode coreMode;
    private boolean coreDecrypts;
    private boolean hasTrailerFollowed;

    protected BlockCore(Region region, CipherShape shape, int chainRegister) {
        this.region = region;
        this.shape = shape;
        this.chainRegister = chainRegister;
        this.knownAnswers = new KnownAnswers(this, shape.blockBytes());
    }

    protected abstract void setUp(Mode mode, boolean decrypt, byte[] key);

    /** The checksum of the answer to the {@link KnownText}, under its key of this length and its IV. */
    protected abstract int knownChecksum(Mode mode, boolean decrypt, int keyBytes);

    final CipherShape shape() {
        return shape;
    }

    /** Transforms whole blocks, from an IV or counter on. A failure leaves the input as it was. */
    final void run(Mode mode, boolean decrypt, KeyBytes key, byte[] iv, ByteBuffer input, ByteBuffer output) {
        if (!input.hasRemaining()) {
            // Only a packet waits for a key's expansion, which the next key must not interrupt.
            return;
        }
        if (mode != coreMode || decrypt != coreDecrypts || !key.isEqual(coreKey)) {
            coreMode = null;
            key.lend(bytes -> setUp(mode, decrypt, bytes));
            coreMode = mode;
            coreDecrypts = decrypt;
            coreKey.set(key);
        }
        WideRegisters.write(region, chainRegister, iv);
        Checkpoint checkpoint = new Checkpoint() {
            private final byte[] chain = new byte[iv.length];

            @Override
            public void save() {
                WideRegisters.read(region, chainRegister, chain);
            }

            @Override
            public void restore() {
                key.lend(bytes -> setUp(mode, decrypt, bytes));
                WideRegisters.write(region, chainRegister, chain);
            }
        };
        Trailer trailer = knownAnswers.trailerFor(mode, decrypt, key);
        hasTrailerFollowed = false;
        if (trailer == null) {
            region.streamOver(input, output, checkpoint);
        } else {
            hasTrailerFollowed = region.streamOver(input, output, checkpoint, trailer);
        }
    }

    /** After a call that has used the core. */
    final void vouch() {
        knownAnswers.vouchFor(requireNonNull(coreMode), coreDecrypts, coreKey, hasTrailerFollowed);
    }

    final void forget() {
        coreKey.erase();
        coreMode = null;
        knownAnswers.forget();
    }

    /** Tries both directions on a known answer, all in hexadecimal. */
    public final void checkAnswer(Mode mode, String key, String iv, String plaintext, String ciphertext) {
        HexFormat hex = HexFormat.of();
        for (boolean decrypt : List.of(false, true)) {
            byte[] data = hex.parseHex(decrypt ? ciphertext : plaintext);
            run(
                    mode,
                    decrypt,
                    KeyBytes.of(hex.parseHex(key)),
                    hex.parseHex(iv),
                    ByteBuffer.wrap(data),
                    ByteBuffer.wrap(data));
            if (!Arrays.equals(data, hex.parseHex(decrypt ? plaintext : ciphertext))) {
                throw new HardwareFault("the core got a known answer wrong");
            }
        }
    }

    /** Throws {@link HardwareFault} if the core gets a known answer wrong. */
    protected abstract void selfTest();
}
