package org.juggle.framework.socket;

import java.io.IOException;
import java.nio.channels.ClosedSelectorException;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.juggle.framework.JuggleFramework;
import org.juggle.framework.LaunchException;

/** Listens on a Unix domain socket, and hands each client to the {@link Protocol} that its first line names. */
public final class SocketServer implements AutoCloseable {
    /** Begins the one line that a client gets if it is not served. */
    public static final String REFUSED = "refused: ";

    private record Offer(Protocol protocol, Semaphore places) {}

    private final List<Listener> listeners;
    private final Selector selector;
    private final Custody custody;
    private final Set<SocketChannel> clients = ConcurrentHashMap.newKeySet();
    private final Thread closeAtExit = new Thread(this::close, "juggle-socket-exit");
    private final AtomicBoolean serving = new AtomicBoolean();
    private final AtomicBoolean closed = new AtomicBoolean();

    private SocketServer(List<Listener> listeners) throws IOException {
        this.listeners = List.copyOf(listeners);
        this.custody = new Custody();
        this.selector = Selector.open();
    }

    /** As the other, with no administrator but the owner and root. */
    public static SocketServer bind(Path path, @Nullable String userGroup) throws LaunchException {
        return bind(path, userGroup, null);
    }

    /**
     * Takes the path. Call it before the framework starts, so that a second Juggle ends without touching the board.
     * Clients wait until {@link #serve}.
     *
     * @param userGroup whose members may use services
     * @param adminGroup whose members may do all that the owner can, through a second socket beside the first
     */
    public static SocketServer bind(Path path, @Nullable String userGroup, @Nullable String adminGroup)
            throws LaunchException {
        List<Listener> listeners = new ArrayList<>();
        Path next = path;
        try {
            listeners.add(Listener.bind(path, userGroup, Right.USE));
            if (adminGroup != null) {
                next = Listener.adminPathOf(path);
                listeners.add(Listener.bind(next, adminGroup, Right.ADMINISTER));
            }
            SocketServer server = new SocketServer(listeners);
            Runtime.getRuntime().addShutdownHook(server.closeAtExit);
            return server;
        } catch (IOException e) {
            listeners.forEach(Listener::close);
            throw new LaunchException("cannot listen on " + next + ": " + reasonOf(e), e);
        }
    }

    static String reasonOf(IOException e) {
        if (e instanceof FileSystemException named) {
            String reason = e instanceof AccessDeniedException ? "permission denied" : named.getReason();
            return reason == null ? e.toString() : reason.toLowerCase(Locale.ROOT);
        }
        return String.valueOf(e.getMessage());
    }

    /** Serves every protocol that Juggle has. Calls after the first do nothing. */
    public void serve(JuggleFramework framework) {
        serve(List.of(new ShellProtocol(framework), new CipherProtocol(framework)));
    }

    void serve(List<Protocol> protocols) {
        if (serving.getAndSet(true)) {
            return;
        }
        Map<String, Offer> offers = new TreeMap<>();
        for (Protocol protocol : protocols) {
            offers.put(protocol.greeting(), new Offer(protocol, new Semaphore(protocol.mostClients())));
        }
        Greetings greetings =
                new Greetings(listeners, selector, (line, client, right) -> admit(offers, line, client, right));
        daemon("juggle-socket", () -> receive(greetings)).start();
    }

    private void receive(Greetings greetings) {
        try {
            greetings.receive();
        } catch (IOException | ClosedSelectorException | InterruptedException e) {
            if (!closed.get()) {
                warn("the socket takes no more clients: " + e);
            }
        }
    }

    private void admit(Map<String, Offer> offers, String line, SocketChannel client, Right right) {
        Offer offer = offers.get(line);
        if (offer == null) {
            Greetings.refuse(
                    client, "unknown protocol or version; this Juggle speaks " + String.join(", ", offers.keySet()));
        } else if (!right.includes(offer.protocol.needs()) && !isOwnerOrRoot(client)) {
            Greetings.refuse(
                    client,
                    "you may use Juggle's services, but only its user and the group of --admin-group administer it");
        } else if (!offer.places.tryAcquire()) {
            Greetings.refuse(client, line + " has " + offer.protocol.mostClients() + " clients already");
        } else {
            daemon(line.replace(' ', '-'), () -> converse(offer, client)).start();
        }
    }

    private boolean isOwnerOrRoot(SocketChannel client) {
        try {
            return custody.isOurs(Custody.peerOf(client));
        } catch (IOException e) {
            return false;
        }
    }

    private void converse(Offer offer, SocketChannel client) {
        clients.add(client);
        try (client) {
            if (!closed.get()) {
                client.configureBlocking(true);
                offer.protocol.serve(client);
            }
        } catch (IOException | InterruptedException e) {
            // A client may leave at any point, and must not be able to fill the log.
        } catch (RuntimeException e) {
            warn("a client of " + offer.protocol.greeting() + " was dropped: " + e);
        } finally {
            clients.remove(client);
            offer.places.release();
        }
    }

    private static void warn(String message) {
        System.getLogger("org.juggle").log(System.Logger.Level.WARNING, message);
    }

    static Thread daemon(String name, Runnable task) {
        Thread thread = new Thread(null, task, name, 0, false);
        thread.setDaemon(true);
        return thread;
    }

    static void closeQuietly(AutoCloseable resource) {
        try {
            resource.close();
        } catch (Exception e) {
            // Its descriptor is released all the same.
        }
    }

    /** Removes the socket's file and hangs up on every client. The JVM's exit does the same. */
    @Override
    public synchronized void close() {
        if (closed.getAndSet(true)) {
            return;
        }
        listeners.forEach(Listener::close);
        closeQuietly(selector);
        clients.forEach(SocketServer::closeQuietly);
        try {
            Runtime.getRuntime().removeShutdownHook(closeAtExit);
        } catch (IllegalStateException e) {
            // The JVM is exiting already.
        }
    }
}
