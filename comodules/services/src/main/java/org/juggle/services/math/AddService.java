package org.juggle.services.math;

/** Adds as Java's {@code +} does. */
public interface AddService {
    int add(int a, int b);
}
