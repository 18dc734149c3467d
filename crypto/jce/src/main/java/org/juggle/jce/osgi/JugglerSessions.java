package org.juggle.jce.osgi;

import org.jspecify.annotations.Nullable;
import org.juggle.controller.JuggleException;
import org.juggle.controller.Juggler;
import org.juggle.controller.Route;
import org.juggle.controller.Session;
import org.juggle.jce.sessions.SessionSource;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceReference;

/** Opens sessions in the name of one bundle. */
public final class JugglerSessions implements SessionSource {
    private final BundleContext context;

    public JugglerSessions(BundleContext context) {
        this.context = context;
    }

    @Override
    public <T> @Nullable Opened<T> open(String service, Class<T> type) {
        try {
            Juggler juggler = juggler();
            if (juggler == null) {
                return null;
            }
            Session<T> session = juggler.openSession(service, type, context.getBundle());
            return new Opened<>(session.service(), session::close);
        } catch (JuggleException | IllegalStateException noSuchServiceOrStopped) {
            return null;
        }
    }

    @Override
    public @Nullable Placing placing(String service) {
        try {
            Juggler juggler = juggler();
            return juggler == null
                    ? null
                    : new RoutePlacing(
                            juggler.route(service, service.equals("rsa") ? "apply" : "update", context.getBundle()));
        } catch (JuggleException | IllegalStateException noSuchServiceOrStopped) {
            return null;
        }
    }

    private @Nullable Juggler juggler() {
        ServiceReference<Juggler> reference = context.getServiceReference(Juggler.class);
        return reference == null ? null : context.getService(reference);
    }

    private record RoutePlacing(Route route) implements Placing {
        @Override
        public boolean hasRegion() {
            return route.hasRegion();
        }

        @Override
        public long smallestCall() {
            return route.smallestCall();
        }

        @Override
        public boolean takes(long size) {
            return route.takesOperation(size);
        }

        @Override
        public void countInJdk(long size) {
            route.count(size);
        }
    }
}
