package org.juggle.board.driver;

import org.juggle.board.file.BoardFileException;
import org.juggle.comodule.HardwareFault;

/** A board cannot be opened, or one of its files cannot be used. The message is one line that says why. */
public final class BoardException extends Exception {
    private static final long serialVersionUID = 1L;

    private final int errno;

    public BoardException(String message) {
        this(message, 0);
    }

    public BoardException(String message, int errno) {
        super(message);
        this.errno = errno;
    }

    public BoardException(BoardFileException mistake) {
        this(mistake, 0);
    }

    public BoardException(BoardFileException mistake, int errno) {
        this(String.valueOf(mistake.getMessage()), errno);
    }

    /** The negative errno behind it, or 0. */
    public int errno() {
        return errno;
    }

    public HardwareFault asFault() {
        return new HardwareFault(String.valueOf(getMessage()), this);
    }
}
