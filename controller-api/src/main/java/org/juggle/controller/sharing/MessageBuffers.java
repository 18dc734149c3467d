package org.juggle.controller.sharing;

import java.nio.ByteBuffer;

/** The memory of messages between processes. They hold keys, so it lies outside the heap, where it can be erased. */
public final class MessageBuffers {
    private static final int FIRST_BYTES = 4096;
    private static final int MOST_KEPT_BYTES = 4 << 20;
    private static final byte[] ZEROS = new byte[FIRST_BYTES];

    private MessageBuffers() {}

    public static ByteBuffer first() {
        return ByteBuffer.allocateDirect(FIRST_BYTES);
    }

    /** Erases the bytes that were used, and returns the buffer for the next message. A large one is not kept. */
    public static ByteBuffer recycle(ByteBuffer buffer, int usedBytes) {
        for (int at = 0; at < usedBytes; at += ZEROS.length) {
            buffer.put(at, ZEROS, 0, Math.min(ZEROS.length, buffer.limit() - at));
        }
        return buffer.capacity() > MOST_KEPT_BYTES ? first().order(buffer.order()) : buffer;
    }
}
