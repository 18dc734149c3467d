package org.juggle.kit.check;

import static java.util.Objects.requireNonNull;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.Map;

/** The JDK's seven types of buffer. */
final class BufferTypes {
    private static final Map<Class<?>, Class<?>> ELEMENTS = Map.of(
            ByteBuffer.class, byte.class,
            ShortBuffer.class, short.class,
            CharBuffer.class, char.class,
            IntBuffer.class, int.class,
            LongBuffer.class, long.class,
            FloatBuffer.class, float.class,
            DoubleBuffer.class, double.class);

    private BufferTypes() {}

    static boolean isBuffer(Class<?> type) {
        return ELEMENTS.containsKey(type);
    }

    static Class<?> elementOf(Class<?> type) {
        return requireNonNull(ELEMENTS.get(type));
    }

    static Class<?> of(Buffer buffer) {
        return ELEMENTS.keySet().stream()
                .filter(type -> type.isInstance(buffer))
                .findFirst()
                .orElseThrow();
    }
}
