package org.juggle.board.devicefile;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.juggle.board.driver.BoardException;
import org.juggle.comodule.HardwareFault;

/**
 * One opening of one stream device. Neither driver can be polled, so whatever may block runs on another thread, and
 * the caller waits for that with a deadline. Such a thread may outlive the wait, so it touches only {@link #buffer}.
 */
final class Direction {
    /** XDMA takes a read's memory page by page, and each piece must begin and end at a multiple of its width. */
    static final int PAGE_BYTES = 4096;

    /** Its threads end when they have been idle for a second, so it needs no owner. */
    private static final Executor THREADS =
            new ThreadPoolExecutor(0, Integer.MAX_VALUE, 1, TimeUnit.SECONDS, new SynchronousQueue<>(), work -> {
                Thread thread = new Thread(null, work, "juggle-device-file", 0, false);
                thread.setDaemon(true);
                return thread;
            });

    interface Transfer {
        void run(OpenDevice device, ByteBuffer buffer) throws IOException;
    }

    final ByteBuffer buffer;
    final CompletableFuture<OpenDevice> opened;

    private final Path path;
    private volatile boolean isClosed;

    /** It opens once {@code earlier} has ended, as Xillybus lets a device be open only once. */
    Direction(OpenDevice.Opener opener, Path path, boolean writes, int bytes, CompletableFuture<?> earlier) {
        this.path = path;
        this.buffer = ByteBuffer.allocateDirect(bytes + 2 * PAGE_BYTES).alignedSlice(PAGE_BYTES);
        this.opened = earlier.handleAsync((ignored, failure) -> open(opener, writes), THREADS);
    }

    private OpenDevice open(OpenDevice.Opener opener, boolean writes) {
        if (isClosed) {
            throw new HardwareFault(path + " was given up before it opened");
        }
        try {
            return opener.open(path, writes);
        } catch (BoardException e) {
            throw e.asFault();
        }
    }

    CompletableFuture<Void> start(Transfer transfer) {
        return opened.thenAcceptAsync(
                device -> {
                    try {
                        transfer.run(device, buffer.duplicate());
                    } catch (IOException e) {
                        throw new HardwareFault(path + ": " + e.getMessage(), e);
                    }
                },
                THREADS);
    }

    /** Also erases the buffer. Xillybus takes up to a second to close a device with data that the core has not read. */
    CompletableFuture<Void> close() {
        isClosed = true;
        return start((device, ignored) -> {
            try {
                device.close();
            } finally {
                erase(buffer.capacity());
            }
        });
    }

    void erase(int bytes) {
        buffer.put(0, new byte[bytes]);
    }
}
