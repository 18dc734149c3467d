package org.juggle.examples.compiled;

/** IDEA, in ECB mode and in place. */
public interface IdeaCompiled {
    /** Sets this session's key, of 16 bytes. */
    void loadKey(byte[] key);

    /** Leaves what follows the last whole block as it is. */
    void encrypt(byte[] blocks);

    void decrypt(byte[] blocks);
}
