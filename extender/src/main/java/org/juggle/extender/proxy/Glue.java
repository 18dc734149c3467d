package org.juggle.extender.proxy;

import org.jspecify.annotations.Nullable;

/** Generated for each service, so that nothing on a call's path needs reflection. */
public interface Glue {
    /** Makes a proxy. A hardware-only service has no Java object. */
    Object newProxy(Router router, @Nullable Object javaObject);

    /** Calls a method of the service's interface on a Java object or a driver, and boxes the result. */
    @Nullable
    Object invoke(Object target, int method, @Nullable Object[] arguments) throws Throwable;
}
