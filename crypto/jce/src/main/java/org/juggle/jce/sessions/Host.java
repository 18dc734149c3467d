package org.juggle.jce.sessions;

import java.io.IOException;
import java.util.List;

/** A framework for a program that has none. */
public interface Host {
    /**
     * Starts it, and returns its services.
     *
     * @throws IOException with one line that names the cause
     */
    SessionSource start() throws IOException;

    /** If nothing asks for a board there is no framework, as simulating one can never be faster than Java. */
    static boolean isBoardWanted() {
        return !System.getProperty("juggle.board", System.getenv().getOrDefault("JUGGLE_BOARD", ""))
                        .isEmpty()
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

    /** Also without a board, it writes the report and checks the other settings. */
    static boolean isNeeded() {
        for (String name : List.of(
                "report",
                "trust.store",
                "socket.group",
                "socket.adminGroup",
                "dashboard.tokenFile",
                "dashboard.hosts")) {
            if (System.getProperty("juggle.".concat(name)) != null) {
                return true;
            }
        }
        return isBoardWanted() || isGuest();
    }
}
