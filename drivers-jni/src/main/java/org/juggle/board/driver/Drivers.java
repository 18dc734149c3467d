package org.juggle.board.driver;

import java.nio.ByteBuffer;
import org.juggle.comodule.HardwareFault;

/** The C drivers ({@code src/main/c/jni.c}). A negative result is a status for {@link #describe}. */
public final class Drivers {
    private Drivers() {}

    static native String describe(int status);

    public static native long cycles(long bus);

    static native long nanos(long bus);

    /** Returns 0 when out of memory. */
    static native long allocate(int bytes);

    static native void free(long regionPortOrMemory);

    public static native long peek(long bus, long address);

    static native int poke(long bus, long address, int value);

    /** Returns 0 when out of memory. */
    static native long openRegion(long bus, long window, int line, long reset, int resetLevel);

    static native void addBridge(long region, int kind, long base);

    static native int addDma(
            long region, long sendBase, long receiveBase, int sendLine, int receiveLine, int bufferBytes);

    static native ByteBuffer area(long region, int kind);

    static native long areaAddress(long region, int kind);

    static native ByteBuffer viewOf(long address, int bytes);

    /** Where the CPU finds a direct buffer's first byte. */
    static native long addressOf(ByteBuffer direct);

    static native void wipe(long address, int bytes);

    static native int isolate(long region);

    static native int connect(long region);

    static native long read(long region, int offset);

    static native int write(long region, int offset, int value);

    static native int await(long region, int offset, int mask, int expected, long maxCycles);

    static native int awaitInterrupt(long region, long maxCycles);

    static native void cancel(long region);

    static native int confirm(long region);

    /** The addresses here and below are the DMA's. Returns the bytes received. */
    static native long transfer(
            long region, long from, int send, long to, int capacity, boolean untilFull, long maxCycles);

    static native int handOver(long region, long address, int bytes, boolean toDevice);

    static native int begin(long region, long from, int send, long to, int capacity);

    /** Waits for the oldest transfer that was begun, and returns the bytes received. */
    static native long end(long region, long maxCycles);

    static native int stopDma(long region);

    static native long received(long region);

    static native int addMemory(long region, long guard, int bytes);

    /** Returns the core's address of the buffer. */
    static native long placeBuffer(long region, int number, int offset, int bytes);

    static native int openBuffers(long region, int bytes, int access);

    static native int closeBuffers(long region, int bytes);

    /** Returns the guard's state in the high word, and the address of its fault in the low. */
    static native long examineGuard(long region);

    /** Returns 0 when out of memory. */
    static native long openPort(long bus, long base, boolean lite, long dma, int dmaLine, int bufferBytes);

    static native ByteBuffer portBuffer(long port);

    static native int beginLoad(long port);

    static native int writeWords(long port, int first, int words);

    static native long readWord(long port);

    /** At most 16 words. */
    static native int writeCommands(long port, int[] words);

    /** Returns the controller's outcome register. */
    static native long endLoad(long port);

    /** Returns the word in a result that is no failure. */
    public static int check(long result) {
        if (result < 0) {
            throw new HardwareFault(describe((int) result));
        }
        return (int) result;
    }
}
