package org.juggle.jce.engines;

/** Comparisons without branches, for checking paddings: all ones for true, and zero for false. */
final class Masks {
    private Masks() {}

    /** Of their low bytes. */
    static int isEqual(int a, int b) {
        return (((a ^ b) & 0xFF) - 1) >> 31;
    }

    /** Neither is negative. */
    static int isLess(int a, int b) {
        return (a - b) >> 31;
    }
}
