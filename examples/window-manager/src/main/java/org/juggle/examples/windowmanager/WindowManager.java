package org.juggle.examples.windowmanager;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.juggle.controller.Focus;
import org.juggle.controller.JuggleEvent;
import org.juggle.controller.JuggleListener;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.util.tracker.ServiceTracker;

/** Brings the next application to the front every two seconds, and tells what the hardware does about it. */
public final class WindowManager implements BundleActivator {
    private @Nullable Thread user;

    @Override
    public void start(BundleContext context) {
        context.registerService(JuggleListener.class, WindowManager::tell, null);
        user = new Thread(() -> switchWindows(context), "window-manager");
        user.start();
    }

    private static void switchWindows(BundleContext context) {
        ServiceTracker<Focus, Focus> tracker = new ServiceTracker<>(context, Focus.class, null);
        tracker.open();
        try {
            for (int turn = 0; ; turn++) {
                Thread.sleep(2000);
                List<Bundle> windows = Stream.of(context.getBundles())
                        .filter(bundle -> bundle.getState() == Bundle.ACTIVE)
                        .filter(bundle ->
                                "application".equals(bundle.getHeaders().get(Constants.BUNDLE_CATEGORY)))
                        .toList();
                Focus focus = tracker.getService();
                if (focus != null && !windows.isEmpty()) {
                    Bundle front = windows.get(turn % windows.size());
                    System.out.println(front.getSymbolicName() + " comes to the front");
                    focus.moveTo(front);
                }
            }
        } catch (InterruptedException e) {
            tracker.close();
        }
    }

    private static void tell(JuggleEvent event) {
        if (event.kind() == JuggleEvent.Kind.JUGGLED) {
            System.out.println("  " + event.detail());
        }
    }

    @Override
    public void stop(BundleContext context) throws InterruptedException {
        if (user != null) {
            user.interrupt();
            user.join();
        }
    }
}
