package org.juggle.dashboard;

import static java.util.Objects.requireNonNullElse;

import jakarta.servlet.Servlet;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Hashtable;
import java.util.List;
import java.util.Map;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;

/** Puts the dashboard on the whiteboard. docs/dashboard.md lists the framework properties. */
public final class Activator implements BundleActivator {
    @Override
    @SuppressWarnings("JdkObsolete") // OSGi wants a Dictionary
    public void start(BundleContext context) throws IOException {
        String tokenFile = property(context, "tokenFile");
        Guard guard = new Guard(
                List.of(property(context, "hosts").split(",")),
                tokenFile.isEmpty()
                        ? Token.keptIn(context.getDataFile("token").toPath())
                        : Token.readFrom(Path.of(tokenFile)));
        String pattern = property(context, "path").replaceFirst("/+$", "") + "/*";
        context.registerService(
                Servlet.class,
                new DashboardServlet(guard, new Api(context)),
                new Hashtable<>(Map.of("osgi.http.whiteboard.servlet.pattern", pattern)));
    }

    private static String property(BundleContext context, String name) {
        return requireNonNullElse(context.getProperty("juggle.dashboard." + name), "");
    }

    @Override
    public void stop(BundleContext context) {}
}
