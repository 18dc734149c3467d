package org.juggle.jce.engines.hash;

import java.security.MessageDigest;
import java.security.ProviderException;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.juggle.jce.engines.support.Bytes;
import org.juggle.jce.engines.support.Secret;

/** An HMAC's key, padded and masked, with which each of its hashes begins. */
final class KeyBlock {
    private final Secret key;
    private final int size;
    private final byte mask;
    private boolean used;
    /** Kept from the second message on. That halves the work for short ones. */
    private @Nullable MessageDigest hashed;

    KeyBlock(Secret key, int size, int mask) {
        this.key = key;
        this.size = size;
        this.mask = (byte) mask;
    }

    void noteNewKey() {
        if (hashed != null) {
            hashed.reset();
        }
        hashed = null;
        used = false;
    }

    int size() {
        return size;
    }

    /** The bytes are erased afterwards. */
    void lend(Consumer<Bytes> reader) {
        byte[] block = key.copy(size);
        try {
            for (int at = 0; at < size; at++) {
                block[at] ^= mask;
            }
            reader.accept(new Bytes(block, 0, size));
        } finally {
            Arrays.fill(block, (byte) 0);
        }
    }

    /** Returns a digest that has had this block, and may be the given one, which has had nothing. */
    MessageDigest hashedIn(MessageDigest fresh) {
        try {
            if (hashed != null) {
                return (MessageDigest) hashed.clone();
            }
            lend(block -> fresh.update(block.array()));
            hashed = used ? (MessageDigest) fresh.clone() : null;
            used = true;
            return fresh;
        } catch (CloneNotSupportedException e) {
            throw new ProviderException(e);
        }
    }
}
