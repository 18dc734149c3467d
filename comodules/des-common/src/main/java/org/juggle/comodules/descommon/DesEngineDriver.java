package org.juggle.comodules.descommon;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.juggle.comodule.Declined;
import org.juggle.comodule.Forgetful;
import org.juggle.comodule.HardwareFault;
import org.juggle.comodule.Region;
import org.juggle.services.crypto.EncryptionService;

/** Drives {@code rtl/des/des_engine.v} in ECB. It leaves every bad argument to the Java side. */
public abstract class DesEngineDriver implements EncryptionService, Forgetful {
    private static final int MODE = 0x00;
    private static final int KEY = 0x10;
    private static final int ENCRYPT = 0;
    private static final int DECRYPT = 1;
    private static final int UNKEYED = -1;

    private final Region region;
    private final int[] keyWords;
    private boolean hasKey;
    private int coreMode = UNKEYED;

    protected DesEngineDriver(Region region, int passes) {
        this.region = region;
        this.keyWords = new int[2 * passes];
    }

    @Override
    public final void loadKey(byte[] key) {
        // Juggle replays only keys that the Java side took. With two keys, the third is the first.
        ByteBuffer bytes = ByteBuffer.wrap(key);
        Arrays.setAll(keyWords, word -> bytes.getInt(word * Integer.BYTES % key.length));
        hasKey = true;
        coreMode = UNKEYED;
    }

    @Override
    public final int encrypt(ByteBuffer data, int size) {
        return transform(ENCRYPT, data, size);
    }

    @Override
    public final int decrypt(ByteBuffer data, int size) {
        return transform(DECRYPT, data, size);
    }

    private int transform(int mode, ByteBuffer data, int size) {
        if (!hasKey || size < 0 || size > data.remaining() || size % DesInJava.BLOCK_BYTES != 0 || data.isReadOnly()) {
            throw new Declined("a bad argument, or no key");
        }
        setUp(mode);
        ByteBuffer blocks = data.slice(data.position(), size);
        region.stream(blocks, blocks, () -> {
            coreMode = UNKEYED;
            setUp(mode);
        });
        return size;
    }

    private void setUp(int mode) {
        if (coreMode == UNKEYED) {
            for (int word = 0; word < keyWords.length; word++) {
                region.write(KEY + word * Integer.BYTES, keyWords[word]);
            }
        }
        if (coreMode != mode) {
            region.write(MODE, mode);
            coreMode = mode;
        }
    }

    /** Tries both directions on a known answer. */
    protected final void checkAnswer(byte[] key, byte[] plaintext, byte[] ciphertext) {
        byte[] data = plaintext.clone();
        loadKey(key);
        encrypt(ByteBuffer.wrap(data), data.length);
        boolean encrypts = Arrays.equals(data, ciphertext);
        decrypt(ByteBuffer.wrap(data), data.length);
        if (!encrypts || !Arrays.equals(data, plaintext)) {
            throw new HardwareFault("the core got a known answer wrong");
        }
    }

    @Override
    public final void forget() {
        Arrays.fill(keyWords, 0);
    }
}
