package org.juggle.extender.stats;

/** Sorts calls by method and size, into classes that double: 0, 1, 2 and 3, 4 to 7, and so on up to 4 MiB or more. */
public final class SizeClasses {
    static final int PER_METHOD = 24;

    private SizeClasses() {}

    /** The class of a call, numbered through all of a service's methods. */
    public static int of(int method, long size) {
        return method * PER_METHOD + Math.min(PER_METHOD - 1, Long.SIZE - Long.numberOfLeadingZeros(size));
    }

    public static int methodOf(int sizeClass) {
        return sizeClass / PER_METHOD;
    }

    static long fromBytes(int sizeClass) {
        return (1L << (sizeClass % PER_METHOD)) >> 1;
    }
}
