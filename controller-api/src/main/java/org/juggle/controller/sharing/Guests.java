package org.juggle.controller.sharing;

import java.net.ProtocolException;
import java.nio.ByteBuffer;
import org.osgi.framework.Bundle;

/** Lets other JVMs run calls on this Juggle's board. Their messages mean something only to the two extenders. */
public interface Guests {
    /** One process, for one thread. */
    interface Guest extends AutoCloseable {
        /** The answer is valid until the next call. */
        ByteBuffer answer(ByteBuffer request) throws ProtocolException;

        /** Erases the last answer. */
        void erase();

        /** Closes its sessions. */
        @Override
        void close();
    }

    /** The bytes that a request may have. */
    int largestRequest();

    Guest admit(Bundle consumer);
}
