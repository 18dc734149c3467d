package org.juggle.controller.sharing;

import java.io.IOException;
import java.nio.ByteBuffer;

/** The Juggle of another process, whose board this one uses. Only the system bundle may offer it. Thread-safe. */
public interface BoardOwner {
    /** Reads an answer, which is erased afterwards. */
    interface Reader<T> {
        T read(ByteBuffer answer) throws IOException;
    }

    /** Sends what remains of a request to the owner's {@link Guests}. It fails if the owner is absent or silent. */
    <T> T ask(ByteBuffer request, Reader<T> reader) throws IOException;
}
