package org.juggle.framework.socket;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Accepts clients and reads their first lines, all on one thread, so that silent ones keep nobody out. */
final class Greetings {
    /** Beyond this many clients that have not yet greeted, the oldest is dropped. */
    static final int MOST_WAITING = 128;

    private static final int LONGEST_LINE = 64;
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    interface Admission {
        void admit(String line, SocketChannel client, Right right);
    }

    private record Newcomer(SocketChannel channel, Right right, long since, StringBuilder line) {}

    private final List<Listener> listeners;
    private final Selector selector;
    private final Admission greeted;
    private final Set<Newcomer> waiting = new LinkedHashSet<>();

    Greetings(List<Listener> listeners, Selector selector, Admission greeted) {
        this.listeners = listeners;
        this.selector = selector;
        this.greeted = greeted;
    }

    /** Ends by throwing, once the selector is closed. */
    void receive() throws IOException, InterruptedException {
        try {
            for (Listener listener : listeners) {
                listener.channel().configureBlocking(false).register(selector, SelectionKey.OP_ACCEPT, listener);
            }
            while (true) {
                selector.select(waiting.isEmpty() ? 0 : PATIENCE.toMillis() / 10);
                List<SelectionKey> ready = List.copyOf(selector.selectedKeys());
                selector.selectedKeys().clear();
                for (SelectionKey key : ready) {
                    if (key.attachment() instanceof Newcomer newcomer) {
                        read(newcomer, key);
                    } else if (key.attachment() instanceof Listener listener) {
                        accept(listener);
                    }
                }
                dropTheSlow();
            }
        } finally {
            waiting.forEach(newcomer -> refuse(newcomer.channel, "Juggle is stopping"));
        }
    }

    private void accept(Listener listener) throws InterruptedException {
        try {
            SocketChannel channel = listener.channel().accept();
            if (channel != null) {
                Newcomer newcomer = new Newcomer(channel, listener.right(), System.nanoTime(), new StringBuilder());
                waiting.add(newcomer);
                channel.configureBlocking(false).register(selector, SelectionKey.OP_READ, newcomer);
            }
        } catch (IOException e) {
            // The process is out of descriptors, and the client is still in the queue.
            Thread.sleep(100);
        }
    }

    /** A byte at a time, as what follows the line is the protocol's. */
    private void read(Newcomer newcomer, SelectionKey key) {
        ByteBuffer next = ByteBuffer.allocate(1);
        try {
            for (int count = newcomer.channel.read(next); count != 0; count = newcomer.channel.read(next.clear())) {
                char c = (char) next.get(0);
                if (count > 0 && c == '\n') {
                    waiting.remove(newcomer);
                    key.cancel();
                    greeted.admit(newcomer.line.toString(), newcomer.channel, newcomer.right);
                    return;
                }
                if (count < 0 || c < ' ' || c > '~' || newcomer.line.length() == LONGEST_LINE) {
                    drop(newcomer, "the first line must name a protocol and its version");
                    return;
                }
                newcomer.line.append(c);
            }
        } catch (IOException e) {
            drop(newcomer, "the connection broke");
        }
    }

    private void dropTheSlow() {
        while (!waiting.isEmpty()) {
            Newcomer oldest = waiting.iterator().next();
            if (waiting.size() <= MOST_WAITING && System.nanoTime() - oldest.since < PATIENCE.toNanos()) {
                return;
            }
            drop(oldest, "the first line did not come in time");
        }
    }

    private void drop(Newcomer newcomer, String reason) {
        waiting.remove(newcomer);
        refuse(newcomer.channel, reason);
    }

    /** Nothing has been sent before, so the line fits without waiting. */
    static void refuse(SocketChannel channel, String reason) {
        try (channel) {
            channel.write(UTF_8.encode(SocketServer.REFUSED + reason + "\n"));
        } catch (IOException e) {
            // It has left.
        }
    }
}
