package org.juggle.jce.sessions;

import java.io.IOException;

/** A framework for a program that has none. */
public interface Host {
    /**
     * Starts it, and returns its services.
     *
     * @throws IOException with one line that names the cause
     */
    SessionSource start() throws IOException;
}
