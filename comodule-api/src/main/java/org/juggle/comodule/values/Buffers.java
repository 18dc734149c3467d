package org.juggle.comodule.values;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;

/** What the JDK's seven kinds of buffer can all do, and {@link Buffer} cannot. */
public final class Buffers {
    private Buffers() {}

    /** Copies the first elements into a writable buffer on the heap, which gets the same position, limit and order. */
    public static Buffer copy(Buffer buffer, int capacity) {
        Buffer copy = onHeap(buffer.duplicate().clear().limit(capacity));
        if (copy instanceof ByteBuffer bytes) {
            bytes.order(((ByteBuffer) buffer).order());
        }
        return copy.limit(buffer.limit()).position(buffer.position());
    }

    /** A copy of all that lies before its limit. */
    public static Object toArray(Buffer buffer) {
        return onHeap(buffer.duplicate().rewind()).array();
    }

    /** A copy of what remains. */
    public static Buffer onHeap(Buffer buffer) {
        Buffer copy = allocateLike(buffer, buffer.remaining());
        overwrite(copy, buffer);
        return copy;
    }

    public static Buffer allocateLike(Buffer buffer, int capacity) {
        if (buffer instanceof ByteBuffer) {
            return ByteBuffer.allocate(capacity);
        } else if (buffer instanceof ShortBuffer) {
            return ShortBuffer.allocate(capacity);
        } else if (buffer instanceof CharBuffer) {
            return CharBuffer.allocate(capacity);
        } else if (buffer instanceof IntBuffer) {
            return IntBuffer.allocate(capacity);
        } else if (buffer instanceof LongBuffer) {
            return LongBuffer.allocate(capacity);
        }
        return buffer instanceof FloatBuffer ? FloatBuffer.allocate(capacity) : DoubleBuffer.allocate(capacity);
    }

    /** Of an array of numbers. */
    public static Buffer wrap(Object array) {
        if (array instanceof byte[] bytes) {
            return ByteBuffer.wrap(bytes);
        } else if (array instanceof short[] shorts) {
            return ShortBuffer.wrap(shorts);
        } else if (array instanceof char[] chars) {
            return CharBuffer.wrap(chars);
        } else if (array instanceof int[] ints) {
            return IntBuffer.wrap(ints);
        } else if (array instanceof long[] longs) {
            return LongBuffer.wrap(longs);
        }
        return array instanceof float[] floats ? FloatBuffer.wrap(floats) : DoubleBuffer.wrap((double[]) array);
    }

    /** What remains of some bytes, as numbers of a primitive type. */
    public static Buffer viewAs(Class<?> number, ByteBuffer bytes) {
        return switch (number.getName()) {
            case "byte" -> bytes.slice();
            case "short" -> bytes.asShortBuffer();
            case "char" -> bytes.asCharBuffer();
            case "int" -> bytes.asIntBuffer();
            case "long" -> bytes.asLongBuffer();
            case "float" -> bytes.asFloatBuffer();
            default -> bytes.asDoubleBuffer();
        };
    }

    /** Puts what remains of one buffer at the position of another of its kind. Neither position moves. */
    public static void overwrite(Buffer target, Buffer source) {
        Buffer to = target.duplicate();
        Buffer from = source.duplicate();
        if (to instanceof ByteBuffer bytes) {
            bytes.put((ByteBuffer) from);
        } else if (to instanceof ShortBuffer shorts) {
            shorts.put((ShortBuffer) from);
        } else if (to instanceof CharBuffer chars) {
            chars.put((CharBuffer) from);
        } else if (to instanceof IntBuffer ints) {
            ints.put((IntBuffer) from);
        } else if (to instanceof LongBuffer longs) {
            longs.put((LongBuffer) from);
        } else if (to instanceof FloatBuffer floats) {
            floats.put((FloatBuffer) from);
        } else {
            ((DoubleBuffer) to).put((DoubleBuffer) from);
        }
    }
}
