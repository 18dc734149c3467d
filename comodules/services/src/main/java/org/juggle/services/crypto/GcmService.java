package org.juggle.services.crypto;

import static java.util.Objects.requireNonNull;

/**
 * AES-GCM. A session holds one encryption, and its calls run one at a time. Input and output may
 * overlap. A range outside its array gives {@link IndexOutOfBoundsException}, and changes nothing.
 */
public interface GcmService {
    /**
     * What a message is sealed with. It holds the arrays themselves; the service copies what it keeps.
     *
     * @param key 16, 24 or 32 bytes
     * @param iv at least one byte. Never encrypt twice with one key and IV: the service does not check.
     * @param associated data that is authenticated and not encrypted
     * @param tagBytes from 12 to 16
     */
    @SuppressWarnings("ArrayRecordComponent") // so that toString shows no key
    record Parameters(byte[] key, byte[] iv, byte[] associated, int tagBytes) {
        /** Throws {@link IllegalArgumentException} if a length is wrong. */
        public Parameters {
            requireNonNull(associated);
            if (key.length != 16 && key.length != 24 && key.length != 32) {
                throw new IllegalArgumentException("the key has " + key.length + " bytes, and must have 16, 24 or 32");
            }
            if (iv.length == 0) {
                throw new IllegalArgumentException("the IV is empty");
            }
            if (tagBytes < 12 || tagBytes > 16) {
                throw new IllegalArgumentException("a tag has 12 to 16 bytes, not " + tagBytes);
            }
        }
    }

    /** The most bytes in one message, which is the JDK's limit. */
    int LONGEST_MESSAGE = Integer.MAX_VALUE - 32;

    /** Begins an encryption. */
    void begin(Parameters parameters);

    /**
     * Encrypts the next {@code length} bytes into as many.
     *
     * @throws IllegalStateException if no encryption is under way
     * @throws IllegalArgumentException if {@code length} is no multiple of 16, or makes the message too long
     */
    void update(byte[] input, int offset, int length, byte[] output, int outputOffset);

    /** Encrypts the last bytes, of any length, puts the tag after them, and ends the encryption. */
    void finish(byte[] input, int offset, int length, byte[] output, int outputOffset);

    /**
     * Decrypts a whole message, whose {@code length} includes the tag at its end. It leaves an
     * encryption under way as it is.
     *
     * @return whether the tag is right. If it is not, the output has not been touched.
     */
    boolean decrypt(Parameters parameters, byte[] input, int offset, int length, byte[] output, int outputOffset);
}
