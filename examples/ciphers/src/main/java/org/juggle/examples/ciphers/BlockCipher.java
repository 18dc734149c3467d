package org.juggle.examples.ciphers;

/** A cipher with blocks of 8 bytes, in ECB mode and in place. */
public interface BlockCipher {
    /** Sets this session's key, of 16 bytes. */
    void loadKey(byte[] key);

    /** Takes whole blocks. */
    void encrypt(byte[] blocks);

    /** Takes whole blocks. */
    void decrypt(byte[] blocks);
}
