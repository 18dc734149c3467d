package org.juggle.kit.check;

import static java.util.stream.Collectors.joining;

import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Copies, compares and prints arguments and results. */
final class Values {
    private static final int SHOWN_ELEMENTS = 24;

    private Values() {}

    /** A call may write to its arrays and buffers. */
    static Object copy(Object value) {
        return lengthOf(value) < 0 ? value : slice(value, 0, lengthOf(value));
    }

    /** Negative for what is neither an array nor a buffer. */
    static int lengthOf(Object value) {
        return value instanceof ByteBuffer buffer
                ? buffer.limit()
                : value.getClass().isArray() ? Array.getLength(value) : -1;
    }

    static Object slice(Object value, int from, int to) {
        if (value instanceof ByteBuffer buffer) {
            return ByteBuffer.wrap((byte[]) slice(elementsOf(buffer), from, to));
        }
        Object part = Array.newInstance(value.getClass().getComponentType(), to - from);
        System.arraycopy(value, from, part, 0, to - from);
        return part;
    }

    /** A buffer's array, or the array itself. */
    @SuppressWarnings("ByteBufferBackingArray") // they are all made by wrap
    static Object elementsOf(Object value) {
        return value instanceof ByteBuffer buffer ? buffer.array() : value;
    }

    /** Objects that know no equality but identity count as equal: each side makes its own. */
    static boolean same(@Nullable Object a, @Nullable Object b) {
        if (a == null || b == null) {
            return a == b;
        } else if (a instanceof ByteBuffer first && b instanceof ByteBuffer second) {
            return first.position() == second.position()
                    && first.duplicate().rewind().equals(second.duplicate().rewind());
        } else if (a.getClass().isRecord() && a.getClass() == b.getClass()) {
            return same(componentsOf(a), componentsOf(b));
        } else if (a instanceof Object[] first && b instanceof Object[] second) {
            return first.length == second.length
                    && IntStream.range(0, first.length).allMatch(at -> same(first[at], second[at]));
        }
        return Objects.deepEquals(a, b) || (!a.getClass().isArray() && !hasEquality(a));
    }

    private static boolean hasEquality(Object value) {
        try {
            return value instanceof Enum
                    || value.getClass().getMethod("equals", Object.class).getDeclaringClass() != Object.class;
        } catch (NoSuchMethodException e) {
            throw new LinkageError("every class has equals", e);
        }
    }

    private static Object[] componentsOf(Object record) {
        return Stream.of(record.getClass().getRecordComponents())
                .map(component -> {
                    try {
                        Method accessor = component.getAccessor();
                        accessor.setAccessible(true);
                        return accessor.invoke(record);
                    } catch (ReflectiveOperationException e) {
                        return e.getClass();
                    }
                })
                .toArray();
    }

    static String show(@Nullable Object value) {
        if (value instanceof ByteBuffer buffer) {
            byte[] bytes = new byte[buffer.limit()];
            buffer.get(0, bytes);
            return "ByteBuffer " + show(bytes) + (buffer.position() == 0 ? "" : " at " + buffer.position());
        } else if (value != null && value.getClass().isArray()) {
            int length = Array.getLength(value);
            return IntStream.range(0, Math.min(length, SHOWN_ELEMENTS))
                    .mapToObj(at -> show(Array.get(value, at)))
                    .collect(joining(", ", "[", length > SHOWN_ELEMENTS ? ", ... " + length + " in all]" : "]"));
        } else if (value != null && value.getClass().isRecord()) {
            return value.getClass().getSimpleName() + showAll(List.of(componentsOf(value)));
        }
        return value instanceof String ? "\"" + value + "\"" : String.valueOf(value);
    }

    static String showAll(List<?> values) {
        return values.stream().map(Values::show).collect(joining(", ", "(", ")"));
    }
}
