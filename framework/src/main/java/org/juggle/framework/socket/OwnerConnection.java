package org.juggle.framework.socket;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.EOFException;
import java.io.IOException;
import java.net.ProtocolException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.juggle.controller.sharing.BoardOwner;
import org.juggle.controller.sharing.MessageBuffers;
import org.juggle.framework.Launcher;
import org.osgi.framework.BundleEvent;
import org.osgi.framework.SynchronousBundleListener;

/** A guest's connection to the Juggle that owns the board. It is made when needed, and anew after any trouble. */
public final class OwnerConnection implements BoardOwner, AutoCloseable {
    /** An owner that is at work says so every second. */
    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(3);

    private static final Duration PAUSE = Duration.ofSeconds(1);
    private static final int NAME_BYTES = 32;
    private static final int REQUEST_BYTES = 80;
    private static final int MAPPED = 1;
    private static final int CALL = 5;
    private static final int LARGEST_ANSWER = 128 << 20;

    private final Path socket;
    private @Nullable SelectionKey connection;
    private ByteBuffer answer = MessageBuffers.first();
    private long failedAt = System.nanoTime() - PAUSE.toNanos();

    private OwnerConnection(Path socket) {
        this.socket = socket;
    }

    /** The socket that the environment names. */
    public static Optional<Path> namedSocket() {
        return Optional.ofNullable(System.getenv("JUGGLE_SOCKET"))
                .filter(name -> !name.isEmpty())
                .map(Path::of);
    }

    /** Has a framework use the board of whoever listens there, and none of its own. */
    public static Launcher prepare(Launcher launcher, Path socket) {
        return launcher.board("none").beforeBundles(context -> {
            OwnerConnection connection = new OwnerConnection(socket);
            context.registerService(BoardOwner.class, connection, null);
            context.addBundleListener((SynchronousBundleListener) event -> {
                if (event.getType() == BundleEvent.STOPPING && event.getBundle().getBundleId() == 0) {
                    connection.close();
                }
            });
        });
    }

    @Override
    public synchronized <T> T ask(ByteBuffer request, Reader<T> reader) throws IOException {
        if (connection == null && System.nanoTime() - failedAt < PAUSE.toNanos()) {
            throw new IOException("it was not there a moment ago");
        }
        try {
            if (connection == null) {
                connect();
            }
            transfer(headerOf(CALL, request.remaining()), SelectionKey.OP_WRITE);
            transfer(request, SelectionKey.OP_WRITE);
            while (receive(1).get() == 0) {
                // It is still at work.
            }
            int length = receive(Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN).getInt();
            if (length < 0 || length > LARGEST_ANSWER) {
                throw new ProtocolException("its answer has a wrong length");
            }
            return reader.read(receive(length));
        } catch (IOException e) {
            hangUp();
            throw e;
        } finally {
            answer = MessageBuffers.recycle(answer, answer.limit());
        }
    }

    private static ByteBuffer headerOf(int kind, long bytes) {
        return ByteBuffer.allocate(REQUEST_BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(0, kind)
                .putLong(Long.BYTES, bytes);
    }

    private void connect() throws IOException {
        Selector selector = Selector.open();
        SocketChannel channel = SocketChannel.open(StandardProtocolFamily.UNIX);
        connection = channel.configureBlocking(false).register(selector, 0);
        if (!channel.connect(UnixDomainSocketAddress.of(socket))) {
            throw new IOException("it takes no more clients");
        }
        // Keys will go there.
        new Custody().checkListener(channel, socket);
        byte[] name = Arrays.copyOf(programName().getBytes(UTF_8), NAME_BYTES);
        transfer(UTF_8.encode(CipherProtocol.GREETING + "\n"), SelectionKey.OP_WRITE);
        transfer(ByteBuffer.wrap(name), SelectionKey.OP_WRITE);
        if (receive(1).get() != 'o') {
            throw new ProtocolException("it refuses this process");
        }
        while (receive(1).get() != '\n') {
            // The rest names memory that only OpenSSL's clients use.
        }
        transfer(headerOf(MAPPED, 0), SelectionKey.OP_WRITE);
    }

    /** The main class or the jar, without the program's arguments. */
    private static String programName() {
        String main = System.getProperty("sun.java.command", "java").split(" ", 2)[0];
        return main.replaceFirst("\\.jar$", "").replaceFirst(main.endsWith(".jar") ? ".*/" : ".*[./]", "");
    }

    private ByteBuffer receive(int bytes) throws IOException {
        if (bytes > answer.capacity()) {
            answer = ByteBuffer.allocateDirect(bytes);
        }
        transfer(answer.clear().limit(bytes), SelectionKey.OP_READ);
        return answer.slice(0, bytes);
    }

    /** An interrupt is kept for later, as it would not end a call in Java either. */
    private void transfer(ByteBuffer bytes, int direction) throws IOException {
        SelectionKey key = requireNonNull(connection).interestOps(direction);
        SocketChannel channel = (SocketChannel) key.channel();
        boolean isInterrupted = false;
        try {
            for (long heardAt = System.nanoTime(); bytes.hasRemaining(); ) {
                int moved = direction == SelectionKey.OP_READ ? channel.read(bytes) : channel.write(bytes);
                if (moved < 0) {
                    throw new EOFException("it has hung up");
                } else if (moved > 0) {
                    heardAt = System.nanoTime();
                } else if (System.nanoTime() - heardAt > LONGEST_SILENCE.toNanos()) {
                    throw new IOException("it has been silent for " + LONGEST_SILENCE.toSeconds() + " s");
                } else {
                    isInterrupted |= Thread.interrupted();
                    key.selector().select(ready -> {}, LONGEST_SILENCE.toMillis() / 10);
                }
            }
        } finally {
            if (isInterrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private void hangUp() {
        if (connection != null) {
            SocketServer.closeQuietly(connection.selector());
            SocketServer.closeQuietly(connection.channel());
        }
        connection = null;
        failedAt = System.nanoTime();
    }

    @Override
    public synchronized void close() {
        hangUp();
        failedAt += Duration.ofDays(1).toNanos();
    }
}
