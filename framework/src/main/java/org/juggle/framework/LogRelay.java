package org.juggle.framework;

import java.lang.System.Logger.Level;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.regex.Pattern;
import org.juggle.framework.log.Log;
import org.osgi.framework.Bundle;
import org.osgi.framework.ServiceReference;

/**
 * Passes on what bundles tell OSGi's Log Service, which by itself only stores it. The service's classes are not on
 * this program's class path, hence the reflection.
 */
final class LogRelay {
    private static final String PACKAGE = "org.osgi.service.log.";
    /** Equinox's threads for other listeners print a stack trace if they are busy when it stops. */
    private static final String EQUINOX_LISTENER = "org.eclipse.equinox.log.SynchronousLogListener";
    /** The service numbers its levels from 0, which is for audits. */
    private static final List<Level> LEVELS = List.of(Level.INFO, Level.ERROR, Level.WARNING, Level.INFO, Level.DEBUG);
    /** The service's own account of the framework's events. */
    private static final Pattern EVENT = Pattern.compile("(Bundle|Service|Framework)Event [A-Z_ ]+");

    private final Class<?> entryType;

    private LogRelay(Class<?> entryType) {
        this.entryType = entryType;
    }

    static void start(JuggleFramework framework) {
        for (ServiceReference<?> reference : framework.references(PACKAGE + "LogReaderService")) {
            Bundle provider = reference.getBundle();
            try {
                Class<?> listenerType = provider.loadClass(PACKAGE + "LogListener");
                LogRelay relay = new LogRelay(provider.loadClass(PACKAGE + "LogEntry"));
                Class<?> ownType =
                        framework.kind() == FrameworkKind.EQUINOX ? provider.loadClass(EQUINOX_LISTENER) : listenerType;
                Object listener = Proxy.newProxyInstance(
                        ownType.getClassLoader(),
                        new Class<?>[] {ownType},
                        (proxy, method, arguments) -> switch (method.getName()) {
                            case "logged" -> relay.pass(arguments[0]);
                            case "equals" -> proxy == arguments[0];
                            default -> method.invoke(relay, arguments);
                        });
                provider.loadClass(PACKAGE + "LogReaderService")
                        .getMethod("addLogListener", listenerType)
                        .invoke(framework.context().getService(reference), listener);
            } catch (ReflectiveOperationException e) {
                Log.warn("what bundles tell the Log Service will not be shown: " + Log.causes(e));
            }
        }
    }

    private boolean pass(Object entry) throws ReflectiveOperationException {
        String bundle = get(entry, "getBundle") instanceof Bundle known ? known.getSymbolicName() : "a bundle";
        String message = String.valueOf(get(entry, "getMessage"));
        // The extender has logged its lines itself.
        if ("org.juggle.extender".equals(bundle) || EVENT.matcher(message).matches()) {
            return false;
        }
        int level = (Integer) get(entry, "getLevel");
        String cause = get(entry, "getException") instanceof Throwable thrown ? ": " + Log.causes(thrown) : "";
        System.getLogger(Log.BUNDLES)
                .log(
                        level >= 0 && level < LEVELS.size() ? LEVELS.get(level) : Level.TRACE,
                        bundle + ": " + message + cause);
        return true;
    }

    private Object get(Object entry, String getter) throws ReflectiveOperationException {
        return entryType.getMethod(getter).invoke(entry);
    }
}
