package org.juggle.board.impl;

import org.juggle.board.file.BoardFileException;
import org.juggle.comodule.HardwareFault;

/** A board cannot be opened, or one of its files cannot be used. The message is one line that says why. */
public final class BoardException extends Exception {
    private static final long serialVersionUID = 1L;

    private final int errno;

    BoardException(String message) {
        this(message, 0);
    }

    BoardException(String message, int errno) {
        super(message);
        this.errno = errno;
    }

    BoardException(BoardFileException mistake) {
        this(String.valueOf(mistake.getMessage()));
    }

    /** The negative errno behind it, or 0. */
    int errno() {
        return errno;
    }

    HardwareFault asFault() {
        return new HardwareFault(String.valueOf(getMessage()), this);
    }
}
