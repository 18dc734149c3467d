package org.juggle.extender.remote;

import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.IdentityHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.juggle.comodule.Declined;
import org.juggle.comodule.values.Buffers;
import org.juggle.comodule.values.Records;
import org.juggle.comodule.values.Values;
import org.juggle.controller.sharing.MessageBuffers;

/** Writes plain values into a message. Its memory lies outside the heap, where it can be erased. For one thread. */
@SuppressWarnings("EnumOrdinal") // both sides have the same classes
public final class Packer {
    private final IdentityHashMap<Object, Integer> numbers = new IdentityHashMap<>();
    private ByteBuffer out = MessageBuffers.first().order(ByteOrder.LITTLE_ENDIAN);

    /**
     * Returns the message, which is valid until the next.
     *
     * @throws Declined if a value is not plain
     */
    public ByteBuffer pack(@Nullable Object... values) {
        erase();
        try {
            for (Object value : values) {
                put(value, 0);
            }
        } finally {
            numbers.clear();
        }
        return out.slice(0, out.position());
    }

    public void erase() {
        out = MessageBuffers.recycle(out, out.position()).clear();
    }

    private ByteBuffer room(long bytes) {
        if (bytes > out.remaining()) {
            ByteBuffer larger = ByteBuffer.allocateDirect(Math.toIntExact(out.position() + bytes + out.capacity()))
                    .order(out.order());
            larger.put(out.slice(0, out.position()));
            erase();
            out = larger;
        }
        return out;
    }

    private void begin(Tag tag, int number) {
        room(1 + Integer.BYTES).put((byte) tag.ordinal()).putInt(number);
    }

    private void put(@Nullable Object value, int depth) {
        if (value == null) {
            begin(Tag.NULL, 0);
        } else if (numbers.containsKey(value)) {
            begin(Tag.AGAIN, numbers.get(value));
        } else if (value instanceof String text) {
            begin(Tag.STRING, 0);
            putPrimitives(text.toCharArray());
        } else if (value instanceof BigInteger number) {
            begin(Tag.BIG_INTEGER, 0);
            putPrimitives(number.toByteArray());
        } else if (value instanceof Enum<?> constant) {
            begin(Tag.ENUM, constant.ordinal());
            put(constant.getDeclaringClass().getName(), depth);
        } else if (MethodType.methodType(value.getClass()).hasWrappers()) {
            Object one = Array.newInstance(
                    MethodType.methodType(value.getClass()).unwrap().returnType(), 1);
            Array.set(one, 0, value);
            begin(Tag.BOXED, 0);
            putPrimitives(one);
        } else {
            putParts(value, depth);
            // Only now, so that a value which holds itself goes too deep.
            numbers.put(value, numbers.size());
        }
    }

    private void putParts(Object value, int depth) {
        if (value instanceof ByteBuffer buffer) {
            begin(Tag.BUFFER, buffer.capacity());
            room(2L * Integer.BYTES + 2 + buffer.capacity())
                    .putInt(buffer.position())
                    .putInt(buffer.limit())
                    .put((byte) (buffer.order().equals(ByteOrder.BIG_ENDIAN) ? 1 : 0))
                    .put((byte) (buffer.isReadOnly() ? 1 : 0))
                    .put(buffer.duplicate().clear());
        } else if (value.getClass().isArray() && !(value instanceof Object[])) {
            begin(Tag.PRIMITIVES, 0);
            putPrimitives(value);
        } else if (depth < Tag.DEEPEST
                && (value instanceof Object[] || (value instanceof Record record && Records.isOpen(record)))) {
            @Nullable Object[] parts = Values.partsOf(value);
            begin(value instanceof Record ? Tag.RECORD : Tag.OBJECTS, parts.length);
            put(value.getClass().getName(), depth);
            for (Object part : parts) {
                put(part, depth + 1);
            }
        } else {
            throw new Declined(
                    "a " + value.getClass().getSimpleName() + " is no plain value, so it cannot go to another process");
        }
    }

    private void putPrimitives(Object array) {
        Class<?> type = array.getClass().getComponentType();
        int length = Array.getLength(array);
        room(1 + Integer.BYTES + (long) length * Tag.bytesOf(type))
                .put((byte) Tag.PRIMITIVE_TYPES.indexOf(type))
                .putInt(length);
        if (array instanceof boolean[] flags) {
            IntStream.range(0, length).forEach(at -> out.put(out.position() + at, (byte) (flags[at] ? 1 : 0)));
        } else {
            Buffers.overwrite(Buffers.viewAs(type, out), Buffers.wrap(array));
        }
        out.position(out.position() + length * Tag.bytesOf(type));
    }
}
