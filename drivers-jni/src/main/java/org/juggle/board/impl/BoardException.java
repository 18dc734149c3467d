package org.juggle.board.impl;

/** A board cannot be opened. The message is one line that says why. */
public final class BoardException extends Exception {
    private static final long serialVersionUID = 1L;

    BoardException(String message) {
        super(message);
    }
}
