package org.juggle.examples.gcd;

/** The Java side: Euclid's algorithm. */
public final class GcdInJava implements Gcd {
    @Override
    public int of(int a, int b) {
        return (int) ofLongs(Integer.toUnsignedLong(a), Integer.toUnsignedLong(b));
    }

    @Override
    public long ofLongs(long a, long b) {
        return b == 0 ? a : ofLongs(b, Long.remainderUnsigned(a, b));
    }
}
