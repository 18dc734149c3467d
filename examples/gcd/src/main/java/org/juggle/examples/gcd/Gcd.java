package org.juggle.examples.gcd;

/** The greatest common divisor. */
public interface Gcd {
    /** Of two unsigned numbers. */
    int of(int a, int b);

    /** The same, in a call that waits for the interrupt and does not poll. */
    long ofLongs(long a, long b);
}
