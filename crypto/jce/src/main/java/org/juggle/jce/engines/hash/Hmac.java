package org.juggle.jce.engines.hash;

import java.security.InvalidAlgorithmParameterException;
import java.security.InvalidKeyException;
import java.security.Key;
import java.security.spec.AlgorithmParameterSpec;
import java.util.Arrays;
import javax.crypto.MacSpi;
import javax.crypto.SecretKey;
import org.jspecify.annotations.Nullable;
import org.juggle.jce.engines.support.Secret;

/** HMAC of RFC 2104. */
public final class Hmac extends MacSpi implements Cloneable {
    private static final int INNER = 0x36;
    private static final int OUTER = 0x5C;

    private final Digest digest;

    private final Secret key = new Secret();
    private final KeyBlock innerKey;
    private final KeyBlock outerKey;
    private boolean begun;

    public Hmac(Digest digest, int blockBytes) {
        this.digest = digest;
        this.innerKey = new KeyBlock(key, blockBytes, INNER);
        this.outerKey = new KeyBlock(key, blockBytes, OUTER);
    }

    @Override
    protected int engineGetMacLength() {
        return digest.engineGetDigestLength();
    }

    @Override
    protected void engineInit(Key given, @Nullable AlgorithmParameterSpec parameters)
            throws InvalidKeyException, InvalidAlgorithmParameterException {
        if (parameters != null) {
            throw new InvalidAlgorithmParameterException("HMAC takes no parameters");
        }
        byte[] encoded = given instanceof SecretKey ? given.getEncoded() : null;
        if (encoded == null) {
            throw new InvalidKeyException("HMAC needs a secret key that shows its bytes");
        }
        engineReset();
        byte[] fitting = encoded;
        if (encoded.length > innerKey.size()) {
            digest.engineUpdate(encoded, 0, encoded.length);
            fitting = digest.engineDigest();
        }
        key.set(fitting);
        innerKey.noteNewKey();
        outerKey.noteNewKey();
        Arrays.fill(fitting, (byte) 0);
        Arrays.fill(encoded, (byte) 0);
    }

    private Digest inner() {
        if (!begun) {
            digest.beginWith(innerKey);
            begun = true;
        }
        return digest;
    }

    @Override
    protected void engineUpdate(byte input) {
        inner().engineUpdate(input);
    }

    @Override
    protected void engineUpdate(byte[] input, int offset, int length) {
        inner().engineUpdate(input, offset, length);
    }

    @Override
    protected byte[] engineDoFinal() {
        byte[] hash = inner().engineDigest();
        digest.beginWith(outerKey);
        digest.engineUpdate(hash, 0, hash.length);
        begun = false;
        return digest.engineDigest();
    }

    @Override
    protected void engineReset() {
        digest.engineReset();
        begun = false;
    }

    @Override
    public Hmac clone() throws CloneNotSupportedException {
        Hmac copy = new Hmac(digest.clone(), innerKey.size());
        key.run(copy.key::set);
        copy.begun = begun;
        return copy;
    }
}
