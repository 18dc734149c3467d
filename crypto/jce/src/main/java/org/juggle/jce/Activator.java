package org.juggle.jce;

import java.security.Provider;
import java.security.Security;
import java.util.Hashtable;
import java.util.Map;
import org.juggle.controller.Juggler;
import org.juggle.jce.osgi.JugglerSessions;
import org.juggle.jce.sessions.SessionSource;
import org.juggle.jce.sessions.Sessions;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;
import org.osgi.framework.InvalidSyntaxException;

/** Puts the provider in first place while its bundle is active, and registers it as a {@link Provider} service. */
public final class Activator implements BundleActivator {
    private final Sessions sessions = new Sessions();
    private boolean inserted;

    @Override
    @SuppressWarnings("JdkObsolete") // OSGi takes a Dictionary
    public void start(BundleContext context) throws InvalidSyntaxException {
        SessionSource source = new JugglerSessions(context);
        // Sessions of a service that has gone would keep its class loader, and never reach hardware.
        context.addServiceListener(
                event -> sessions.connect(source), "(|(juggle.name=*)(objectClass=" + Juggler.class.getName() + "))");
        sessions.connect(source);
        Provider provider = new JuggleProvider(sessions);
        inserted = Security.insertProviderAt(provider, 1) != -1;
        context.registerService(Provider.class, provider, new Hashtable<>(Map.of("name", JuggleProvider.NAME)));
    }

    @Override
    public void stop(BundleContext context) {
        if (inserted) {
            Security.removeProvider(JuggleProvider.NAME);
        }
        sessions.connect(null);
    }
}
