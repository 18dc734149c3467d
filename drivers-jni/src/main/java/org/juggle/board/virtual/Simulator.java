package org.juggle.board.virtual;

import org.jspecify.annotations.Nullable;

/** The virtual bottom layer ({@code src/main/cpp/virtual_jni.cpp}). */
public final class Simulator {
    public static final int ANY_SOCKET = -1;

    private Simulator() {}

    /** Returns the bus. */
    static native long create(int idcode, int[] frameAddresses, int[] frameSockets, long seed);

    public static native void destroy(long bus);

    /** Memory that outlives any bus, or 0. Its size is a multiple of 64, and it is not cleared. */
    static native long allocate(int bytes);

    static native void free(long memory);

    /** Returns where the DMAs then find that memory, or 0. */
    static native long attach(long bus, long memory, int bytes);

    public static native void arm(long bus, int fault, int socket, long afterCycles);

    static native int disarm(long bus);

    /** Each fault that has yet to strike, as its code and then its socket. */
    static native int[] armed(long bus);

    static native long threadNanos(long bus);

    static native void keepPace(long bus);

    static native void stall(long bus, int percent);

    /** Why this host could not run the core that was loaded last. */
    static native @Nullable String hostProblem(long bus);

    /** Why the simulation of a socket's core has ended, in UTF-8, or nothing. */
    static native byte[] whyStopped(long bus, int socket);

    /** Returns why it could not. */
    static native @Nullable String beginWaveform(long bus, byte[] path, byte[] socketNames);

    static native void endWaveform(long bus);
}
