package org.juggle.comodules.sha;

import java.util.Arrays;
import org.bouncycastle.crypto.Digest;
import org.bouncycastle.crypto.digests.EncodableDigest;
import org.bouncycastle.crypto.digests.SHA1Digest;
import org.bouncycastle.crypto.digests.SHA256Digest;
import org.bouncycastle.crypto.digests.SHA512Digest;

/** BouncyCastle's compression functions, whose chaining value is part of their encoded state. */
final class BouncyCastleCompressor implements Compressor {
    private final Family family;
    private final int hashAt;
    private final int hashBytes;
    private Digest digest;

    BouncyCastleCompressor(Family family) {
        this.family = family;
        // It follows a word's buffer, the place in that, and the length.
        this.hashAt = family == Family.SHA512 ? 28 : 16;
        this.digest = switch (family) {
            case SHA1 -> new SHA1Digest();
            case SHA256 -> new SHA256Digest();
            case SHA512 -> new SHA512Digest();
        };
        this.hashBytes = digest.getDigestSize();
    }

    @Override
    public void load(byte[] hash) {
        byte[] state = ((EncodableDigest) digest).getEncodedState();
        System.arraycopy(hash, 0, state, hashAt, hashBytes);
        digest = switch (family) {
            case SHA1 -> new SHA1Digest(state);
            case SHA256 -> new SHA256Digest(state);
            case SHA512 -> new SHA512Digest(state);
        };
    }

    @Override
    public void compress(byte[] blocks, int offset, int length) {
        digest.update(blocks, offset, length);
    }

    @Override
    public byte[] hash() {
        return Arrays.copyOfRange(((EncodableDigest) digest).getEncodedState(), hashAt, hashAt + hashBytes);
    }
}
