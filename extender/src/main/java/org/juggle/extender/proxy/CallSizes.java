package org.juggle.extender.proxy;

import java.lang.reflect.Array;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import org.jspecify.annotations.Nullable;

/** The bytes in an argument. Generated proxies call this. */
public final class CallSizes {
    private CallSizes() {}

    static boolean isSized(Class<?> type) {
        return Buffer.class.isAssignableFrom(type)
                || (type.isArray() && type.getComponentType().isPrimitive());
    }

    public static long of(long declared) {
        return Math.max(0, declared);
    }

    public static long of(@Nullable Object argument) {
        if (argument instanceof byte[] bytes) {
            return bytes.length;
        }
        if (argument instanceof Buffer buffer) {
            return (long) buffer.remaining() * elementBytes(buffer);
        }
        return argument == null ? 0 : (long) Array.getLength(argument) * elementBytes(argument);
    }

    private static int elementBytes(Object data) {
        if (data instanceof ByteBuffer || data instanceof boolean[]) {
            return Byte.BYTES;
        }
        if (data instanceof short[]
                || data instanceof char[]
                || data instanceof ShortBuffer
                || data instanceof CharBuffer) {
            return Short.BYTES;
        }
        if (data instanceof long[]
                || data instanceof double[]
                || data instanceof LongBuffer
                || data instanceof DoubleBuffer) {
            return Long.BYTES;
        }
        return Integer.BYTES;
    }
}
