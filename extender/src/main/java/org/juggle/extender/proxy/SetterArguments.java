package org.juggle.extender.proxy;

import java.lang.reflect.Array;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Copies and erases the arguments of replayed setters. */
public final class SetterArguments {
    private static final Set<Class<?>> IMMUTABLE = Set.of(
            String.class,
            BigInteger.class,
            Boolean.class,
            Character.class,
            Byte.class,
            Short.class,
            Integer.class,
            Long.class,
            Float.class,
            Double.class);

    private SetterArguments() {}

    static boolean canCopy(Class<?> type) {
        return type.isArray()
                ? canCopy(type.getComponentType())
                : type.isPrimitive() || type.isEnum() || type == ByteBuffer.class || IMMUTABLE.contains(type);
    }

    public static @Nullable Object[] copy(@Nullable Object[] arguments) {
        @Nullable Object[] copies = arguments.clone();
        for (int i = 0; i < copies.length; i++) {
            copies[i] = copyOf(copies[i]);
        }
        return copies;
    }

    private static @Nullable Object copyOf(@Nullable Object value) {
        if (value instanceof Object[] objects) {
            return copy(objects);
        }
        if (value instanceof ByteBuffer buffer) {
            // A setter may read by index, so everything below the limit is kept where it is.
            return ByteBuffer.allocate(buffer.limit())
                    .put(0, buffer, 0, buffer.limit())
                    .position(buffer.position())
                    .order(buffer.order());
        }
        if (value != null && value.getClass().isArray()) {
            Object copy = blankLike(value);
            System.arraycopy(value, 0, copy, 0, Array.getLength(value));
            return copy;
        }
        return value;
    }

    /** Overwrites the arrays and buffers in something that {@link #copy} returned. */
    @SuppressWarnings("ByteBufferBackingArray") // the copy owns its whole array
    public static void erase(@Nullable Object value) {
        if (value instanceof Object[] objects) {
            Arrays.stream(objects).forEach(SetterArguments::erase);
        } else if (value instanceof ByteBuffer buffer) {
            Arrays.fill(buffer.array(), (byte) 0);
        } else if (value != null && value.getClass().isArray()) {
            System.arraycopy(blankLike(value), 0, value, 0, Array.getLength(value));
        }
    }

    private static Object blankLike(Object array) {
        return Array.newInstance(array.getClass().getComponentType(), Array.getLength(array));
    }
}
