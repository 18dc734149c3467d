package org.juggle.compiler.driver;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** What runs kernels. */
public interface Engine {
    /** What a kernel is set up with. A run leaves the new state in it. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    record Job(int kernel, @Nullable Object[] tables, long[] settings, long[] state) {}

    /**
     * Streams whole groups of items. {@code results} is as long as {@code items}, or empty if the kernel has none.
     *
     * @throws Declined if the kernel gives up
     */
    void run(Job job, ByteBuffer items, ByteBuffer results);

    /** Before the driver itself overwrites part of an argument. */
    void keep(Buffer part);
}
