package org.juggle.framework.socket;

import java.io.IOException;
import java.nio.channels.SocketChannel;

/** One kind of client of the socket. */
public interface Protocol {
    /** The line with which its clients begin, without the line feed: a name, a space and a version. */
    String greeting();

    /** Clients without it are refused. */
    Right needs();

    /** Further clients are refused. */
    int mostClients();

    /**
     * Serves one client, on a thread of its own. The channel blocks, and nothing after the greeting has been read from
     * it. It is closed when this returns, and when the server closes.
     */
    void serve(SocketChannel client) throws IOException, InterruptedException;
}
