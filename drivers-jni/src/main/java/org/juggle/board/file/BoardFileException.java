package org.juggle.board.file;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** A mistake in a board file, or in what it points to. The message is one line that names the place. */
public final class BoardFileException extends Exception {
    private static final long serialVersionUID = 1L;

    BoardFileException(String message) {
        super(message);
    }

    BoardFileException(Path file, int line, String message) {
        this(file + ", line " + line + ": " + message);
    }

    /** Whether the board file itself is sound, and only a file that it names is not there, as before a build. */
    public boolean isAboutMissingFile() {
        return getCause() instanceof NoSuchFileException;
    }

    static String reason(IOException cause) {
        if (cause instanceof NoSuchFileException) {
            return "no such file";
        }
        return cause instanceof AccessDeniedException ? "permission denied" : String.valueOf(cause.getMessage());
    }
}
