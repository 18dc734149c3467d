package org.juggle.comodule.driver;

import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Arrays of integers, and buffers, as the bytes that a core sees. */
final class LittleEndian {
    private LittleEndian() {}

    static long sizeOf(Object data) {
        if (data instanceof ByteBuffer buffer) {
            return buffer.remaining();
        }
        long element = data instanceof long[]
                ? Long.BYTES
                : data instanceof int[] ? Integer.BYTES : data instanceof short[] ? Short.BYTES : 1;
        return element * Array.getLength(data);
    }

    static ByteBuffer bytesOf(Object data) {
        if (data instanceof ByteBuffer buffer) {
            return buffer.slice();
        } else if (data instanceof byte[] array) {
            return ByteBuffer.wrap(array);
        }
        ByteBuffer bytes = ByteBuffer.allocate(Math.toIntExact(sizeOf(data))).order(ByteOrder.LITTLE_ENDIAN);
        if (data instanceof short[] array) {
            bytes.asShortBuffer().put(array);
        } else if (data instanceof int[] array) {
            bytes.asIntBuffer().put(array);
        } else {
            bytes.asLongBuffer().put((long[]) data);
        }
        return bytes;
    }

    static void copy(ByteBuffer from, Object to) {
        ByteBuffer bytes = from.slice().order(ByteOrder.LITTLE_ENDIAN);
        if (to instanceof ByteBuffer buffer) {
            buffer.slice().put(bytes);
        } else if (to instanceof byte[] array) {
            bytes.get(array);
        } else if (to instanceof short[] array) {
            bytes.asShortBuffer().get(array);
        } else if (to instanceof int[] array) {
            bytes.asIntBuffer().get(array);
        } else {
            bytes.asLongBuffer().get((long[]) to);
        }
    }
}
