package org.juggle.extender.proxy;

import java.nio.Buffer;
import org.jspecify.annotations.Nullable;
import org.juggle.comodule.values.Values;

/** The bytes in an argument. Generated proxies call this. */
public final class CallSizes {
    private CallSizes() {}

    static boolean isSized(Class<?> type) {
        return Buffer.class.isAssignableFrom(type)
                || (type.isArray() && (type.getComponentType().isPrimitive() || isSized(type.getComponentType())));
    }

    public static long of(long declared) {
        return Math.max(0, declared);
    }

    public static long of(@Nullable Object argument) {
        if (argument instanceof byte[] bytes) {
            return bytes.length;
        }
        if (argument instanceof Object[] rows) {
            long size = 0;
            for (Object row : rows) {
                size += of(row);
            }
            return size;
        }
        return argument == null ? 0 : Values.ownBytes(argument);
    }
}
