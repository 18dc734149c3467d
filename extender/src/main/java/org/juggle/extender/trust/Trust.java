package org.juggle.extender.trust;

import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.PublicKey;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.juggle.board.Board;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.hooks.service.EventListenerHook;
import org.osgi.framework.hooks.service.FindHook;
import org.osgi.framework.namespace.HostNamespace;
import org.osgi.framework.wiring.BundleWire;
import org.osgi.framework.wiring.BundleWiring;

/** With a trust store set, keeps bundles that no trusted key has wholly signed away from the hardware. */
public final class Trust {
    private static final String STORE_PROPERTY = "juggle.trust.store";
    private static final String PASSWORD_PROPERTY = "juggle.trust.password";
    private static final String PASSWORD_VARIABLE = "JUGGLE_TRUST_PASSWORD";

    private Trust() {}

    /** Why a co-module may neither reach the port nor run its driver. Whatever cannot be checked is an objection. */
    public static Optional<String> objection(Bundle extender, Bundle coModule, Class<?> driver) {
        BundleContext context = extender.getBundleContext();
        if (context == null) {
            return Optional.of("the extender has stopped");
        }
        String store = setting(context, STORE_PROPERTY);
        if (store == null) {
            return Optional.empty();
        }
        Set<PublicKey> keys;
        try {
            String password = setting(context, PASSWORD_PROPERTY);
            keys = TrustStore.read(Path.of(store), password != null ? password : System.getenv(PASSWORD_VARIABLE));
        } catch (IOException | GeneralSecurityException | InvalidPathException e) {
            return Optional.of("no bundle is trusted, because the trust store " + store + " cannot be read: "
                    + (e instanceof NoSuchFileException ? "no such file" : e.getMessage()));
        }
        if (keys.isEmpty()) {
            return Optional.of("no bundle is trusted, because the trust store " + store + " shows no certificate; if "
                    + "it has a password, put that in " + PASSWORD_VARIABLE);
        }
        for (Bundle bundle : sourcesOf(coModule, driver, context)) {
            Optional<String> flaw = Signatures.flaw(bundle, fragmentsOf(bundle, context), keys);
            if (flaw.isPresent()) {
                return Optional.of("the bundle " + bundle.getSymbolicName() + " is not trusted: " + flaw.get()
                        + "; sign it with jarsigner and a key of the trust store " + store);
            }
        }
        return Optional.empty();
    }

    private static @Nullable String setting(BundleContext context, String name) {
        String value = context.getProperty(name);
        return value != null ? value : System.getProperty(name);
    }

    /** A driver or its base class may be imported, and a fragment adds classes and native code to its host. */
    private static Set<Bundle> sourcesOf(Bundle coModule, Class<?> driver, BundleContext context) {
        Set<Bundle> bundles = new LinkedHashSet<>(List.of(coModule));
        for (Class<?> type = driver; type != null; type = type.getSuperclass()) {
            // The class path has no bundle, and is trusted as the framework is.
            Optional.ofNullable(FrameworkUtil.getBundle(type))
                    .filter(bundle -> bundle.getBundleId() != 0)
                    .ifPresent(bundles::add);
        }
        List.copyOf(bundles).forEach(host -> bundles.addAll(fragmentsOf(host, context)));
        return bundles;
    }

    /** Those attached, and those that only name it: Concierge does not always show the wire. */
    private static Set<Bundle> fragmentsOf(Bundle host, BundleContext context) {
        Set<Bundle> fragments = new LinkedHashSet<>();
        BundleWiring wiring = host.adapt(BundleWiring.class);
        List<BundleWire> wires = wiring == null ? null : wiring.getProvidedWires(HostNamespace.HOST_NAMESPACE);
        if (wires != null) {
            wires.forEach(wire -> fragments.add(wire.getRequirer().getBundle()));
        }
        for (Bundle other : context.getBundles()) {
            String named = other.getHeaders("").get(Constants.FRAGMENT_HOST);
            if (named != null && named.replaceAll("(?s);.*|[\"\\s]", "").equals(host.getSymbolicName())) {
                fragments.add(other);
            }
        }
        return fragments;
    }

    /** The board's service writes whatever it is given, so only the extender may find it. Lasts until it stops. */
    public static void hideBoardFromOthers(BundleContext extender) {
        if (setting(extender, STORE_PROPERTY) == null) {
            return;
        }
        Bundle self = extender.getBundle();
        FindHook lookups = (seeker, name, filter, all, found) -> {
            if (isOther(seeker, self)) {
                found.removeIf(Trust::isBoard);
            }
        };
        EventListenerHook events = (event, listeners) -> {
            if (isBoard(event.getServiceReference())) {
                listeners.keySet().removeIf(listener -> isOther(listener, self));
            }
        };
        extender.registerService(FindHook.class, lookups, null);
        extender.registerService(EventListenerHook.class, events, null);
    }

    private static boolean isOther(BundleContext context, Bundle extender) {
        try {
            return context.getBundle().getBundleId() != 0
                    && !context.getBundle().equals(extender);
        } catch (IllegalStateException stopped) {
            return true;
        }
    }

    private static boolean isBoard(ServiceReference<?> service) {
        return List.of((String[]) service.getProperty(Constants.OBJECTCLASS)).contains(Board.class.getName());
    }
}
