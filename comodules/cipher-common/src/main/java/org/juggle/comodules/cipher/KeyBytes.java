package org.juggle.comodules.cipher;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.Consumer;

/** A key outside the heap, where the garbage collector would leave a copy behind each time that it moved it. */
final class KeyBytes {
    private static final byte[] ZEROS = new byte[32];

    private final ByteBuffer bytes = ByteBuffer.allocateDirect(ZEROS.length).limit(0);

    static KeyBytes of(byte[] key) {
        KeyBytes copy = new KeyBytes();
        copy.set(key);
        return copy;
    }

    void set(byte[] key) {
        erase();
        bytes.limit(key.length).put(0, key);
    }

    void set(KeyBytes other) {
        erase();
        bytes.limit(other.length()).put(0, other.bytes, 0, other.length());
    }

    int length() {
        return bytes.limit();
    }

    /** Big-endian. */
    int wordAt(int offset) {
        return bytes.getInt(offset);
    }

    /** It takes the same time wherever they differ. */
    boolean isEqual(KeyBytes other) {
        int difference = length() ^ other.length();
        for (int at = 0; at < Math.min(length(), other.length()); at += Integer.BYTES) {
            difference |= wordAt(at) ^ other.wordAt(at);
        }
        return difference == 0;
    }

    /** For what takes only an array, which is erased afterwards. */
    void lend(Consumer<byte[]> user) {
        byte[] copy = new byte[length()];
        try {
            bytes.get(0, copy);
            user.accept(copy);
        } finally {
            Arrays.fill(copy, (byte) 0);
        }
    }

    void erase() {
        bytes.clear().put(0, ZEROS).limit(0);
    }
}
