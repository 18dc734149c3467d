package org.juggle.crypto.options;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/**
 * OpenSSL's two ways from a password to a key. The JDK's PBKDF2 takes only text, and a password is any bytes.
 * BouncyCastle has both, but checking its jar's signature takes longer than most files do.
 */
final class KeyDerivation {
    private KeyDerivation() {}

    /** {@code EVP_BytesToKey}, with one iteration. */
    static byte[] older(String hash, byte[] password, byte[] salt, int length) throws GeneralSecurityException {
        MessageDigest digest = MessageDigest.getInstance(hash);
        ByteBuffer derived = ByteBuffer.allocate(length);
        byte[] block = {};
        while (derived.hasRemaining()) {
            digest.update(block);
            digest.update(password);
            block = digest.digest(salt);
            derived.put(block, 0, Math.min(block.length, derived.remaining()));
        }
        return derived.array();
    }

    /** PBKDF2 of RFC 8018. */
    static byte[] pbkdf2(String hash, byte[] password, byte[] salt, int iterations, int length)
            throws GeneralSecurityException {
        Mac mac = Mac.getInstance("Hmac" + hash.replace("SHA-", "SHA"));
        // HMAC pads its key with zeros, and the JDK has no empty keys.
        mac.init(new SecretKeySpec(password.length == 0 ? new byte[1] : password, mac.getAlgorithm()));
        ByteBuffer derived = ByteBuffer.allocate(length);
        for (int index = 1; derived.hasRemaining(); index++) {
            mac.update(salt);
            byte[] link =
                    mac.doFinal(ByteBuffer.allocate(Integer.BYTES).putInt(index).array());
            byte[] block = link.clone();
            for (int done = 1; done < iterations; done++) {
                link = mac.doFinal(link);
                for (int at = 0; at < block.length; at++) {
                    block[at] ^= link[at];
                }
            }
            derived.put(block, 0, Math.min(block.length, derived.remaining()));
        }
        return derived.array();
    }
}
