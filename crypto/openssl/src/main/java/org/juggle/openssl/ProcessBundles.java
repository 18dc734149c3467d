package org.juggle.openssl;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;

/**
 * Stands an empty bundle in for each client process, which makes it a consumer like any other: for the statistics, the
 * routes and the focus. A later process of the same name takes over the bundle, and with it the figures. Thread-safe.
 */
final class ProcessBundles {
    private static final String LOCATION = "juggle-process:";
    private static final int MOST_IDLE = 32;

    private final BundleContext context;
    private final Set<String> inUse = new HashSet<>();
    /** The longest idle first. */
    private final Set<Bundle> idle = new LinkedHashSet<>();

    ProcessBundles(BundleContext context) {
        this.context = context;
    }

    /** Processes of one name that run at the same time are told apart by a number. */
    synchronized Bundle acquire(String program) throws BundleException, IOException {
        String first = "process." + (program.isEmpty() ? "unnamed" : program.replaceAll("[^A-Za-z0-9_-]", "_"));
        String name = first;
        for (int number = 2; inUse.contains(name); number++) {
            name = first + "." + number;
        }
        // It gives the bundle that is there already, if there is one.
        Bundle bundle = context.installBundle(LOCATION + name, new ByteArrayInputStream(emptyJar(name)));
        bundle.start(Bundle.START_TRANSIENT);
        idle.remove(bundle);
        inUse.add(name);
        return bundle;
    }

    synchronized void release(Bundle bundle) {
        inUse.remove(bundle.getLocation().substring(LOCATION.length()));
        try {
            bundle.stop(Bundle.STOP_TRANSIENT);
            idle.add(bundle);
            if (idle.size() > MOST_IDLE) {
                Bundle oldest = idle.iterator().next();
                idle.remove(oldest);
                oldest.uninstall();
            }
        } catch (BundleException | IllegalStateException e) {
            // Someone has uninstalled it, or the framework is stopping.
        }
    }

    private static byte[] emptyJar(String name) throws IOException {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
        manifest.getMainAttributes().putValue(Constants.BUNDLE_MANIFESTVERSION, "2");
        manifest.getMainAttributes().putValue(Constants.BUNDLE_SYMBOLICNAME, name);
        ByteArrayOutputStream jar = new ByteArrayOutputStream();
        new JarOutputStream(jar, manifest).close();
        return jar.toByteArray();
    }
}
