package org.juggle.comodules.aes;

import static java.util.Objects.requireNonNull;

import java.security.GeneralSecurityException;
import java.security.ProviderException;
import java.security.spec.AlgorithmParameterSpec;
import javax.crypto.Cipher;
import javax.crypto.ShortBufferException;
import javax.crypto.spec.IvParameterSpec;
import org.jspecify.annotations.Nullable;
import org.juggle.comodules.cipher.JavaEngine;
import org.juggle.services.crypto.CipherService.Mode;

/** The JDK's AES, which uses the processor's instructions where it has them. */
final class JdkAes implements JavaEngine {
    private @Nullable Mode mode;
    private @Nullable Cipher cipher;

    /** By the provider's name, as the first provider may be the one that calls this service. */
    static Cipher newCipher(String mode) {
        try {
            return Cipher.getInstance("AES/" + mode + "/NoPadding", "SunJCE");
        } catch (GeneralSecurityException e) {
            throw failed(e);
        }
    }

    static ProviderException failed(GeneralSecurityException cause) {
        return new ProviderException("the JDK's AES refuses sound arguments", cause);
    }

    @Override
    public void init(Mode wanted, boolean decrypt, byte[] key, byte[] iv) {
        if (cipher == null || wanted != mode) {
            forget();
            cipher = newCipher(wanted.name());
            mode = wanted;
        }
        try {
            cipher.init(
                    decrypt ? Cipher.DECRYPT_MODE : Cipher.ENCRYPT_MODE,
                    new LentKey(key),
                    wanted == Mode.ECB ? null : new IvParameterSpec(iv));
        } catch (GeneralSecurityException e) {
            throw failed(e);
        }
    }

    @Override
    public void forget() {
        if (cipher != null) {
            overwriteKey(cipher, mode == Mode.ECB ? null : new IvParameterSpec(new byte[Sealing.BLOCK]));
            cipher = null;
        }
    }

    static void overwriteKey(Cipher cipher, @Nullable AlgorithmParameterSpec parameters) {
        try {
            cipher.init(Cipher.DECRYPT_MODE, LentKey.ZEROS, parameters);
        } catch (GeneralSecurityException e) {
            throw failed(e);
        }
    }

    @Override
    public synchronized void run(byte[] input, int offset, int length, byte[] output, int outputOffset) {
        try {
            requireNonNull(cipher).update(input, offset, length, output, outputOffset);
        } catch (ShortBufferException e) {
            throw failed(e);
        }
    }
}
