package org.juggle.openssl;

import java.io.IOException;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.juggle.controller.JuggleEvent;
import org.juggle.controller.JuggleException;
import org.juggle.controller.JuggleRequest;
import org.juggle.controller.Juggler;
import org.juggle.controller.Route;
import org.juggle.controller.Session;
import org.juggle.services.crypto.CipherService;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceReference;

/** One client's sessions of the cipher services. Its own thread calls them; any may hear of an event. */
final class ClientCiphers implements AutoCloseable {
    private static final String METHOD = "transform";

    private record Opened(Session<CipherService> session, Route route) {}

    private final BundleContext context;
    private final Bundle consumer;
    private final SharedMemory memory;
    private final PieceBuffers buffers;

    /** Guarded by this, as are the next two. */
    private final Map<Request.Cipher, Opened> sessions = new EnumMap<>(Request.Cipher.class);

    private final Map<Request.Cipher, Long> published = new EnumMap<>(Request.Cipher.class);
    private boolean closed;

    ClientCiphers(BundleContext context, Bundle consumer, SharedMemory memory, PieceBuffers buffers) {
        this.context = context;
        this.consumer = consumer;
        this.memory = memory;
        this.buffers = buffers;
    }

    /** Null if there is no such service now. */
    private synchronized @Nullable Opened opened(Request.Cipher cipher) {
        if (!closed && !sessions.containsKey(cipher)) {
            try {
                ServiceReference<Juggler> reference = context.getServiceReference(Juggler.class);
                Juggler juggler = reference == null ? null : context.getService(reference);
                if (juggler != null) {
                    Session<CipherService> session = juggler.openSession(cipher.service, CipherService.class, consumer);
                    sessions.put(cipher, new Opened(session, juggler.route(cipher.service, METHOD, consumer)));
                }
            } catch (JuggleException e) {
                return null;
            }
        }
        return sessions.get(cipher);
    }

    synchronized void publishRoutes() throws IOException {
        for (Request.Cipher cipher : Request.Cipher.values()) {
            Opened opened = opened(cipher);
            Long smallest = opened == null ? JuggleRequest.NO_CALLS : opened.route.smallestCall();
            if (!closed && !smallest.equals(published.put(cipher, smallest))) {
                memory.publish(cipher, smallest);
            }
        }
    }

    void hear(JuggleEvent event) throws IOException {
        // Sessions of a service that has gone would keep its class loader, and never reach hardware.
        if (event.kind() == JuggleEvent.Kind.REMOVED) {
            closeSessions();
        }
        publishRoutes();
    }

    PieceBuffers.Loan borrow(int bytes) {
        return buffers.lend(this, bytes);
    }

    /** Returns false if the piece would not reach hardware, which leaves it to the client. */
    boolean run(Request request, PieceBuffers.Loan piece) {
        Opened opened = opened(request.cipher());
        if (opened == null || request.bytes() < opened.route.smallestCall()) {
            return false;
        }
        call(opened, request, piece);
        return true;
    }

    /** If the controller wants to try such a call on the core, zeros stand in for one of those reported. */
    void report(Request request) {
        Opened opened = opened(request.cipher());
        if (opened == null) {
            return;
        }
        long calls = request.calls();
        long each = request.bytes() / calls;
        int block = request.cipher().blockBytes;
        int standIn = (int) Math.min(each / block * block, SharedMemory.PIECE_BYTES);
        if (opened.route.isSampleWanted(standIn)) {
            buffers.forget(this);
            try (PieceBuffers.Loan zeros = borrow(standIn)) {
                call(opened, request, zeros);
            }
            calls--;
        }
        if (calls > 0) {
            long bytes = request.bytes() - (calls == request.calls() ? 0 : each);
            opened.route.count(
                    calls,
                    bytes,
                    Duration.ofNanos(request.nanos()).multipliedBy(calls).dividedBy(request.calls()));
        }
    }

    private static void call(Opened opened, Request request, PieceBuffers.Loan piece) {
        CipherService cipher = opened.session.service();
        request.begin(cipher);
        cipher.transform(piece.input, piece.output);
    }

    /** Erases the client's keys and data. */
    void forget() {
        buffers.forget(this);
        closeSessions();
    }

    /** Closing a session clears the core of its key. */
    private void closeSessions() {
        List<Opened> ended;
        synchronized (this) {
            ended = List.copyOf(sessions.values());
            sessions.clear();
        }
        ended.forEach(opened -> opened.session.close());
    }

    @Override
    public void close() {
        synchronized (this) {
            closed = true;
        }
        forget();
    }
}
