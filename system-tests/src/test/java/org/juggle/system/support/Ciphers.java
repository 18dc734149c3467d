package org.juggle.system.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.Random;
import javax.crypto.Cipher;
import javax.crypto.spec.SecretKeySpec;
import org.juggle.services.crypto.EncryptionService;

/** Random data, and the JDK's answers. */
public final class Ciphers {
    private Ciphers() {}

    public static byte[] bytes(Random random, int count) {
        byte[] bytes = new byte[count];
        random.nextBytes(bytes);
        return bytes;
    }

    /** DES or Triple-DES in ECB, by the key's length. */
    public static byte[] expected(byte[] key, byte[] data, int mode) throws GeneralSecurityException {
        String algorithm = key.length == 8 ? "DES" : "DESede";
        byte[] whole = key.length == 16
                ? ByteBuffer.allocate(24).put(key).put(key, 0, 8).array()
                : key;
        Cipher cipher = Cipher.getInstance(algorithm + "/ECB/NoPadding");
        cipher.init(mode, new SecretKeySpec(whole, algorithm));
        return cipher.doFinal(data);
    }

    public static void assertEncrypts(EncryptionService service, byte[] key, byte[] data)
            throws GeneralSecurityException {
        byte[] result = data.clone();
        assertThat(service.encrypt(ByteBuffer.wrap(result), result.length)).isEqualTo(data.length);
        assertThat(Arrays.mismatch(result, expected(key, data, Cipher.ENCRYPT_MODE)))
                .as("first wrong byte of %d", data.length)
                .isEqualTo(-1);
    }
}
