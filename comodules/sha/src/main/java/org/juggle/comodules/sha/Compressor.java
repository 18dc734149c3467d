package org.juggle.comodules.sha;

/** A compression function with its chaining value, which is big-endian. */
interface Compressor {
    /** Neither keeps nor changes the array. */
    void load(byte[] hash);

    /** Takes one or more whole blocks. */
    void compress(byte[] blocks, int offset, int length);

    /** A copy. */
    byte[] hash();
}
