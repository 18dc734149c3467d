package org.juggle.crypto.commands;

import java.security.GeneralSecurityException;
import java.util.Arrays;
import javax.crypto.Cipher;
import javax.crypto.ShortBufferException;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.juggle.console.Failure;
import org.juggle.crypto.options.CipherName;
import org.juggle.crypto.options.KeyOptions;
import org.juggle.crypto.streams.Sink;
import org.juggle.services.crypto.CipherService.Mode;

/** Transforms whole blocks in place with the JDK's cipher, for a run that has no board. */
final class JdkCipher implements Sink {
    /** The JDK's quickest code is compiled only for methods that are called often. */
    private static final int PIECE = 2048;

    private static final int TRIPLE_DES_KEY = 24;

    private final Cipher cipher;
    private final Runnable afterCall;
    /** Told to work in place, the JDK would allocate such a buffer for each call. */
    private final byte[] piece = new byte[PIECE];

    JdkCipher(CipherName name, boolean decrypt, KeyOptions.Secrets secrets, Runnable afterCall) throws Failure {
        this.afterCall = afterCall;
        byte[] key = secrets.key().clone();
        if (name.algorithm().equals("DESede")) {
            // With two keys, the third is the first.
            key = Arrays.copyOf(key, TRIPLE_DES_KEY);
            System.arraycopy(key, 0, key, name.keyBytes(), TRIPLE_DES_KEY - name.keyBytes());
        }
        try {
            cipher = Cipher.getInstance(name.algorithm() + "/" + name.mode() + "/NoPadding");
            cipher.init(
                    decrypt ? Cipher.DECRYPT_MODE : Cipher.ENCRYPT_MODE,
                    new SecretKeySpec(key, name.algorithm()),
                    name.mode() == Mode.ECB ? null : new IvParameterSpec(secrets.iv()));
        } catch (GeneralSecurityException e) {
            throw new Failure("this JRE has no " + name.name() + ": " + e.getMessage());
        } finally {
            Arrays.fill(key, (byte) 0);
        }
    }

    @Override
    public void accept(byte[] bytes, int length) {
        try {
            for (int at = 0; at < length; at += PIECE) {
                System.arraycopy(piece, 0, bytes, at, cipher.update(bytes, at, Math.min(PIECE, length - at), piece));
            }
        } catch (ShortBufferException e) {
            throw new IllegalStateException("a cipher without padding gave more than it took", e);
        }
        afterCall.run();
    }
}
