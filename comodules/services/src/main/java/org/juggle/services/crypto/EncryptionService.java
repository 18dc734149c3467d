package org.juggle.services.crypto;

import java.nio.ByteBuffer;

/**
 * A block cipher in ECB mode, in place and without padding. The service property {@code algorithm}
 * says which. ECB shows which blocks are equal, and DES and Triple-DES are for old data and
 * protocols only.
 */
public interface EncryptionService {
    /**
     * Sets the key of this session; the array is not kept. AES takes 16, 24 or 32 bytes, DES 8, and
     * Triple-DES 24, or 16 for two keys. Parity bits are ignored.
     *
     * @throws IllegalArgumentException if the length is wrong; the key before it stays in force
     */
    void loadKey(byte[] key);

    /**
     * Encrypts the {@code size} bytes from the buffer's position on. Position, limit and mark stay as
     * they are, and after an exception so does the data.
     *
     * @return {@code size}
     * @throws IllegalStateException if no key has been loaded
     * @throws IllegalArgumentException if {@code size} is negative, more than remains, or no whole
     *     number of blocks
     * @throws java.nio.ReadOnlyBufferException if the buffer is read-only
     */
    int encrypt(ByteBuffer data, int size);

    /** Decrypts, on the terms of {@link #encrypt}. */
    int decrypt(ByteBuffer data, int size);
}
