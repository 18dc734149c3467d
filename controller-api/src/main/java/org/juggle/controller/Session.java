package org.juggle.controller;

import org.osgi.annotation.versioning.ProviderType;

/** One view of a service, with its own state. Closing it erases Juggle's copies of that state. */
@ProviderType
public interface Session<T> extends AutoCloseable {
    /** The service. The same object serves through every juggle. */
    T service();

    @Override
    void close();
}
