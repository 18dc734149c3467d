package org.juggle.extender.service;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.Buffer;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.juggle.comodule.values.Copier;
import org.juggle.extender.proxy.MethodPlan;
import org.juggle.extender.proxy.ServiceType;
import org.juggle.extender.support.Log;
import org.juggle.extender.values.Agreement;
import org.osgi.framework.Bundle;
import org.osgi.framework.ServiceException;

/**
 * Guards a service against OSGi Remote Services. Those send arguments by value and give all their callers one session,
 * so a service may be exported only if its calls stand alone and return their results.
 */
final class RemoteExport implements InvocationHandler {
    private static final String ADMIN = "org.osgi.service.remoteserviceadmin.RemoteServiceAdmin";

    private final Object proxy;

    private RemoteExport(Object proxy) {
        this.proxy = proxy;
    }

    /** Opens a session for whoever is asking the framework for the service on this thread. */
    static Object open(AcceleratedService service, Bundle consumer) {
        // The specification has no other sign of it: an exporter may ask in the name of the service's own bundle.
        boolean isExport = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
                .walk(frames -> frames.anyMatch(frame -> isAdmin(frame.getDeclaringClass())));
        if (!isExport) {
            return service.openSession(consumer).proxy();
        }
        obstacleTo(service.type()).ifPresent(obstacle -> {
            String refusal = service.name() + " cannot be exported, as " + obstacle
                    + "; export a service whose calls stand alone and return their results";
            Log.warn(refusal);
            throw new ServiceException(refusal, ServiceException.REMOTE);
        });
        Object proxy = service.openSession(consumer).proxy();
        return Proxy.newProxyInstance(
                proxy.getClass().getClassLoader(),
                service.type().interfaces().toArray(Class<?>[]::new),
                new RemoteExport(proxy));
    }

    /** The session's proxy behind what {@link #open} has given. */
    static Object sessionOf(Object given) {
        return Proxy.isProxyClass(given.getClass()) && Proxy.getInvocationHandler(given) instanceof RemoteExport export
                ? export.proxy
                : given;
    }

    private static boolean isAdmin(Class<?> type) {
        return type.getName().equals(ADMIN) || Stream.of(type.getInterfaces()).anyMatch(RemoteExport::isAdmin);
    }

    private static Optional<String> obstacleTo(ServiceType type) {
        if (type.exportsState()
                || type.methods().stream().anyMatch(method -> method.role().isSetter())) {
            return Optional.of("all remote callers would share the state of one session");
        }
        for (MethodPlan plan : type.methods()) {
            Class<?> result = plan.method().getReturnType();
            List<Class<?>> parameters = List.of(plan.method().getParameterTypes());
            if (Stream.concat(parameters.stream(), Stream.of(result)).anyMatch(Buffer.class::isAssignableFrom)) {
                return Optional.of(plan.label() + " has a buffer, which cannot be sent");
            } else if (result == void.class && parameters.stream().anyMatch(Class::isArray)) {
                return Optional.of("what " + plan.label() + " writes into an array would not reach its caller");
            }
        }
        return Optional.empty();
    }

    /** A method with a result may write to its arguments too, which shows only when it does. */
    @Override
    public @Nullable Object invoke(Object self, Method method, @Nullable Object @Nullable [] given) throws Throwable {
        @Nullable Object[] arguments = given == null ? new Object[0] : given;
        @Nullable Object[] before = Copier.forCall(arguments);
        try {
            Object result = method.invoke(proxy, arguments);
            if (result instanceof CompletableFuture<?> later) {
                later.handle((value, failure) -> true).join();
            }
            if (Agreement.ofPrivateArguments(before, arguments) != Agreement.SAME) {
                throw new ServiceException(
                        method.getName() + " wrote to an argument, which a remote caller would not see",
                        ServiceException.REMOTE);
            }
            return result;
        } catch (InvocationTargetException e) {
            throw requireNonNull(e.getCause());
        } finally {
            Copier.erase(before);
        }
    }
}
