package org.juggle.compiler.driver;

import static java.util.Objects.requireNonNull;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.juggle.compiler.graph.Element;
import org.juggle.compiler.graph.Interpreter;
import org.juggle.compiler.graph.Offload;

/** A strand of a stream, with the array that it comes from or goes to in this call. */
record ArrayStrand(Offload.Strand strand, @Nullable Object array, long base) {
    /** The elements from the first item's on, if the items are the array's own bytes; otherwise null. */
    private @Nullable Buffer plainly(int items, int itemBytes) {
        List<Integer> offsets = strand.offsets();
        long from = base + offsets.get(0);
        long count = (long) items * strand.stride();
        boolean isPlain = strand.bytes() == itemBytes
                && strand.stride() == offsets.size()
                && offsets.get(offsets.size() - 1) - offsets.get(0) < offsets.size()
                && from >= 0
                && from + count <= Interpreter.lengthOf(array);
        return isPlain ? viewOf(requireNonNull(array), (int) from, (int) count) : null;
    }

    /** Null for booleans, which have no buffer. */
    static @Nullable Buffer viewOf(Object array, int from, int count) {
        if (array instanceof byte[] bytes) {
            return ByteBuffer.wrap(bytes, from, count).slice().order(ByteOrder.LITTLE_ENDIAN);
        } else if (array instanceof short[] shorts) {
            return ShortBuffer.wrap(shorts, from, count);
        } else if (array instanceof char[] chars) {
            return CharBuffer.wrap(chars, from, count);
        } else if (array instanceof int[] ints) {
            return IntBuffer.wrap(ints, from, count);
        }
        return array instanceof long[] longs ? LongBuffer.wrap(longs, from, count) : null;
    }

    /** The array itself, where a stream can use that with no copy. */
    @Nullable
    ByteBuffer asStream(int items, int itemBytes) {
        return plainly(items, itemBytes) instanceof ByteBuffer bytes ? bytes : null;
    }

    /** As it is so many items later. */
    ArrayStrand after(int items) {
        return new ArrayStrand(strand, array, base + (long) items * strand.stride());
    }

    /** Fills its part of each item, which begins at {@code at}. */
    void gather(ByteBuffer stream, int at, int items, int itemBytes) {
        Buffer plain = plainly(items, itemBytes);
        if (plain instanceof IntBuffer ints) {
            stream.asIntBuffer().put(ints);
        } else if (plain instanceof LongBuffer longs) {
            stream.asLongBuffer().put(longs);
        } else if (plain instanceof ShortBuffer shorts) {
            stream.asShortBuffer().put(shorts);
        } else if (plain instanceof CharBuffer chars) {
            stream.asCharBuffer().put(chars);
        } else {
            move(stream, at, items, itemBytes, true);
        }
    }

    /** The reverse. */
    void scatter(ByteBuffer stream, int at, int items, int itemBytes) {
        Buffer plain = plainly(items, itemBytes);
        if (plain instanceof IntBuffer ints) {
            ints.put(stream.asIntBuffer().limit(ints.remaining()));
        } else if (plain instanceof LongBuffer longs) {
            longs.put(stream.asLongBuffer().limit(longs.remaining()));
        } else if (plain instanceof ShortBuffer shorts) {
            shorts.put(stream.asShortBuffer().limit(shorts.remaining()));
        } else if (plain instanceof CharBuffer chars) {
            chars.put(stream.asCharBuffer().limit(chars.remaining()));
        } else {
            move(stream, at, items, itemBytes, false);
        }
    }

    private void move(ByteBuffer stream, int at, int items, int itemBytes, boolean intoStream) {
        Element element = strand.element();
        int length = Interpreter.lengthOf(array);
        for (int field = 0; array != null && field < strand.offsets().size(); field++) {
            long index = base + strand.offsets().get(field);
            int position = at + field * element.bytes;
            for (int item = 0; item < items; item++, index += strand.stride(), position += itemBytes) {
                if (index < 0 || index >= length) {
                    continue;
                }
                if (intoStream) {
                    element.encode(stream, position, element.get(array, (int) index));
                } else {
                    element.set(array, (int) index, element.decode(stream, position));
                }
            }
        }
    }

    /** Shows the part of the array that so many items may touch. */
    void announce(int items, Interpreter.Surroundings surroundings) {
        long reach = (items - 1L) * strand.stride();
        long from = Math.max(0, base + strand.offsets().get(0) + Math.min(0, reach));
        long last = base + strand.offsets().get(strand.offsets().size() - 1) + Math.max(0, reach);
        long end = Math.min(Interpreter.lengthOf(array), last + 1);
        if (from < end) {
            surroundings.beforeWriting(requireNonNull(array), (int) from, (int) (end - from));
        }
    }
}
