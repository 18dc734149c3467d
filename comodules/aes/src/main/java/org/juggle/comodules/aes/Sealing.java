package org.juggle.comodules.aes;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.juggle.comodule.Forgetful;
import org.juggle.services.crypto.GcmService;
import org.juggle.services.crypto.GcmService.Parameters;

/**
 * How far a GCM encryption has come: the state of a {@link GcmService}. Nothing writes to its arrays, except to erase
 * the key.
 *
 * @param length the bytes encrypted, which are whole blocks
 * @param middle null until there are some
 */
public record Sealing(
        Parameters parameters, int length, @Nullable Middle middle) implements Forgetful {
    static final int BLOCK = 16;
    /** An IV of this length is the first counter's beginning. Any other is hashed. */
    static final int PLAIN_IV_BYTES = 12;

    /** The first counter, which encrypts the tag, and the hash of the associated data and ciphertext so far. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    public record Middle(byte[] firstCounter, byte[] hash) {}

    static Sealing begin(Parameters given) {
        return new Sealing(
                new Parameters(
                        given.key().clone(),
                        given.iv().clone(),
                        given.associated().clone(),
                        given.tagBytes()),
                0,
                null);
    }

    /** With a key of its own, which can be erased apart from this one's. */
    static @Nullable Sealing copyOf(@Nullable Sealing sealing) {
        if (sealing == null) {
            return null;
        }
        Parameters old = sealing.parameters;
        return new Sealing(
                new Parameters(old.key().clone(), old.iv(), old.associated(), old.tagBytes()),
                sealing.length,
                sealing.middle);
    }

    @Override
    public void forget() {
        Arrays.fill(parameters.key(), (byte) 0);
    }

    /** Returns {@code sealing} if it can take these bytes. */
    static Sealing check(
            @Nullable Sealing sealing,
            boolean last,
            byte[] input,
            int offset,
            int length,
            byte[] output,
            int outputOffset) {
        if (sealing == null) {
            throw new IllegalStateException("no encryption is under way");
        }
        Objects.checkFromIndexSize(offset, length, input.length);
        if (length > GcmService.LONGEST_MESSAGE - sealing.length) {
            throw new IllegalArgumentException("a message has at most " + GcmService.LONGEST_MESSAGE + " bytes");
        }
        Objects.checkFromIndexSize(outputOffset, length + (last ? sealing.parameters.tagBytes() : 0), output.length);
        if (!last && length % BLOCK != 0) {
            throw new IllegalArgumentException(length + " bytes are no whole number of 16-byte blocks");
        }
        return sealing;
    }

    /** The length of a sealed message's plaintext, which is negative if the message is too short to be one. */
    static int plainLength(
            Parameters parameters, byte[] input, int offset, int length, byte[] output, int outputOffset) {
        Objects.checkFromIndexSize(offset, length, input.length);
        int plain = length - parameters.tagBytes();
        Objects.checkFromIndexSize(outputOffset, Math.max(0, plain), output.length);
        return plain;
    }

    static byte[] plainFirstCounter(byte[] iv) {
        return ByteBuffer.allocate(BLOCK).put(iv).putInt(1).array();
    }

    /** Only a counter's last 32 bits count. */
    static byte[] counterAfter(byte[] counter, int blocks) {
        ByteBuffer next = ByteBuffer.wrap(counter.clone());
        return next.putInt(PLAIN_IV_BYTES, next.getInt(PLAIN_IV_BYTES) + blocks).array();
    }

    /** The block that ends a hash. */
    static byte[] lengths(long associatedBytes, long textBytes) {
        return ByteBuffer.allocate(BLOCK)
                .putLong(associatedBytes * Byte.SIZE)
                .putLong(textBytes * Byte.SIZE)
                .array();
    }

    static int wholeBlocks(int bytes) {
        return (bytes + BLOCK - 1) / BLOCK * BLOCK;
    }
}
