package org.juggle.board.linux;

import java.io.FileDescriptor;

/** The Linux bottom layer ({@code src/main/c/linux_jni.c}). A negative result is an errno for {@link #describe}. */
public final class Linux {
    public static final int WRITE = 2;
    public static final int READ = 4;

    static final int EPERM = -1;
    static final int ENOENT = -2;
    static final int EIO = -5;
    static final int EAGAIN = -11;
    static final int EACCES = -13;
    static final int EBUSY = -16;

    private Linux() {}

    /** The table of system calls that the other functions take. */
    public static native long runningKernel();

    static native String describe(int error);

    static native int open(long kernel, byte[] path, int mode);

    static native int access(long kernel, byte[] path, int mode);

    static native int close(long kernel, int file);

    static native int lock(long kernel, int file);

    /** Hands an open file to the JDK, whose channels can be woken from a blocked call, and which then closes it. */
    static native void setDescriptor(FileDescriptor descriptor, int file);

    /** One read or write. */
    static native int transfer(long kernel, int file, boolean writes, byte[] bytes, int offset, int size);

    /** Returns 0 when out of memory. */
    static native long createBus(long kernel, int hertz);

    static native void destroyBus(long bus);

    static native int addWindow(long bus, int file, int map, long address, int size);

    static native int addSeekable(long bus, int file, long address, int size);

    static native void setWitness(long bus, long address);

    /** Returns the line. {@code controller} is 0, or the address of an AXI interrupt controller. */
    static native int addLine(long bus, int file, long controller, int input);

    /** Returns a status of the drivers'. */
    static native int startController(long bus, long address);

    /** Empty if the file is no GPIO chip. */
    static native String gpioLabel(long kernel, int chip);

    /** Returns the address of a register whose bit 0 is the line. So does the next. */
    static native long addGpioLine(long bus, int chip, int offset, int level);

    static native long addGpioBit(long bus, long dataRegister, int bit, int level);

    static native void abandon(long bus);

    static native int setMemory(long bus, int file, long address, int size, int syncForCpu, int syncForDevice);

    static native void setBoardBuffers(long bus, long address, int syncForCpu, int syncForDevice);

    /** Maps and erases a file, and puts the mapping's address into the array. */
    static native int mapBuffers(long kernel, int file, int size, long[] address);

    /** Erases it first. */
    static native void unmapBuffers(long kernel, long address, int size);
}
