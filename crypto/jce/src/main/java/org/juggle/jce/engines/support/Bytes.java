package org.juggle.jce.engines.support;

import java.nio.ByteBuffer;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** A range of an array. */
@SuppressWarnings("ArrayRecordComponent") // never compared
public record Bytes(byte[] array, int offset, int length) {
    public static final Bytes NONE = new Bytes(new byte[0], 0, 0);

    /** The most that one call of a service is given, as a driver may work on a copy. Whole blocks. */
    public static final int PIECE = 1 << 20;

    /** {@code doFinal()} passes null. */
    public static Bytes of(byte @Nullable [] array, int offset, int length) {
        return array == null ? NONE : new Bytes(array, offset, length);
    }

    /** What remains of a buffer, whose position stays. */
    @SuppressWarnings("ByteBufferBackingArray") // arrayOffset is added
    public static Bytes of(ByteBuffer buffer) {
        if (buffer.hasArray()) {
            return new Bytes(buffer.array(), buffer.arrayOffset() + buffer.position(), buffer.remaining());
        }
        byte[] copy = new byte[buffer.remaining()];
        buffer.get(buffer.position(), copy);
        return new Bytes(copy, 0, copy.length);
    }

    public Bytes slice(int from, int count) {
        return new Bytes(array, offset + from, count);
    }

    /** Hands over each piece, with where its output begins. No piece's output overwrites a later piece. */
    public void inPieces(byte[] output, int outputOffset, ObjIntConsumer<Bytes> work) {
        Bytes all = this;
        if (length > PIECE && array == output && outputOffset > offset && outputOffset - offset < length) {
            System.arraycopy(array, offset, output, outputOffset, length);
            all = new Bytes(output, outputOffset, length);
        }
        for (int done = 0; done < length; ) {
            int count = Math.min(PIECE, length - done);
            work.accept(all.slice(done, count), outputOffset + done);
            done += count;
        }
    }
}
