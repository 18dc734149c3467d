package org.juggle.comodule.values;

import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Tells what a value is made of: what never changes, what {@link Copier} copies, and what is neither. */
public final class Values {
    private static final Set<Class<?>> IMMUTABLE = Set.of(
            String.class,
            BigInteger.class,
            BigDecimal.class,
            Boolean.class,
            Character.class,
            Byte.class,
            Short.class,
            Integer.class,
            Long.class,
            Float.class,
            Double.class);

    /** A rough figure for an object's header and the reference to it. */
    private static final int OBJECT_BYTES = 24;

    private Values() {}

    /** Whether every value of this type can be copied. */
    public static boolean canCopy(Class<?> type) {
        return type.isArray()
                ? canCopy(type.getComponentType())
                : isImmutableType(type) || Buffer.class.isAssignableFrom(type);
    }

    public static boolean isImmutableType(Class<?> type) {
        return type.isPrimitive() || type.isEnum() || IMMUTABLE.contains(type);
    }

    public static boolean isImmutable(@Nullable Object value) {
        return value == null || value instanceof Enum<?> || IMMUTABLE.contains(value.getClass());
    }

    public static boolean hasParts(Object value) {
        return value.getClass().isArray()
                || value instanceof Buffer
                || (value instanceof Record record && Records.isOpen(record));
    }

    /** Whether a copy would be the object itself, although that may change. */
    public static boolean isShared(@Nullable Object value) {
        return value != null && !hasParts(value) && !isImmutable(value);
    }

    public static boolean isPrimitiveArray(Object value) {
        return value.getClass().isArray() && !(value instanceof Object[]);
    }

    /** Whether a copy would share nothing with it that can change. */
    public static boolean isCopyable(@Nullable Object value) {
        boolean[] copyable = {true};
        visit(value, part -> copyable[0] &= hasParts(part) || isImmutable(part));
        return copyable[0];
    }

    /** About how much memory a copy takes. */
    public static long bytesOfCopy(@Nullable Object value) {
        long[] bytes = {0};
        visit(
                value,
                part -> bytes[0] += OBJECT_BYTES
                        + ownBytes(
                                part instanceof Buffer buffer
                                        ? buffer.duplicate().clear()
                                        : part));
        return bytes[0];
    }

    /** The bytes in a primitive array, or those that remain in a buffer. Anything else has none of its own. */
    public static long ownBytes(Object data) {
        if (data instanceof Buffer buffer) {
            return (long) buffer.remaining() * elementBytes(data);
        }
        return isPrimitiveArray(data) ? (long) Array.getLength(data) * elementBytes(data) : 0;
    }

    public static int elementBytes(Object data) {
        if (data instanceof ByteBuffer || data instanceof byte[] || data instanceof boolean[]) {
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

    /** Shows the visitor the value and each of its parts, once. */
    public static void visit(@Nullable Object value, Consumer<Object> visitor) {
        visit(value, visitor, Collections.newSetFromMap(new IdentityHashMap<>(8)));
    }

    private static void visit(@Nullable Object value, Consumer<Object> visitor, Set<Object> seen) {
        if (value != null && seen.add(value)) {
            visitor.accept(value);
            for (Object part : partsOf(value)) {
                visit(part, visitor, seen);
            }
        }
    }

    /** The elements of an array of objects, or a record's components. */
    public static @Nullable Object[] partsOf(Object value) {
        if (value instanceof Object[] objects) {
            return objects;
        }
        return value instanceof Record record && Records.isOpen(record) ? Records.components(record) : new Object[0];
    }
}
