package org.juggle.comodules.aes;

import javax.crypto.SecretKey;

/** A key for one call of the JDK, which erases the copies that it asks for. A SecretKeySpec would keep one more. */
@SuppressWarnings("ArrayRecordComponent") // never compared
record LentKey(byte[] bytes) implements SecretKey {
    /** Makes a cipher of the JDK overwrite the key that it has. */
    static final LentKey ZEROS = new LentKey(new byte[32]);

    @Override
    public String getAlgorithm() {
        return "AES";
    }

    @Override
    public String getFormat() {
        return "RAW";
    }

    @Override
    public byte[] getEncoded() {
        return bytes.clone();
    }
}
