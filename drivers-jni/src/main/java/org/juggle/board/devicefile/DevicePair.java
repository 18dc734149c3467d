package org.juggle.board.devicefile;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.juggle.board.file.BoardFile.Streams;
import org.juggle.comodule.HardwareFault;

/** One opening of a region's two devices, and the waits for them. For one thread at a time. */
final class DevicePair {
    private static final long OPENING_NANOS = 3_000_000_000L;
    private static final long CANCEL_CHECK_MILLIS = 10;

    /** What it takes to open a pair, and to end a wait for one. */
    record Source(Streams streams, OpenDevice.Opener opener, BooleanSupplier isCancelled) {}

    /** How far an exchange has come. */
    record Progress(int inputBytes, int answerBytes, AtomicInteger sent, AtomicInteger received) {
        Progress(int inputBytes, int answerBytes) {
            this(inputBytes, answerBytes, new AtomicInteger(), new AtomicInteger());
        }

        String describeLateness() {
            return "the core did not finish a transfer before its deadline: " + sent + " of " + inputBytes
                    + " bytes were written, and " + received + " of " + answerBytes + " read";
        }
    }

    final Direction send;
    final Direction receive;

    private final Source source;

    DevicePair(Source source, int bufferBytes, CompletableFuture<?> earlier) {
        this.source = source;
        this.send = new Direction(source.opener, source.streams.send().path(), true, bufferBytes, earlier);
        this.receive = new Direction(source.opener, source.streams.receive().path(), false, bufferBytes, earlier);
    }

    void awaitOpen() {
        awaitBoth(
                send.opened,
                receive.opened,
                OPENING_NANOS,
                () -> (send.opened.isDone() ? source.streams.receive() : source.streams.send()).path()
                        + " did not open in time; if it is a FIFO, nothing has its other end open");
    }

    static void write(OpenDevice device, ByteBuffer buffer, Progress progress) throws IOException {
        buffer.limit(progress.inputBytes);
        while (buffer.hasRemaining()) {
            if (device.channel().write(buffer) == 0) {
                throw new IOException("it takes no more data");
            }
            progress.sent.set(buffer.position());
        }
    }

    /** The first failure of either ends the wait. */
    void awaitBoth(CompletableFuture<?> one, CompletableFuture<?> other, long nanos, Supplier<String> late) {
        CompletableFuture<?> both =
                CompletableFuture.anyOf(one, other).thenCompose(first -> CompletableFuture.allOf(one, other));
        if (!waitFor(both, nanos)) {
            throw new HardwareFault(late.get());
        }
    }

    /** Returns whether it ended in time. A caller's interrupt is the caller's, and does not end the wait. */
    boolean waitFor(CompletableFuture<?> work, long nanos) {
        long start = System.nanoTime();
        try {
            while (!work.isDone() && System.nanoTime() - start < nanos) {
                if (source.isCancelled.getAsBoolean()) {
                    throw new HardwareFault("the wait was cancelled, as the region is being given up");
                }
                work.thenApply(ended -> true)
                        .completeOnTimeout(
                                false, Math.min(nanos, MILLISECONDS.toNanos(CANCEL_CHECK_MILLIS)), NANOSECONDS)
                        .join();
            }
            return work.thenApply(ended -> true).getNow(false);
        } catch (CompletionException e) {
            throw new HardwareFault(
                    String.valueOf(e.getCause() == null ? e : e.getCause().getMessage()), e);
        }
    }

    CompletableFuture<Void> close() {
        return CompletableFuture.allOf(send.close(), receive.close());
    }
}
