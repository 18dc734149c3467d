package org.juggle.jce.sessions;

import org.jspecify.annotations.Nullable;

/** Opens sessions of the accelerated services. */
public interface SessionSource {
    /** A session, and how to end it. */
    record Opened<T>(T service, Runnable close) {}

    /** Returns null if there is no such service now. */
    <T> @Nullable Opened<T> open(String service, Class<T> type);
}
