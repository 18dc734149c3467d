package org.juggle.kit.check;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Array;
import java.nio.Buffer;
import org.juggle.comodule.values.Buffers;
import org.juggle.comodule.values.Copier;

/** Parts of the arrays and buffers that a check has made. */
final class Slices {
    private Slices() {}

    /** Negative for what is neither an array nor a buffer. */
    static int lengthOf(Object value) {
        return value instanceof Buffer buffer
                ? buffer.limit()
                : value.getClass().isArray() ? Array.getLength(value) : -1;
    }

    static Object copy(Object value) {
        return requireNonNull(Copier.copy(value));
    }

    /** A copy. */
    static Object of(Object value, int from, int to) {
        Object elements = elementsOf(value);
        Object part = Array.newInstance(elements.getClass().getComponentType(), to - from);
        System.arraycopy(elements, from, part, 0, to - from);
        return value instanceof Buffer ? Buffers.wrap(part) : copy(part);
    }

    /** A buffer's array, or the array itself. */
    static Object elementsOf(Object value) {
        return value instanceof Buffer buffer ? buffer.array() : value;
    }
}
