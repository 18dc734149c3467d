package org.juggle.board.impl;

import java.nio.ByteBuffer;

/** The C drivers ({@code src/main/c/jni.c}). A negative result is a status for {@link #describe}. */
final class Drivers {
    private Drivers() {}

    static native String describe(int status);

    static native long cycles(long bus);

    static native long nanos(long bus);

    static native void free(long regionOrPort);

    /** Returns 0 when out of memory. */
    static native long openRegion(
            long bus, long window, int interrupt, long bridge, long dma, int dmaInterrupt, int bufferBytes);

    static native ByteBuffer buffer(long region, boolean toDevice);

    static native int isolate(long region);

    static native int connect(long region);

    static native long read(long region, int offset);

    static native int write(long region, int offset, int value);

    static native int await(long region, int offset, int mask, int expected, long maxCycles);

    static native int awaitInterrupt(long region, long maxCycles);

    static native long transfer(long region, int send, int capacity, long maxCycles);

    /** Returns 0 when out of memory. */
    static native long openPort(long bus, long base, long dma, int dmaInterrupt, int bufferBytes);

    static native ByteBuffer portBuffer(long port);

    static native int beginLoad(long port);

    static native int writeWords(long port, int first, int words);

    static native int endLoad(long port);
}
