package org.juggle.standalone;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import org.juggle.services.crypto.MessageCrypto;
import org.osgi.framework.ServiceException;

/** Calls the hosts in turn. As a call stands alone, the next may run it if one cannot be reached. */
final class Spread implements MessageCrypto {
    private final Supplier<List<MessageCrypto>> hosts;
    private final AtomicInteger turn = new AtomicInteger();

    Spread(Supplier<List<MessageCrypto>> hosts) {
        this.hosts = hosts;
    }

    private byte[] onAny(Function<MessageCrypto, byte[]> call) {
        List<MessageCrypto> all = hosts.get();
        ServiceException failure =
                new ServiceException("none of " + all.size() + " hosts has answered", ServiceException.REMOTE);
        int first = turn.getAndIncrement();
        for (int tried = 0; tried < all.size(); tried++) {
            try {
                return call.apply(all.get(Math.floorMod(first + tried, all.size())));
            } catch (ServiceException unreachable) {
                failure.addSuppressed(unreachable);
            }
        }
        throw failure;
    }

    @Override
    public byte[] encrypt(String cipher, byte[] key, byte[] iv, byte[] message) {
        return onAny(host -> host.encrypt(cipher, key, iv, message));
    }

    @Override
    public byte[] decrypt(String cipher, byte[] key, byte[] iv, byte[] message) {
        return onAny(host -> host.decrypt(cipher, key, iv, message));
    }

    @Override
    public byte[] digest(String algorithm, byte[] message) {
        return onAny(host -> host.digest(algorithm, message));
    }
}
