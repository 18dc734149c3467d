package org.juggle.services.math;

/** Multiplies as Java's {@code *} does. */
public interface MulService {
    int mul(int a, int b);
}
