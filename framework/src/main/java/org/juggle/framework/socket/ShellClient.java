package org.juggle.framework.socket;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintStream;
import java.net.ConnectException;
import java.net.ProtocolException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/** A session of the shell of a Juggle in another process. Each exception's message is one line. */
public final class ShellClient implements AutoCloseable {
    /** A Juggle takes its socket first, and on a small board needs a while to start. */
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private final Path path;
    private final SocketChannel channel;
    private final ShellWire wire;

    private ShellClient(Path path) throws IOException {
        this.path = path;
        this.channel = SocketChannel.open(StandardProtocolFamily.UNIX);
        this.wire = new ShellWire(channel, PATIENCE);
    }

    /** Through the socket of the administrators' group, if this user may and it is served. */
    public static ShellClient connect(Path path) throws IOException {
        Path admin = Listener.adminPathOf(path);
        try {
            return connectTo(Files.isWritable(admin) ? admin : path);
        } catch (IOException e) {
            if (e.getCause() instanceof ConnectException && Files.isWritable(admin)) {
                // A Juggle that was killed has left it.
                return connectTo(path);
            }
            throw e;
        }
    }

    private static ShellClient connectTo(Path path) throws IOException {
        ShellClient client = new ShellClient(path);
        try {
            client.greet();
            return client;
        } catch (IOException e) {
            client.close();
            String reason = SocketServer.reasonOf(e);
            if (Files.notExists(path)) {
                reason = "there is no such socket; 'juggle run --socket' makes it";
            } else if (e instanceof ConnectException) {
                reason = "nothing listens there";
            }
            throw new IOException("cannot reach Juggle at " + path + ": " + reason, e);
        }
    }

    private void greet() throws IOException {
        // A listener whose queue is full would block it.
        channel.configureBlocking(false);
        channel.connect(UnixDomainSocketAddress.of(path));
        channel.configureBlocking(true);
        // Commands may hold secrets, and the answers reach a terminal.
        new Custody().checkListener(channel, path);
        wire.writeLine(ShellWire.GREETING);
        String answer = wire.readLine();
        if (!answer.equals(ShellWire.READY)) {
            throw new ProtocolException(
                    answer.startsWith(SocketServer.REFUSED) ? answer : "what listens there is not Juggle");
        }
    }

    /** Runs one command, and returns the cause if it failed. */
    public Optional<String> execute(String command, PrintStream out, PrintStream err) throws IOException {
        ByteBuffer bytes = UTF_8.encode(command);
        if (bytes.remaining() > ShellWire.LONGEST_FRAME) {
            return Optional.of("a command may have at most " + ShellWire.LONGEST_FRAME + " bytes");
        }
        try {
            wire.write(ShellWire.COMMAND, bytes);
            ShellWire.Frame frame = wire.read();
            for (; frame.kind() == ShellWire.OUTPUT || frame.kind() == ShellWire.ERRORS; frame = wire.read()) {
                PrintStream stream = frame.kind() == ShellWire.OUTPUT ? out : err;
                byte[] text = new byte[frame.body().remaining()];
                frame.body().get(text);
                stream.writeBytes(text);
                if (stream.checkError()) {
                    throw new IOException("its output cannot be written");
                }
            }
            return frame.kind() == ShellWire.DONE ? Optional.empty() : Optional.of(frame.text());
        } catch (IOException e) {
            throw new IOException("the session at " + path + " has ended: " + SocketServer.reasonOf(e), e);
        }
    }

    @Override
    public void close() {
        SocketServer.closeQuietly(channel);
    }
}
