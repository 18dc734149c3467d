package org.juggle.jce.sessions;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A framework for a program that has none. */
public interface Host {
    /**
     * Starts it, and returns its services.
     *
     * @throws IOException with one line that names the cause
     */
    SessionSource start() throws IOException;

    /** The board that a system property or the environment names, or null. */
    static @Nullable String namedBoard() {
        String board = System.getProperty("juggle.board", System.getenv("JUGGLE_BOARD"));
        return board == null || board.isEmpty() ? null : board;
    }

    /** If nothing asks for a board there is no framework, as simulating one can never be faster than Java. */
    static boolean isBoardWanted() {
        return namedBoard() != null
                || System.getProperty("juggle.on") != null
                || System.getProperty("juggle.waveform") != null
                || isWatched();
    }

    /** Whether the program is to use the board of a Juggle service, as it has been given none of its own. */
    static boolean isGuest() {
        return !isBoardWanted()
                && !System.getenv().getOrDefault("JUGGLE_SOCKET", "").isEmpty();
    }

    /** Whether somebody may look before the program has used any cryptography. */
    static boolean isWatched() {
        return System.getProperty("juggle.socket") != null || System.getProperty("juggle.dashboard") != null;
    }

    /** Also without a board, it writes the report and checks the trust store's name. */
    static boolean isNeeded() {
        return isBoardWanted()
                || isGuest()
                || System.getProperty("juggle.report") != null
                || System.getProperty("juggle.trust.store") != null;
    }
}
