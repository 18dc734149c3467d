package org.juggle.jce.engines.rsa;

import java.nio.ByteBuffer;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import javax.crypto.spec.OAEPParameterSpec;
import javax.crypto.spec.PSource;
import org.juggle.jce.engines.support.Bytes;
import org.juggle.jce.engines.support.ConstantTime;
import org.juggle.jce.engines.support.Jdk;

/** OAEP: a zero, a seed, and then the label's hash, zeros, a one and the message. Seed and rest mask each other. */
final class OaepPadding implements RsaPadding {
    private final byte[] labelHash;
    private final Mgf1 mgf;
    private final SecureRandom random;

    OaepPadding(OAEPParameterSpec parameters, SecureRandom random) throws NoSuchAlgorithmException {
        this.labelHash = Jdk.digest(parameters.getDigestAlgorithm())
                .digest(((PSource.PSpecified) parameters.getPSource()).getValue());
        this.mgf = new Mgf1(parameters.getMGFParameters(), parameters.getDigestAlgorithm());
        this.random = random;
    }

    @Override
    public int overhead() {
        return 2 * labelHash.length + 2;
    }

    private Bytes seedOf(byte[] block) {
        return new Bytes(block, 1, labelHash.length);
    }

    private Bytes restOf(byte[] block) {
        return new Bytes(block, 1 + labelHash.length, block.length - 1 - labelHash.length);
    }

    @Override
    public byte[] pad(byte[] message, int blockBytes) {
        byte[] seed = new byte[labelHash.length];
        random.nextBytes(seed);
        byte[] block = ByteBuffer.allocate(blockBytes)
                .put((byte) 0)
                .put(seed)
                .put(labelHash)
                .position(blockBytes - message.length - 1)
                .put((byte) 1)
                .put(message)
                .array();
        mgf.mask(seedOf(block), restOf(block));
        mgf.mask(restOf(block), seedOf(block));
        return block;
    }

    @Override
    public int unpad(byte[] block) {
        mgf.mask(restOf(block), seedOf(block));
        mgf.mask(seedOf(block), restOf(block));
        int wrong = ~ConstantTime.isEqual(block[0], 0);
        for (int at = 0; at < labelHash.length; at++) {
            wrong |= ~ConstantTime.isEqual(block[1 + labelHash.length + at], labelHash[at]);
        }
        int found = 0;
        int messageAt = 0;
        for (int at = overhead() - 1; at < block.length; at++) {
            int isOne = ConstantTime.isEqual(block[at], 1);
            messageAt |= ~found & isOne & (at + 1);
            found |= isOne;
            wrong |= ~found & ~ConstantTime.isEqual(block[at], 0);
        }
        return wrong | ~found | messageAt;
    }
}
