package org.juggle.comodules.aes;

import java.util.Arrays;
import org.bouncycastle.crypto.modes.gcm.GCMUtil;
import org.juggle.services.crypto.CipherService;

/**
 * GHASH's arithmetic under one key, forwards and backwards. The JDK's GCM neither shows nor takes its
 * hash and counter, but both are linear in what it does show and take: the tag, the IV and the associated data.
 */
final class GcmField {
    private final JdkAes aes = new JdkAes();
    private final byte[] hashKey;
    private final byte[] inverse;

    GcmField(byte[] key) {
        aes.init(CipherService.Mode.ECB, false, key, new byte[0]);
        hashKey = encrypt(new byte[Sealing.BLOCK]);
        // Fermat: the inverse is the power 2^128 - 2.
        byte[] power = hashKey;
        for (int bit = 0; bit < 126; bit++) {
            power = times(times(power, power), hashKey);
        }
        inverse = times(power, power);
    }

    void forget() {
        aes.forget();
        Arrays.fill(hashKey, (byte) 0);
        Arrays.fill(inverse, (byte) 0);
    }

    byte[] firstCounter(byte[] iv) {
        if (iv.length == Sealing.PLAIN_IV_BYTES) {
            return Sealing.plainFirstCounter(iv);
        }
        byte[] hash = new byte[Sealing.BLOCK];
        for (int at = 0; at < iv.length; at += Sealing.BLOCK) {
            hash = times(plus(hash, Arrays.copyOfRange(iv, at, at + Sealing.BLOCK)), hashKey);
        }
        return times(plus(hash, Sealing.lengths(0, iv.length)), hashKey);
    }

    /** The IV of one block that gives this first counter. */
    byte[] ivFor(byte[] firstCounter) {
        return times(plus(times(firstCounter, inverse), Sealing.lengths(0, Sealing.BLOCK)), inverse);
    }

    /** The block of associated data that gives this hash. */
    byte[] associatedFor(byte[] hash) {
        return times(hash, inverse);
    }

    byte[] tag(byte[] hash, byte[] lengths, byte[] firstCounter) {
        return plus(times(plus(hash, lengths), hashKey), encrypt(firstCounter));
    }

    /** Undoes {@link #tag}. */
    byte[] hashIn(byte[] tag, byte[] lengths, byte[] firstCounter) {
        return plus(times(plus(tag, encrypt(firstCounter)), inverse), lengths);
    }

    private byte[] encrypt(byte[] block) {
        byte[] result = new byte[Sealing.BLOCK];
        aes.run(block, 0, block.length, result, 0);
        return result;
    }

    private static byte[] times(byte[] a, byte[] b) {
        byte[] product = a.clone();
        GCMUtil.multiply(product, b);
        return product;
    }

    private static byte[] plus(byte[] a, byte[] b) {
        byte[] sum = a.clone();
        GCMUtil.xor(sum, b);
        return sum;
    }
}
