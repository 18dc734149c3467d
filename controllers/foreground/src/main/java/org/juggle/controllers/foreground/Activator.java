package org.juggle.controllers.foreground;

import java.util.Hashtable;
import java.util.Map;
import org.juggle.controller.Controller;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;

/** Offers {@code foreground}. */
public final class Activator implements BundleActivator {
    @Override
    @SuppressWarnings("JdkObsolete") // OSGi wants a Dictionary
    public void start(BundleContext context) {
        Map<String, Object> properties = Map.of(
                Controller.NAME,
                "foreground",
                Controller.SETTING + ForegroundController.SETTLE_MILLIS,
                500,
                Controller.SETTING + ForegroundController.IDLE_MILLIS,
                2000);
        context.registerService(Controller.class, new ForegroundController(), new Hashtable<>(properties));
    }

    @Override
    public void stop(BundleContext context) {}
}
