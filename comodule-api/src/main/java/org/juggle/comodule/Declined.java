package org.juggle.comodule;

/**
 * Thrown by a driver that leaves a call to the Java class, for its size, its mode or a bad argument.
 * The driver must not have changed anything yet. It is no fault, and is cheap: it has no stack trace.
 */
public final class Declined extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public Declined(String reason) {
        super(reason, null, false, false);
    }
}
