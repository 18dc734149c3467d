package org.juggle.jce.engines.hash;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.ProviderException;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;
import org.juggle.jce.engines.support.Jdk;

/** A hash function, with the last arcs of its own OID, its HMAC's and its RSA signature's. */
public enum HashKind {
    SHA1("SHA-1", "sha1", 20, 26, 7, 5),
    SHA224("SHA-224", "sha256", 28, 4, 8, 14),
    SHA256("SHA-256", "sha256", 32, 1, 9, 11),
    SHA384("SHA-384", "sha512", 48, 2, 10, 12),
    SHA512("SHA-512", "sha512", 64, 3, 11, 13),
    SHA512_224("SHA-512/224", "sha512", 28, 5, 12, 15),
    SHA512_256("SHA-512/256", "sha512", 32, 6, 13, 16);

    public final String standardName;
    public final String service;
    final int digestBytes;
    public final int hmacArc;
    public final int signatureArc;
    private final int arc;

    @SuppressWarnings("ImmutableEnumChecker") // it is only ever copied
    private volatile @Nullable MessageDigest unused;

    /** An array, so that no thread keeps this class's loader. */
    @SuppressWarnings("ImmutableEnumChecker")
    private final ThreadLocal<@Nullable MessageDigest[]> spare = ThreadLocal.withInitial(() -> new MessageDigest[1]);

    HashKind(String standardName, String service, int digestBytes, int arc, int hmacArc, int signatureArc) {
        this.standardName = standardName;
        this.service = service;
        this.digestBytes = digestBytes;
        this.arc = arc;
        this.hmacArc = hmacArc;
        this.signatureArc = signatureArc;
    }

    /** As in {@code HmacSHA256}. */
    public String shortName() {
        return standardName.replace("-", "");
    }

    public int blockBytes() {
        return service.equals(SHA512.service) ? 128 : 64;
    }

    public String oid() {
        return (this == SHA1 ? "1.3.14.3.2." : "2.16.840.1.101.3.4.2.") + arc;
    }

    public byte[] encodedOid() {
        return HexFormat.of()
                .parseHex((this == SHA1 ? "2b0e0302" : "6086480165030402")
                        + HexFormat.of().toHexDigits((byte) arc));
    }

    /** The thread's spare one, or else a copy of an unused one, which is quicker than asking its provider. */
    MessageDigest borrowJdkDigest() {
        MessageDigest[] own = spare.get();
        MessageDigest kept = own[0];
        own[0] = null;
        return kept != null ? kept : newJdkDigest();
    }

    /**
     * Takes one that has been reset. Most of a program's digests hash one short message, and making one costs a third
     * of that.
     */
    void giveBack(MessageDigest digest) {
        spare.get()[0] = digest;
    }

    private MessageDigest newJdkDigest() {
        try {
            if (unused == null) {
                unused = Jdk.digest(standardName);
            }
            return (MessageDigest) unused.clone();
        } catch (NoSuchAlgorithmException | CloneNotSupportedException e) {
            throw new ProviderException(e);
        }
    }
}
