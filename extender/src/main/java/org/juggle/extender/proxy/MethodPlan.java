package org.juggle.extender.proxy;

import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How a proxy treats one method.
 *
 * @param owner the service's interface that it is called through, as the one that declares it need not be public
 * @param label the method's name, with its parameter types if it is overloaded
 * @param sizeArguments the arguments whose sizes add up to the call's, counted from 0
 * @param isUndoable whether the driver may be given the caller's own arguments
 */
public record MethodPlan(
        int index,
        Class<?> owner,
        Method method,
        String label,
        Role role,
        List<Integer> sizeArguments,
        boolean isUndoable) {
    /** Within Juggle such a method counts as one that returns its future's value. */
    public boolean isAsynchronous() {
        return method.getReturnType() == CompletableFuture.class;
    }

    /** Whether these are of its parameters' types. */
    public boolean accepts(@Nullable Object[] arguments) {
        Class<?>[] types = method.getParameterTypes();
        return types.length == arguments.length
                && IntStream.range(0, types.length)
                        .allMatch(at -> arguments[at] == null
                                ? !types[at].isPrimitive()
                                : MethodType.methodType(types[at])
                                        .wrap()
                                        .returnType()
                                        .isInstance(arguments[at]));
    }

    /** Where its calls go. */
    public enum Role {
        /** To either side. */
        ROUTED,
        /** To the Java object, and to each driver before its first call. */
        SETTER,
        /** A setter of which only the latest call matters. */
        REPLACING_SETTER,
        /** To the Java object, as the driver does not implement it. */
        JAVA_ONLY;

        public boolean isSetter() {
            return this == SETTER || this == REPLACING_SETTER;
        }
    }
}
