package org.juggle.framework.socket;

import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A socket whose clients all have one right. The kernel decides who may connect, as only it knows all of a process's
 * groups.
 */
record Listener(ServerSocketChannel channel, SocketFile file, Right right) implements AutoCloseable {
    /** Where the group of administrators connects. {@code protocol.h} of the OpenSSL provider has the suffix too. */
    static Path adminPathOf(Path socket) {
        return Path.of(socket + ".admin");
    }

    static Listener bind(Path path, @Nullable String group, Right right) throws IOException {
        ServerSocketChannel channel = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
        try {
            return new Listener(channel, SocketFile.bind(channel, path, group), right);
        } catch (IOException e) {
            channel.close();
            throw e;
        }
    }

    @Override
    public void close() {
        file.remove();
        SocketServer.closeQuietly(channel);
    }
}
