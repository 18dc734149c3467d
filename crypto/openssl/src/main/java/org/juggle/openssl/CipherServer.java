package org.juggle.openssl;

import java.util.Set;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import org.juggle.controller.BoardBuffers;
import org.juggle.controller.JuggleListener;
import org.juggle.controller.host.ProcessServer;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceReference;

/** Takes each client that the socket hands over, and tells them all when a service moves. */
public final class CipherServer implements BundleActivator {
    private static final int MOST_CLIENTS = 64;

    /** Stands for the largest request of a JVM. */
    static final int ROOM = 1024;

    /** Fair, or large requests would starve. */
    private final Semaphore room = new Semaphore(ROOM, true);

    private final Places places = new Places(MOST_CLIENTS, System::nanoTime);
    private final Timer timer = new Timer("juggle-cipher-deadlines", true);
    private final Set<Client> clients = ConcurrentHashMap.newKeySet();

    @Override
    public void start(BundleContext context) {
        ProcessBundles processes = new ProcessBundles(context);
        PieceBuffers buffers = new PieceBuffers(() -> {
            ServiceReference<BoardBuffers> reference = context.getServiceReference(BoardBuffers.class);
            return reference == null ? null : context.getService(reference);
        });
        ProcessServer server = channel -> serve(new Client(context, processes, buffers, room, channel));
        context.registerService(JuggleListener.class, event -> clients.forEach(client -> client.hear(event)), null);
        context.registerService(ProcessServer.class, server, null);
        timer.schedule(
                new TimerTask() {
                    @Override
                    public void run() {
                        places.dropTheStalled();
                        clients.forEach(Client::showLife);
                    }
                },
                0,
                Places.PATIENCE.toMillis() / 5);
    }

    private void serve(Client client) {
        clients.add(client);
        try {
            places.take(client::hangUp)
                    .ifPresentOrElse(
                            client::serve, () -> client.refuse(MOST_CLIENTS + " processes are at work already"));
        } finally {
            clients.remove(client);
        }
    }

    @Override
    public void stop(BundleContext context) {
        timer.cancel();
        clients.forEach(Client::hangUp);
    }
}
