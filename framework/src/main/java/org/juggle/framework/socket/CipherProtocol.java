package org.juggle.framework.socket;

import java.io.IOException;
import java.nio.channels.SocketChannel;
import org.juggle.controller.host.ProcessServer;
import org.juggle.framework.JuggleFramework;
import org.juggle.framework.bundles.ShippedBundles;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;

/** Hands a JVM or a client of the OpenSSL provider to the bundle that serves those, which starts with the first. */
final class CipherProtocol implements Protocol {
    static final String GREETING = "juggle-cipher 1";

    private final JuggleFramework framework;

    CipherProtocol(JuggleFramework framework) {
        this.framework = framework;
    }

    @Override
    public String greeting() {
        return GREETING;
    }

    @Override
    public Right needs() {
        return Right.USE;
    }

    /** The bundle has 64 places, and must see a newcomer to make room for it. */
    @Override
    public int mostClients() {
        return 256;
    }

    @Override
    public void serve(SocketChannel client) {
        ProcessServer server;
        try {
            server = server();
        } catch (IOException | BundleException | IllegalStateException e) {
            Greetings.refuse(client, "the server for other processes cannot start: " + e);
            return;
        }
        server.serve(client);
    }

    private synchronized ProcessServer server() throws IOException, BundleException {
        BundleContext context = framework.context();
        if (context.getServiceReference(ProcessServer.class) == null) {
            context.getService(context.getServiceReference(ShippedBundles.class))
                    .start("openssl");
        }
        return context.getService(context.getServiceReference(ProcessServer.class));
    }
}
