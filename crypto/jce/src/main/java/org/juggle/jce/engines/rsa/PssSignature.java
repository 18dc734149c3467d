package org.juggle.jce.engines.rsa;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.InvalidAlgorithmParameterException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.Provider;
import java.security.ProviderException;
import java.security.SecureRandom;
import java.security.SignatureException;
import java.security.spec.AlgorithmParameterSpec;
import java.security.spec.PSSParameterSpec;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.juggle.jce.engines.support.Bytes;
import org.juggle.jce.engines.support.Jdk;
import org.juggle.jce.sessions.ServiceLink;

/** RSASSA-PSS: masked zeros, a one and the salt; then the hash of digest and salt; then a trailer. */
public final class PssSignature extends RsaSignature {
    private static final byte TRAILER = (byte) 0xBC;

    private final Provider juggle;
    private @Nullable PSSParameterSpec parameters;
    private @Nullable MessageDigest hash;

    public PssSignature(ServiceLink link, Provider juggle) throws NoSuchAlgorithmException {
        super(link, "RSASSA-PSS");
        this.juggle = juggle;
    }

    @Override
    protected void engineSetParameter(@Nullable AlgorithmParameterSpec given)
            throws InvalidAlgorithmParameterException {
        if (hasData() && given instanceof PSSParameterSpec) {
            throw new ProviderException("the parameters cannot change in the middle of a message");
        }
        jdk.setParameter(given);
        parameters = (PSSParameterSpec) requireNonNull(given);
        String name = parameters.getDigestAlgorithm();
        try {
            hash = juggle.getService("MessageDigest", name) != null
                    ? MessageDigest.getInstance(name, juggle)
                    : Jdk.digest(name);
        } catch (NoSuchAlgorithmException e) {
            throw new InvalidAlgorithmParameterException(e);
        }
    }

    @Override
    @Nullable
    MessageDigest hash() {
        return hash;
    }

    @Override
    byte[] encode(byte[] digest) throws GeneralSecurityException {
        byte[] salt = new byte[requireNonNull(parameters).getSaltLength()];
        (appRandom != null ? appRandom : new SecureRandom()).nextBytes(salt);
        if (!hasRoomFor(digest)) {
            throw new SignatureException("the key is too short for this hash and salt");
        }
        return encode(digest, salt);
    }

    /** The salt is read from the block, and the rest is checked by encoding again. */
    @Override
    boolean matches(byte[] digest, byte[] block) throws NoSuchAlgorithmException {
        if (!hasRoomFor(digest)) {
            return false;
        }
        byte[] unmasked = block.clone();
        int hashAt = mask(unmasked, digest.length);
        byte[] salt =
                Arrays.copyOfRange(unmasked, hashAt - requireNonNull(parameters).getSaltLength(), hashAt);
        return MessageDigest.isEqual(block, encode(digest, salt));
    }

    /** It has a bit less than the modulus, so it may have a byte less. */
    private int encodedBytes() {
        return (function.modulusBits() - 1 + Byte.SIZE - 1) / Byte.SIZE;
    }

    private boolean hasRoomFor(byte[] digest) {
        return encodedBytes() >= digest.length + requireNonNull(parameters).getSaltLength() + 2;
    }

    private byte[] encode(byte[] digest, byte[] salt) throws NoSuchAlgorithmException {
        MessageDigest inner = Jdk.digest(requireNonNull(parameters).getDigestAlgorithm());
        inner.update(new byte[Long.BYTES]);
        inner.update(digest);
        int size = function.modulusBytes();
        byte[] block = ByteBuffer.allocate(size)
                .position(size - digest.length - salt.length - 2)
                .put((byte) 1)
                .put(salt)
                .put(inner.digest(salt))
                .put(TRAILER)
                .array();
        mask(block, digest.length);
        int spareBits = Byte.SIZE * encodedBytes() - (function.modulusBits() - 1);
        block[size - encodedBytes()] &= (byte) (0xFF >> spareBits);
        return block;
    }

    /** Returns where the hash is. */
    private int mask(byte[] block, int hashBytes) throws NoSuchAlgorithmException {
        PSSParameterSpec spec = requireNonNull(parameters);
        int start = block.length - encodedBytes();
        int hashAt = block.length - 1 - hashBytes;
        new Mgf1(spec.getMGFParameters(), spec.getDigestAlgorithm())
                .mask(new Bytes(block, hashAt, hashBytes), new Bytes(block, start, hashAt - start));
        return hashAt;
    }
}
