package org.juggle.framework.socket;

import java.nio.channels.SocketChannel;
import org.juggle.framework.JuggleFramework;
import org.juggle.framework.LaunchException;

/** Hands a client of the OpenSSL provider to the bundle that serves those, which starts with the first. */
final class CipherProtocol implements Protocol {
    private final JuggleFramework framework;

    CipherProtocol(JuggleFramework framework) {
        this.framework = framework;
    }

    @Override
    public String greeting() {
        return "juggle-cipher 1";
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
        try {
            framework.startOpensslServer().accept(client);
        } catch (LaunchException e) {
            Greetings.refuse(client, String.valueOf(e.getMessage()));
        }
    }
}
