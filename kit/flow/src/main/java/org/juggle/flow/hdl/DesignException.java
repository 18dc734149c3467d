package org.juggle.flow.hdl;

/** A design cannot be built. Each line of the message that is about a file begins with its name and line. */
public final class DesignException extends Exception {
    private static final long serialVersionUID = 1L;

    public DesignException(String message) {
        super(message);
    }
}
