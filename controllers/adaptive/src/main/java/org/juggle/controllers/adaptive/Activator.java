package org.juggle.controllers.adaptive;

import java.util.Hashtable;
import java.util.Map;
import org.juggle.controller.Controller;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;

/** Offers {@code adaptive}. */
public final class Activator implements BundleActivator {
    @Override
    @SuppressWarnings("JdkObsolete") // OSGi wants a Dictionary
    public void start(BundleContext context) {
        Hashtable<String, Object> properties = new Hashtable<>(Map.of(Controller.NAME, "adaptive"));
        for (Setting setting : Setting.values()) {
            properties.put(Controller.SETTING + setting.key(), setting.byDefault());
        }
        context.registerService(Controller.class, new AdaptiveController(), properties);
    }

    @Override
    public void stop(BundleContext context) {}
}
