package org.juggle.standalone;

import java.util.ArrayList;
import java.util.Hashtable;
import java.util.List;
import java.util.Map;
import org.juggle.controller.Juggler;
import org.juggle.services.crypto.MessageCrypto;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.ServiceRegistration;
import org.osgi.util.tracker.ServiceTracker;

/** Offers this framework's {@link MessageCrypto} while it has a Juggle, and one that spreads calls over all. */
public final class Activator implements BundleActivator {
    private final List<ServiceTracker<?, ?>> trackers = new ArrayList<>();

    @Override
    @SuppressWarnings("JdkObsolete") // OSGi takes a Dictionary
    public void start(BundleContext context) throws InvalidSyntaxException {
        String others = "(&(objectClass=" + MessageCrypto.class.getName() + ")(!(" + MessageCrypto.SPREAD + "=true)))";
        ServiceTracker<MessageCrypto, MessageCrypto> hosts =
                new ServiceTracker<>(context, context.createFilter(others), null);
        trackers.add(hosts);
        trackers.add(new ServiceTracker<Juggler, ServiceRegistration<?>>(context, Juggler.class, null) {
            @Override
            public ServiceRegistration<?> addingService(ServiceReference<Juggler> juggler) {
                return context.registerService(
                        MessageCrypto.class, new OnSessions(context.getService(juggler), context.getBundle()), null);
            }

            @Override
            public void removedService(ServiceReference<Juggler> juggler, ServiceRegistration<?> offered) {
                offered.unregister();
            }
        });
        trackers.forEach(ServiceTracker::open);
        context.registerService(
                MessageCrypto.class,
                new Spread(() -> List.of(hosts.getServices(new MessageCrypto[0]))),
                new Hashtable<>(Map.of(MessageCrypto.SPREAD, true, Constants.SERVICE_RANKING, -1)));
    }

    @Override
    public void stop(BundleContext context) {
        trackers.forEach(ServiceTracker::close);
        trackers.clear();
    }
}
