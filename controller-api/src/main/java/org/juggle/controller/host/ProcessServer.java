package org.juggle.controller.host;

import java.nio.channels.SocketChannel;

/** The service that runs the calls of other processes. */
public interface ProcessServer {
    /** Takes a client that has sent its greeting, and returns once that has left. */
    void serve(SocketChannel client);
}
