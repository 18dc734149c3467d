package org.juggle.jce.engines.rsa;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.Provider;
import java.security.ProviderException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.juggle.jce.engines.hash.HashKind;
import org.juggle.jce.sessions.ServiceLink;

/** RSASSA-PKCS1-v1_5. It verifies by encoding again, so it parses nothing that a forger wrote. */
public final class Pkcs1Signature extends RsaSignature {
    private static final byte SEQUENCE = 0x30;
    private static final byte OBJECT_IDENTIFIER = 0x06;
    private static final byte OCTET_STRING = 0x04;
    private static final byte NULL = 0x05;

    private final HashKind kind;
    private final Provider juggle;
    private @Nullable MessageDigest hash;

    public Pkcs1Signature(ServiceLink link, Provider juggle, String algorithm, HashKind kind)
            throws NoSuchAlgorithmException {
        super(link, algorithm);
        this.kind = kind;
        this.juggle = juggle;
    }

    @Override
    MessageDigest hash() {
        if (hash == null) {
            try {
                hash = MessageDigest.getInstance(kind.standardName, juggle);
            } catch (NoSuchAlgorithmException e) {
                throw new ProviderException(e);
            }
        }
        return hash;
    }

    @Override
    byte[] encode(byte[] digest) {
        return encode(digest, der(NULL));
    }

    /** Some signers leave the hash's null parameter out, and the JDK accepts that. */
    @Override
    boolean matches(byte[] digest, byte[] block) {
        return MessageDigest.isEqual(block, encode(digest))
                || MessageDigest.isEqual(block, encode(digest, new byte[0]));
    }

    private byte[] encode(byte[] digest, byte[] parameter) {
        byte[] algorithm = der(SEQUENCE, der(OBJECT_IDENTIFIER, kind.encodedOid()), parameter);
        return Pkcs1Padding.FOR_SIGNING.pad(
                der(SEQUENCE, algorithm, der(OCTET_STRING, digest)), function.modulusBytes());
    }

    /** The parts have fewer than 128 bytes in all. */
    private static byte[] der(byte tag, byte[]... parts) {
        int length = Stream.of(parts).mapToInt(part -> part.length).sum();
        ByteBuffer value = ByteBuffer.allocate(2 + length).put(tag).put((byte) length);
        Stream.of(parts).forEach(value::put);
        return value.array();
    }
}
