package org.juggle.examples.compiled;

/** Little-endian words in arrays of bytes. */
final class Words {
    private Words() {}

    static int get(byte[] bytes, int at) {
        return (bytes[at] & 0xFF) | (bytes[at + 1] & 0xFF) << 8 | (bytes[at + 2] & 0xFF) << 16 | bytes[at + 3] << 24;
    }

    static void put(byte[] bytes, int at, int word) {
        for (int part = 0; part < Integer.BYTES; part++) {
            bytes[at + part] = (byte) (word >> (8 * part));
        }
    }
}
