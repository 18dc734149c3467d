package org.juggle.framework;

import java.lang.reflect.Field;
import java.util.List;
import java.util.Map;
import org.juggle.framework.log.Log;
import org.osgi.framework.Bundle;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.launch.Framework;
import org.osgi.framework.wiring.BundleRevision;
import org.osgi.framework.wiring.BundleWiring;

/**
 * Concierge 5.1 keeps every bundle revision that it has ever resolved, among its wirings and its
 * capabilities, and with each its class loader. This cuts the loaders loose after a refresh.
 */
final class ConciergeWirings {
    private ConciergeWirings() {}

    static void dropStale(Framework concierge) {
        try {
            Class<?> revisionClass =
                    concierge.getClass().getClassLoader().loadClass("org.eclipse.concierge.BundleImpl$Revision");
            Field classLoader = opened(revisionClass, "classloader");
            // Its resolver holds the same monitor.
            synchronized (concierge) {
                Map<?, ?> wirings =
                        (Map<?, ?>) opened(concierge.getClass(), "wirings").get(concierge);
                for (Object revision : List.copyOf(wirings.keySet())) {
                    if (revisionClass.isInstance(revision) && isGone((BundleRevision) revision)) {
                        wirings.remove(revision);
                        classLoader.set(revision, null);
                    }
                }
            }
            // Its list of all services keeps unregistered ones until it is next read.
            concierge.getBundleContext().getAllServiceReferences(null, null);
        } catch (ReflectiveOperationException | InvalidSyntaxException e) {
            Log.warn("this Concierge may keep the class loaders of uninstalled bundles: " + e);
        }
    }

    private static Field opened(Class<?> type, String name) throws NoSuchFieldException {
        Field field = type.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }

    private static boolean isGone(BundleRevision revision) {
        Bundle bundle = revision.getBundle();
        boolean replaced =
                bundle.getState() == Bundle.UNINSTALLED || !revision.equals(bundle.adapt(BundleRevision.class));
        BundleWiring wiring = revision.getWiring();
        return replaced && (wiring == null || !wiring.isInUse());
    }
}
