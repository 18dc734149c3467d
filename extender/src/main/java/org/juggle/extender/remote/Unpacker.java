package org.juggle.extender.remote;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Array;
import java.math.BigInteger;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.juggle.comodule.values.Buffers;
import org.juggle.comodule.values.Copier;
import org.juggle.comodule.values.Records;
import org.juggle.comodule.values.Values;

/** Reads plain values from another process's message. It makes no more than the message has bytes for. */
@SuppressWarnings("EnumOrdinal") // both sides have the same classes
public final class Unpacker {
    private static final Set<Class<?>> ELEMENTS = Set.of(Object.class, ByteBuffer.class);

    private final ByteBuffer in;
    private final List<Object> numbered = new ArrayList<>();
    /** The arrays behind its buffers, which a read-only one hides. */
    private final List<Object> contents = new ArrayList<>();

    private @Nullable ClassLoader classes;

    public Unpacker(ByteBuffer message) {
        in = message.slice().order(ByteOrder.LITTLE_ENDIAN);
    }

    /** From here on, records and enums may be those that this loader sees, but for the JDK's. */
    public void allowClassesOf(@Nullable ClassLoader loader) {
        classes = loader;
    }

    public <T> T next(Class<T> type) throws ProtocolException {
        Object value = next();
        if (!type.isInstance(value)) {
            throw new ProtocolException("a message lacks a " + type.getSimpleName());
        }
        return type.cast(value);
    }

    public @Nullable Object next() throws ProtocolException {
        try {
            return value(0);
        } catch (RuntimeException | ClassNotFoundException | LinkageError e) {
            // Its text might quote a value.
            throw new ProtocolException(
                    "a message holds no plain value: " + e.getClass().getSimpleName());
        }
    }

    /** Overwrites the arrays and buffers that it has made. */
    public void erase() {
        Stream.concat(numbered.stream().filter(Values::isPrimitiveArray), contents.stream())
                .forEach(Copier::erase);
    }

    public boolean hasNext() {
        return in.hasRemaining();
    }

    private @Nullable Object value(int depth) throws ClassNotFoundException {
        Tag tag = Tag.values()[in.get()];
        int number = in.getInt();
        Objects.checkIndex(depth, Tag.DEEPEST + 2);
        return switch (tag) {
            case NULL -> null;
            case AGAIN -> numbered.get(number);
            case BOXED -> Array.get(primitives(), 0);
            case STRING -> new String((char[]) primitives());
            case BIG_INTEGER -> new BigInteger((byte[]) primitives());
            case ENUM -> requireNonNull(type(depth).getEnumConstants())[number];
            case PRIMITIVES -> note(primitives());
            case BUFFER -> note(buffer(number));
            case OBJECTS, RECORD -> note(whole(type(depth), number, depth));
        };
    }

    private Object note(Object value) {
        numbered.add(value);
        return value;
    }

    /** Nothing of it is initialized unless it is plain. */
    private Class<?> type(int depth) throws ClassNotFoundException {
        String name = (String) requireNonNull(value(depth + 1));
        Class<?> type = Class.forName(name, false, classes);
        Class<?> element = type;
        while (element.isArray()) {
            element = element.getComponentType();
        }
        boolean isOwn = (element.isRecord() || element.isEnum())
                && !element.getName().matches("(java|javax|jdk|sun|com\\.sun)\\..*");
        if (!isOwn && !(type.isArray() && (ELEMENTS.contains(element) || Values.isImmutableType(element)))) {
            throw new ClassNotFoundException();
        }
        return type;
    }

    private Object whole(Class<?> type, int count, int depth) throws ClassNotFoundException {
        Objects.checkFromIndexSize(0, count, in.remaining() / (1 + Integer.BYTES));
        List<@Nullable Object> parts = new ArrayList<>();
        while (parts.size() < count) {
            parts.add(value(depth + 1));
        }
        return type.isRecord()
                ? Records.create(type, parts.toArray())
                : parts.toArray((Object[]) Array.newInstance(type.getComponentType(), count));
    }

    private Object primitives() {
        Class<?> type = Tag.PRIMITIVE_TYPES.get(in.get());
        int length = in.getInt();
        Objects.checkFromIndexSize(0, length, in.remaining() / Tag.bytesOf(type));
        Object array = Array.newInstance(type, length);
        if (array instanceof boolean[] flags) {
            IntStream.range(0, length).forEach(at -> flags[at] = in.get(in.position() + at) != 0);
        } else {
            Buffers.overwrite(Buffers.wrap(array), Buffers.viewAs(type, in).slice(0, length));
        }
        in.position(in.position() + length * Tag.bytesOf(type));
        return array;
    }

    private ByteBuffer buffer(int capacity) {
        int position = in.getInt();
        int limit = in.getInt();
        ByteOrder order = in.get() != 0 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
        boolean isReadOnly = in.get() != 0;
        ByteBuffer content = in.slice(in.position(), capacity);
        ByteBuffer buffer = ByteBuffer.allocate(capacity).put(content);
        in.position(in.position() + capacity);

        contents.add(buffer.array());
        return (isReadOnly ? buffer.asReadOnlyBuffer() : buffer)
                .limit(limit)
                .position(position)
                .order(order);
    }
}
