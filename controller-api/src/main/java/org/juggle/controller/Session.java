package org.juggle.controller;

import org.osgi.annotation.versioning.ProviderType;

/**
 * One view of a service, with its own state. Closing it erases Juggle's copies of that state. It also erases exported
 * state whose classes can do that, as the ciphers' can, and later calls then throw {@link IllegalStateException}.
 */
@ProviderType
public interface Session<T> extends AutoCloseable {
    /** The service. The same object serves through every juggle. */
    T service();

    @Override
    void close();
}
