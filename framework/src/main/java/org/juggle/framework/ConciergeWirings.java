package org.juggle.framework;

import java.lang.reflect.Field;
import java.util.Map;
import org.osgi.framework.Bundle;
import org.osgi.framework.launch.Framework;
import org.osgi.framework.wiring.BundleRevision;
import org.osgi.framework.wiring.BundleWiring;

/**
 * Concierge 5.1 keeps the wiring of every bundle revision that it has ever resolved, and with it the
 * class loader. This drops those of revisions that are gone, after each refresh.
 */
final class ConciergeWirings {
    private ConciergeWirings() {}

    static void dropStale(Framework concierge) {
        try {
            Field wirings = concierge.getClass().getDeclaredField("wirings");
            wirings.setAccessible(true);
            // Its resolver holds the same monitor.
            synchronized (concierge) {
                ((Map<?, ?>) wirings.get(concierge))
                        .keySet()
                        .removeIf(key -> key instanceof BundleRevision revision && isGone(revision));
            }
        } catch (ReflectiveOperationException e) {
            Log.warn("this Concierge may keep the class loaders of uninstalled bundles: " + e);
        }
    }

    private static boolean isGone(BundleRevision revision) {
        Bundle bundle = revision.getBundle();
        boolean replaced =
                bundle.getState() == Bundle.UNINSTALLED || !revision.equals(bundle.adapt(BundleRevision.class));
        BundleWiring wiring = revision.getWiring();
        return replaced && (wiring == null || !wiring.isInUse());
    }
}
