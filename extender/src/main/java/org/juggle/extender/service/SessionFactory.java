package org.juggle.extender.service;

import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.ServiceFactory;
import org.osgi.framework.ServiceRegistration;

/** Gives each consuming bundle a session of its own. */
final class SessionFactory implements ServiceFactory<Object> {
    private static final String PROTOTYPE_FACTORY = "org.osgi.framework.PrototypeServiceFactory";

    private final AcceleratedService service;

    private SessionFactory(AcceleratedService service) {
        this.service = service;
    }

    /** From R6 on, a marker interface that R5 lacks lets a bundle ask for more than one session. */
    static Object forFramework(AcceleratedService service) {
        SessionFactory factory = new SessionFactory(service);
        ClassLoader framework = ServiceFactory.class.getClassLoader();
        try {
            Class<?>[] prototype = {Class.forName(PROTOTYPE_FACTORY, false, framework)};
            return Proxy.newProxyInstance(framework, prototype, factory::dispatch);
        } catch (ClassNotFoundException e) {
            return factory;
        }
    }

    private @Nullable Object dispatch(Object self, Method method, Object[] arguments) {
        return switch (method.getName()) {
            case "getService" -> RemoteExport.open(service, (Bundle) arguments[0]);
            case "ungetService" -> {
                handBack(arguments[2]);
                yield null;
            }
            case "equals" -> self == arguments[0];
            case "hashCode" -> hashCode();
            default -> "sessions of " + service.name();
        };
    }

    @Override
    public Object getService(Bundle consumer, ServiceRegistration<Object> registration) {
        return RemoteExport.open(service, consumer);
    }

    @Override
    public void ungetService(Bundle consumer, ServiceRegistration<Object> registration, Object proxy) {
        handBack(proxy);
    }

    /** The framework hands every session back when a service is withdrawn, which a failed juggle then undoes. */
    private void handBack(Object proxy) {
        if (!service.registrar().isWithdrawn()) {
            service.closeSession(RemoteExport.sessionOf(proxy));
        }
    }
}
