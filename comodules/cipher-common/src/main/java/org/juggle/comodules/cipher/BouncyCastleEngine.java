package org.juggle.comodules.cipher;

import java.util.Arrays;
import org.bouncycastle.crypto.BlockCipher;
import org.bouncycastle.crypto.modes.CBCBlockCipher;
import org.bouncycastle.crypto.params.KeyParameter;
import org.bouncycastle.crypto.params.ParametersWithIV;
import org.juggle.services.crypto.CipherService.Mode;

/** ECB and CBC on one of BouncyCastle's engines, which change no field once they are keyed. */
public final class BouncyCastleEngine implements JavaEngine {
    private final BlockCipher bare;
    private BlockCipher inMode;

    public BouncyCastleEngine(BlockCipher bare) {
        this.bare = bare;
        this.inMode = bare;
    }

    @Override
    public void init(Mode mode, boolean decrypt, byte[] key, byte[] iv) {
        KeyParameter parameter = new KeyParameter(key);
        inMode = mode == Mode.CBC ? CBCBlockCipher.newInstance(bare) : bare;
        inMode.init(!decrypt, mode == Mode.CBC ? new ParametersWithIV(parameter, iv) : parameter);
        Arrays.fill(parameter.getKey(), (byte) 0);
    }

    @Override
    public void run(byte[] input, int offset, int length, byte[] output, int outputOffset) {
        BlockCipher cipher = inMode;
        for (int done = 0; done < length; done += bare.getBlockSize()) {
            cipher.processBlock(input, offset + done, output, outputOffset + done);
        }
    }
}
