package org.juggle.jce.engines.support;

/** Comparisons without branches, for checking paddings: all ones for true, and zero for false. */
public final class ConstantTime {
    private ConstantTime() {}

    /** Of their low bytes. */
    public static int isEqual(int a, int b) {
        return (((a ^ b) & 0xFF) - 1) >> 31;
    }

    /** Neither is negative. */
    public static int isLess(int a, int b) {
        return (a - b) >> 31;
    }
}
