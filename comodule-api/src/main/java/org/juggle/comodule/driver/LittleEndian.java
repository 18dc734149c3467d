package org.juggle.comodule.driver;

import java.lang.reflect.Array;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.juggle.comodule.Declined;

/** Arrays of numbers, rectangles of those, and buffers, as the bytes that a core sees. */
final class LittleEndian {
    /** How to handle one type of element. */
    private record Kind<A, B extends Buffer>(
            int bytes,
            Class<A> array,
            Class<B> buffer,
            Function<A, B> wrap,
            Function<ByteBuffer, B> view,
            BiConsumer<B, B> put) {
        /** With a position of its own. */
        B over(Object data) {
            return array.isInstance(data) ? wrap.apply(array.cast(data)) : buffer.cast(((Buffer) data).duplicate());
        }

        void encode(Object data, ByteBuffer to) {
            put.accept(view.apply(to), over(data));
        }

        void decode(ByteBuffer from, Object data) {
            put.accept(over(data), view.apply(from));
        }
    }

    private static final List<Kind<?, ?>> KINDS = List.of(
            new Kind<>(1, byte[].class, ByteBuffer.class, ByteBuffer::wrap, ByteBuffer::slice, ByteBuffer::put),
            new Kind<>(4, int[].class, IntBuffer.class, IntBuffer::wrap, ByteBuffer::asIntBuffer, IntBuffer::put),
            new Kind<>(8, long[].class, LongBuffer.class, LongBuffer::wrap, ByteBuffer::asLongBuffer, LongBuffer::put),
            new Kind<>(2, char[].class, CharBuffer.class, CharBuffer::wrap, ByteBuffer::asCharBuffer, CharBuffer::put),
            new Kind<>(
                    2,
                    short[].class,
                    ShortBuffer.class,
                    ShortBuffer::wrap,
                    ByteBuffer::asShortBuffer,
                    ShortBuffer::put),
            new Kind<>(
                    4,
                    float[].class,
                    FloatBuffer.class,
                    FloatBuffer::wrap,
                    ByteBuffer::asFloatBuffer,
                    FloatBuffer::put),
            new Kind<>(
                    8,
                    double[].class,
                    DoubleBuffer.class,
                    DoubleBuffer::wrap,
                    ByteBuffer::asDoubleBuffer,
                    DoubleBuffer::put));

    private LittleEndian() {}

    private static Kind<?, ?> kindOf(Class<?> type) {
        for (Kind<?, ?> kind : KINDS) {
            if (kind.array == type || kind.array == type.getComponentType() || kind.buffer.isAssignableFrom(type)) {
                return kind;
            }
        }
        throw new IllegalArgumentException("a core takes no " + type.getName());
    }

    static int elementBytes(Class<?> type) {
        return kindOf(type).bytes;
    }

    static long elementsOf(Object data) {
        if (!(data instanceof Object[] rows)) {
            return data instanceof Buffer buffer ? buffer.remaining() : Array.getLength(data);
        }
        for (Object row : rows) {
            if (Array.getLength(row) != Array.getLength(rows[0])) {
                throw new Declined("the rows of an array differ in length");
            }
        }
        return rows.length == 0 ? 0 : (long) rows.length * Array.getLength(rows[0]);
    }

    static long sizeOf(Object data) {
        return elementsOf(data) * elementBytes(data.getClass());
    }

    /** Whether {@link #bytesOf} gives the data itself, and no copy. */
    static boolean isBytes(Object data) {
        return data instanceof ByteBuffer || data instanceof byte[];
    }

    static ByteBuffer bytesOf(Object data) {
        if (isBytes(data)) {
            return data instanceof ByteBuffer buffer ? buffer.slice() : ByteBuffer.wrap((byte[]) data);
        }
        ByteBuffer bytes = ByteBuffer.allocate(Math.toIntExact(sizeOf(data)));
        forEachRow(data, bytes, kindOf(data.getClass())::encode);
        return bytes;
    }

    /** {@code from} has as many bytes as {@code to}. */
    static void copy(ByteBuffer from, Object to) {
        Kind<?, ?> kind = kindOf(to.getClass());
        forEachRow(to, from.slice(), (row, bytes) -> kind.decode(bytes, row));
    }

    private static void forEachRow(Object data, ByteBuffer bytes, BiConsumer<Object, ByteBuffer> action) {
        int at = 0;
        for (Object row : rowsOf(data)) {
            int size = (int) sizeOf(row);
            action.accept(row, bytes.slice(at, size).order(ByteOrder.LITTLE_ENDIAN));
            at += size;
        }
    }

    /** Each row as a buffer with a position of its own. */
    static List<Buffer> buffersOf(Object data) {
        Kind<?, ?> kind = kindOf(data.getClass());
        return Stream.of(rowsOf(data)).<Buffer>map(kind::over).toList();
    }

    /** The first elements of data, as rows that are views of it. */
    static List<Buffer> firstOf(Object data, long elements) {
        List<Buffer> rows = new ArrayList<>();
        long left = elements;
        for (Buffer row : buffersOf(data)) {
            int length = (int) Math.min(left, row.remaining());
            rows.add(row.slice(row.position(), length));
            left -= length;
        }
        return rows;
    }

    static Object[] rowsOf(Object data) {
        return data instanceof Object[] rows ? rows : new Object[] {data};
    }

    /** {@code rows} counts only for a two-dimensional type. */
    static <T> T allocate(Class<T> type, int rows, int length) {
        Kind<?, ?> kind = kindOf(type);
        Class<?> element = kind.array.getComponentType();
        if (type.isArray() && type != kind.array) {
            return type.cast(Array.newInstance(element, rows, length));
        }
        Object array = Array.newInstance(element, length);
        return type.cast(type.isArray() ? array : kind.over(array));
    }
}
