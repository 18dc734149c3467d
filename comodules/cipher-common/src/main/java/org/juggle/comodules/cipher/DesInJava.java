package org.juggle.comodules.cipher;

import java.util.Arrays;
import org.bouncycastle.crypto.BlockCipher;
import org.bouncycastle.crypto.CipherParameters;
import org.bouncycastle.crypto.engines.DESEngine;
import org.bouncycastle.crypto.modes.CBCBlockCipher;
import org.bouncycastle.crypto.params.ParametersWithIV;
import org.juggle.services.crypto.CipherService.Mode;

/** DES and Triple-DES, in ECB and CBC, on BouncyCastle's rounds. Its own engines keep keys that nobody can erase. */
public final class DesInJava implements JavaEngine {
    private static final int BYTES = 8;

    /** It changes no field once it is keyed. */
    private static final class Passes extends DESEngine {
        private int[][] roundKeys = {};

        void setKey(boolean decrypt, byte[] key) {
            erase();
            roundKeys = new int[key.length == BYTES ? 1 : 3][];
            for (int pass = 0; pass < roundKeys.length; pass++) {
                // With two keys, the third is the first.
                int from = (decrypt ? roundKeys.length - 1 - pass : pass) * BYTES % key.length;
                byte[] part = Arrays.copyOfRange(key, from, from + BYTES);
                roundKeys[pass] = generateWorkingKey(decrypt == (pass == 1), part);
                Arrays.fill(part, (byte) 0);
            }
        }

        @Override
        public void init(boolean encrypt, CipherParameters none) {}

        @Override
        public int processBlock(byte[] input, int offset, byte[] output, int outputOffset) {
            int[][] keys = roundKeys;
            desFunc(keys[0], input, offset, output, outputOffset);
            for (int pass = 1; pass < keys.length; pass++) {
                desFunc(keys[pass], output, outputOffset, output, outputOffset);
            }
            return BYTES;
        }

        void erase() {
            for (int[] keys : roundKeys) {
                Arrays.fill(keys, 0);
            }
            roundKeys = new int[0][];
        }
    }

    private final Passes bare = new Passes();
    private BlockCipher inMode = bare;

    @Override
    public void init(Mode mode, boolean decrypt, byte[] key, byte[] iv) {
        bare.setKey(decrypt, key);
        inMode = bare;
        if (mode == Mode.CBC) {
            inMode = CBCBlockCipher.newInstance(bare);
            inMode.init(!decrypt, new ParametersWithIV(new CipherParameters() {}, iv));
        }
    }

    @Override
    public void run(byte[] input, int offset, int length, byte[] output, int outputOffset) {
        BlockCipher cipher = inMode;
        for (int done = 0; done < length; done += BYTES) {
            cipher.processBlock(input, offset + done, output, outputOffset + done);
        }
    }

    @Override
    public void forget() {
        bare.erase();
    }
}
