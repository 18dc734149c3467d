package org.juggle.crypto.streams;

import org.juggle.console.Failure;

/** Takes the first {@code length} bytes of an array, which it must not keep. */
@FunctionalInterface
public interface Sink {
    void accept(byte[] bytes, int length) throws Failure;
}
