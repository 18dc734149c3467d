package org.juggle.comodule.values;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Array;
import java.nio.Buffer;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Copies arrays, buffers and records, to any depth. Every other object is shared with the original. An object that
 * occurs twice has one copy, so a call that works in place still does.
 */
public final class Copier {
    private final boolean wholeBuffers;
    private final Map<Object, Object> copies;

    private Copier(boolean wholeBuffers) {
        this(wholeBuffers, new IdentityHashMap<>());
    }

    private Copier(boolean wholeBuffers, Map<Object, Object> copies) {
        this.wholeBuffers = wholeBuffers;
        this.copies = copies;
    }

    public static @Nullable Object copy(@Nullable Object value) {
        return new Copier(true).copyOf(value);
    }

    public static @Nullable Object[] forCall(@Nullable Object[] arguments) {
        return (Object[]) requireNonNull(copy(arguments));
    }

    /** Takes the copies that there are already, by their originals, and adds those that it makes. */
    public static @Nullable Object[] forCall(@Nullable Object[] arguments, Map<Object, Object> copies) {
        return (Object[]) requireNonNull(new Copier(true, copies).copyOf(arguments));
    }

    /** These copies are kept for long, so a buffer's ends at its limit. */
    public static @Nullable Object[] forReplay(@Nullable Object[] arguments) {
        return (Object[]) requireNonNull(new Copier(false).copyOf(arguments));
    }

    private @Nullable Object copyOf(@Nullable Object value) {
        if (value == null || !Values.hasParts(value)) {
            return value;
        }
        Object copy = copies.get(value);
        if (copy != null) {
            return copy;
        }
        if (value instanceof Object[] objects) {
            @Nullable Object[] elements = objects.clone();
            copies.put(value, elements);
            Arrays.setAll(elements, at -> copyOf(objects[at]));
            return elements;
        }
        if (value instanceof Buffer buffer) {
            copy = Buffers.copy(buffer, wholeBuffers ? buffer.capacity() : buffer.limit());
        } else if (value instanceof Record record) {
            copy = Records.create(record.getClass(), (Object[]) requireNonNull(copyOf(Records.components(record))));
        } else {
            copy = blankLike(value);
            System.arraycopy(value, 0, copy, 0, Array.getLength(value));
        }
        copies.put(value, copy);
        return copy;
    }

    /** Overwrites the arrays and buffers in a copy. */
    public static void erase(@Nullable Object copy) {
        Values.visit(copy, part -> {
            Object array = part instanceof Buffer buffer ? buffer.array() : part;
            if (array instanceof byte[] bytes) {
                Arrays.fill(bytes, (byte) 0);
            } else if (Values.isPrimitiveArray(array)) {
                System.arraycopy(blankLike(array), 0, array, 0, Array.getLength(array));
            }
        });
    }

    private static Object blankLike(Object array) {
        return Array.newInstance(array.getClass().getComponentType(), Array.getLength(array));
    }
}
