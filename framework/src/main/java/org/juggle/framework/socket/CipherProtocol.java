package org.juggle.framework.socket;

import java.io.IOException;
import java.nio.channels.SocketChannel;
import java.util.function.Consumer;
import org.juggle.framework.JuggleFramework;
import org.juggle.framework.bundles.ShippedBundles;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.InvalidSyntaxException;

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
        Consumer<SocketChannel> server;
        try {
            server = server();
        } catch (IOException | BundleException | InvalidSyntaxException | IllegalStateException e) {
            Greetings.refuse(client, "the server for other processes cannot start: " + e);
            return;
        }
        server.accept(client);
    }

    @SuppressWarnings("unchecked") // that bundle's service
    private synchronized Consumer<SocketChannel> server() throws IOException, BundleException, InvalidSyntaxException {
        BundleContext context = framework.context();
        String filter = "(juggle.protocol=" + greeting() + ")";
        if (context.getServiceReferences(Consumer.class, filter).isEmpty()) {
            context.getService(context.getServiceReference(ShippedBundles.class))
                    .start("openssl");
        }
        return context.getService(
                context.getServiceReferences(Consumer.class, filter).iterator().next());
    }
}
