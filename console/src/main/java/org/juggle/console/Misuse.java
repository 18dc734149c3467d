package org.juggle.console;

/** Wrong usage of a command. The message is one line, and repeats no secret. */
public final class Misuse extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public Misuse(String message) {
        super(message);
    }
}
