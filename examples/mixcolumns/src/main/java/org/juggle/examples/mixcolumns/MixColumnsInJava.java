package org.juggle.examples.mixcolumns;

/** The Java side. */
public final class MixColumnsInJava implements MixColumns {
    @Override
    public int[] mix(int[] columns) {
        if (columns.length != 4) {
            throw new IllegalArgumentException("a state has 4 columns, not " + columns.length);
        }
        int[] mixed = new int[4];
        for (int at = 0; at < mixed.length; at++) {
            int next = Integer.rotateRight(columns[at], 8);
            int pairs = columns[at] ^ next;
            mixed[at] = twice(pairs) ^ next ^ Integer.rotateRight(pairs, 16);
        }
        return mixed;
    }

    /** Doubles each of four bytes in GF(2^8). */
    static int twice(int bytes) {
        return ((bytes & 0x7F7F7F7F) << 1) ^ (((bytes >>> 7) & 0x01010101) * 0x1B);
    }
}
