package org.juggle.console;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Locale;

/** A command cannot do its work. The message is the one line that the user sees. */
public final class Failure extends Exception {
    private static final long serialVersionUID = 1L;

    public Failure(String message) {
        super(message);
    }

    /** For example {@code cannot read a.txt: no such file or folder}. */
    public static Failure cannot(String action, Object file, IOException cause) {
        String reason = String.valueOf(cause.getMessage());
        if (cause instanceof NoSuchFileException) {
            reason = "no such file or folder";
        } else if (cause instanceof AccessDeniedException) {
            reason = "permission denied";
        } else if (cause instanceof FileSystemException named && named.getReason() != null) {
            reason = named.getReason();
        }
        return new Failure("cannot " + action + " " + file + ": " + reason.toLowerCase(Locale.ROOT));
    }
}
