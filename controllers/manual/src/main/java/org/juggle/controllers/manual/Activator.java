package org.juggle.controllers.manual;

import java.util.Hashtable;
import java.util.Map;
import org.juggle.controller.Controller;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;

/** Offers {@code manual}, under which services move only when a person or a program says so. */
public final class Activator implements BundleActivator {
    @Override
    @SuppressWarnings("JdkObsolete") // OSGi wants a Dictionary
    public void start(BundleContext context) {
        context.registerService(
                Controller.class,
                controls -> {},
                new Hashtable<>(Map.of(Controller.NAME, "manual", Controller.PASSIVE, "true")));
    }

    @Override
    public void stop(BundleContext context) {}
}
