package org.juggle.jce.engines.rsa;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.spec.AlgorithmParameterSpec;
import java.security.spec.MGF1ParameterSpec;
import org.jspecify.annotations.Nullable;
import org.juggle.jce.engines.support.Bytes;
import org.juggle.jce.engines.support.Jdk;

/** The mask generation function of RFC 8017. Its hashes are too small for hardware, so they are the JDK's. */
final class Mgf1 {
    private final MessageDigest hash;

    /** Without parameters it uses {@code otherwise}. */
    Mgf1(@Nullable AlgorithmParameterSpec parameters, String otherwise) throws NoSuchAlgorithmException {
        hash = Jdk.digest(parameters instanceof MGF1ParameterSpec named ? named.getDigestAlgorithm() : otherwise);
    }

    /** Adds the mask that {@code seed} gives to {@code target}. */
    void mask(Bytes seed, Bytes target) {
        for (int done = 0, counter = 0; done < target.length(); counter++) {
            hash.update(seed.array(), seed.offset(), seed.length());
            byte[] mask = hash.digest(
                    ByteBuffer.allocate(Integer.BYTES).putInt(counter).array());
            for (int at = 0; at < mask.length && done < target.length(); at++, done++) {
                target.array()[target.offset() + done] ^= mask[at];
            }
        }
    }
}
