package org.juggle.cli;

import java.io.IOException;
import java.nio.file.InvalidPathException;
import org.juggle.console.Failure;
import org.juggle.controller.JuggleException;
import org.juggle.framework.LaunchException;
import org.juggle.shell.text.Text;

/** Says in one line why a command ended, and gives its exit status. */
final class ExitStatus {
    static final int FAILURE = 1;
    static final int WRONG_USAGE = 2;

    private ExitStatus() {}

    static int ofMisuse(String command, String message) {
        System.err.println("juggle: " + Text.printable(message) + "; see '" + command + " --help'");
        return WRONG_USAGE;
    }

    /** Throws what is a mistake of Juggle's own. */
    static int ofFailure(Exception failure) throws Exception {
        boolean expected = failure instanceof Failure
                || failure instanceof JuggleException
                || failure instanceof LaunchException
                || failure instanceof InvalidPathException
                || failure instanceof IOException;
        if (!expected) {
            throw failure;
        }
        System.err.println("juggle: " + Text.printable(String.valueOf(failure.getMessage())));
        return FAILURE;
    }
}
