package org.juggle.jce.engines.rsa;

import java.security.SecureRandom;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.juggle.jce.engines.support.ConstantTime;

/** PKCS#1 v1.5: a zero, the type, at least eight bytes of filling, a zero, and the message. */
final class Pkcs1Padding implements RsaPadding {
    static final Pkcs1Padding FOR_SIGNING = new Pkcs1Padding(null);

    private static final int OVERHEAD = 11;
    private static final int FILLING_AT = 2;

    /** Without one the filling is all ones, which is type 1. */
    private final @Nullable SecureRandom random;

    Pkcs1Padding(@Nullable SecureRandom random) {
        this.random = random;
    }

    private byte type() {
        return (byte) (random == null ? 1 : 2);
    }

    @Override
    public int overhead() {
        return OVERHEAD;
    }

    @Override
    public byte[] pad(byte[] message, int blockBytes) {
        byte[] block = new byte[blockBytes];
        int messageAt = blockBytes - message.length;
        block[1] = type();
        byte[] filling = new byte[messageAt - 1 - FILLING_AT];
        Arrays.fill(filling, (byte) 0xFF);
        for (int at = FILLING_AT; at < messageAt - 1; ) {
            if (random != null) {
                random.nextBytes(filling);
            }
            for (int next = 0; next < filling.length && at < messageAt - 1; next++) {
                if (filling[next] != 0) {
                    block[at++] = filling[next];
                }
            }
        }
        System.arraycopy(message, 0, block, messageAt, message.length);
        return block;
    }

    @Override
    public int unpad(byte[] block) {
        int wrong = ~(ConstantTime.isEqual(block[0], 0) & ConstantTime.isEqual(block[1], type()));
        int mustBeOnes = random == null ? -1 : 0;
        int found = 0;
        int messageAt = 0;
        for (int at = FILLING_AT; at < block.length; at++) {
            int isZero = ConstantTime.isEqual(block[at], 0);
            messageAt |= ~found & isZero & (at + 1);
            found |= isZero;
            wrong |= mustBeOnes & ~found & ~ConstantTime.isEqual(block[at], 0xFF);
        }
        return wrong | ConstantTime.isLess(messageAt, OVERHEAD) | messageAt;
    }
}
