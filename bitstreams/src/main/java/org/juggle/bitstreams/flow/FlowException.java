package org.juggle.bitstreams.flow;

/** A core cannot be built. Each line of the message that is about a file begins with its name and line. */
final class FlowException extends Exception {
    private static final long serialVersionUID = 1L;

    FlowException(String message) {
        super(message);
    }
}
