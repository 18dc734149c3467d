package org.juggle.jce.engines.rsa;

import static java.util.Objects.requireNonNull;

import java.security.AlgorithmParameters;
import java.security.GeneralSecurityException;
import java.security.InvalidAlgorithmParameterException;
import java.security.InvalidKeyException;
import java.security.Key;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.SecureRandom;
import java.security.Signature;
import java.security.SignatureException;
import java.security.SignatureSpi;
import java.security.interfaces.RSAKey;
import java.security.spec.AlgorithmParameterSpec;
import javax.crypto.BadPaddingException;
import org.jspecify.annotations.Nullable;
import org.juggle.jce.engines.support.Jdk;
import org.juggle.jce.sessions.ServiceLink;

/**
 * What RSA's signatures share. The JDK's signature of the same name checks each key and parameter, and takes the
 * messages that the service does not.
 */
abstract class RsaSignature extends SignatureSpi {
    final Signature jdk;
    final RsaFunction function;
    private final ServiceLink link;
    private @Nullable Key key;
    private Side side = Side.UNDECIDED;
    private boolean hasData;

    private enum Side {
        UNDECIDED,
        JDK,
        SERVICE
    }

    RsaSignature(ServiceLink link, String algorithm) throws NoSuchAlgorithmException {
        this.link = link;
        this.jdk = Jdk.signature(algorithm);
        this.function = new RsaFunction(link);
    }

    /** The message's hash, or null while its parameters have not been set. */
    abstract @Nullable MessageDigest hash();

    abstract byte[] encode(byte[] digest) throws GeneralSecurityException;

    abstract boolean matches(byte[] digest, byte[] block) throws NoSuchAlgorithmException;

    final boolean hasData() {
        return hasData;
    }

    private MessageDigest readyHash() throws SignatureException {
        MessageDigest hash = hash();
        if (hash == null) {
            throw new SignatureException("this signature needs its parameters first");
        }
        return hash;
    }

    private void begin(Key accepted) {
        key = accepted;
        function.keepOnly(accepted);
        if (side == Side.SERVICE && hasData) {
            requireNonNull(hash()).reset();
        }
        endMessage();
    }

    private void endMessage() {
        side = Side.UNDECIDED;
        hasData = false;
    }

    /** The size of the service's call. */
    private int numberBytes() {
        return key instanceof RSAKey rsa ? (rsa.getModulus().bitLength() + 7) / Byte.SIZE : 0;
    }

    private boolean isInJdk() throws SignatureException {
        if (side == Side.UNDECIDED && link.takes(numberBytes()) && function.renew()) {
            try {
                function.useKey(requireNonNull(key));
            } catch (InvalidKeyException e) {
                throw new SignatureException(e);
            }
            side = Side.SERVICE;
        } else if (side == Side.UNDECIDED) {
            link.countInJdk(numberBytes());
            side = Side.JDK;
        }
        return side == Side.JDK;
    }

    @Override
    protected final void engineInitVerify(PublicKey key) throws InvalidKeyException {
        jdk.initVerify(key);
        begin(key);
    }

    @Override
    protected final void engineInitSign(PrivateKey key) throws InvalidKeyException {
        engineInitSign(key, null);
    }

    @Override
    protected final void engineInitSign(PrivateKey key, @Nullable SecureRandom random) throws InvalidKeyException {
        jdk.initSign(key, random);
        appRandom = random;
        begin(key);
    }

    @Override
    protected final void engineUpdate(byte input) throws SignatureException {
        engineUpdate(new byte[] {input}, 0, 1);
    }

    @Override
    protected final void engineUpdate(byte[] input, int offset, int length) throws SignatureException {
        if (isInJdk()) {
            jdk.update(input, offset, length);
        } else {
            readyHash().update(input, offset, length);
        }
        hasData = true;
    }

    private byte[] digest() throws SignatureException {
        endMessage();
        return readyHash().digest();
    }

    @Override
    protected final byte[] engineSign() throws SignatureException {
        if (isInJdk()) {
            endMessage();
            return jdk.sign();
        }
        byte[] digest = digest();
        try {
            return function.apply(encode(digest));
        } catch (GeneralSecurityException e) {
            throw new SignatureException("cannot sign: " + e.getMessage(), e);
        }
    }

    @Override
    protected final boolean engineVerify(byte[] signature) throws SignatureException {
        if (isInJdk()) {
            endMessage();
            return jdk.verify(signature);
        }
        byte[] digest = digest();
        if (signature.length != function.modulusBytes()) {
            throw new SignatureException(
                    "the signature has " + signature.length + " bytes, and this key's have " + function.modulusBytes());
        }
        try {
            return matches(digest, function.apply(signature));
        } catch (BadPaddingException notBelowTheModulus) {
            return false;
        } catch (NoSuchAlgorithmException e) {
            throw new SignatureException("cannot verify: " + e.getMessage(), e);
        }
    }

    @Override
    protected void engineSetParameter(@Nullable AlgorithmParameterSpec parameters)
            throws InvalidAlgorithmParameterException {
        jdk.setParameter(parameters);
    }

    @Override
    protected final @Nullable AlgorithmParameters engineGetParameters() {
        return jdk.getParameters();
    }

    @Override
    @SuppressWarnings("deprecation") // it is abstract
    protected final void engineSetParameter(String name, Object value) {
        throw new UnsupportedOperationException("there are no named parameters");
    }

    @Override
    @SuppressWarnings("deprecation") // it is abstract
    protected final Object engineGetParameter(String name) {
        throw new UnsupportedOperationException("there are no named parameters");
    }
}
