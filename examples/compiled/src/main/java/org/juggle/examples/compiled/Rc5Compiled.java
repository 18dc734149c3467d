package org.juggle.examples.compiled;

/** RC5 with words of 32 bits and 12 rounds, in ECB mode and in place. */
public interface Rc5Compiled {
    /** Sets this session's key, of 16 bytes. */
    void loadKey(byte[] key);

    /** Leaves what follows the last whole block as it is. */
    void encrypt(byte[] blocks);

    void decrypt(byte[] blocks);
}
