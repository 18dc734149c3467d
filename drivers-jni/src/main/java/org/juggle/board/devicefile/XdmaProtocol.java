package org.juggle.board.devicefile;

import static java.util.Objects.requireNonNull;
import static org.juggle.board.devicefile.Direction.PAGE_BYTES;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.juggle.board.BoardRegion;
import org.juggle.board.devicefile.DevicePair.Progress;
import org.juggle.comodule.HardwareFault;

/**
 * Xilinx's XDMA in its AXI-Stream mode.
 *
 * <p>Its driver makes a descriptor of each page, and cuts a transfer in two, each with {@code tlast}, where its ring of
 * descriptors ends. A read ends only once all its descriptors have. So every read and write here is within one page.
 *
 * <p>An aborted read leaves its descriptor in the engine, where it takes the next answer. So no read begins unless an
 * answer is due, and none is aborted before the board closes.
 */
final class XdmaProtocol implements StreamProtocol {
    /** A read's length must be a multiple of this. It ends when it is full, or at a {@code tlast}. */
    private static final int READ_UNIT = 64;

    private static final long SETTLING_NANOS = 100_000_000;
    private static final int MOST_RESETS = 20;
    private static final CompletableFuture<?> ENDED = CompletableFuture.completedFuture(true);
    private static final String TIMEOUTS = "; the xdma module ends each transfer after 10 s, whatever its deadline, "
            + "unless it is loaded with h2c_timeout=0 c2h_timeout=0";

    /** The engine may write to the page of an aborted read at any time, so nothing else must ever get that. */
    private static final Queue<ByteBuffer> NEVER_FREED = new ConcurrentLinkedQueue<>();

    private final DevicePair.Source source;
    private final BoardRegion socket;
    private @Nullable DevicePair devices;
    private CompletableFuture<?> closing = ENDED;
    private CompletableFuture<?> reading = ENDED;
    private CompletableFuture<?> writing = ENDED;
    private AtomicBoolean isGivenUp = new AtomicBoolean();
    private boolean isReady;
    /** The engine may still hold its descriptor. */
    private volatile boolean hasAbortedRead;

    XdmaProtocol(DevicePair.Source source, BoardRegion socket) {
        this.source = source;
        this.socket = socket;
    }

    @Override
    public int packetLimit() {
        return PAGE_BYTES;
    }

    @Override
    public boolean isReady() {
        return isReady;
    }

    /** Without a read the engine takes nothing from the core, so the core's reset is all the draining that it needs. */
    @Override
    public void recover() {
        DevicePair used = devices;
        if (used != null) {
            finishWriting(used);
            if (hasEnded(used, reading)) {
                // The card may have gone and come back.
                closeDevices();
            }
        }
        if (devices == null) {
            open();
        }
        isReady = true;
    }

    private void open() {
        DevicePair pair = new DevicePair(source, 2 * PAGE_BYTES, closing);
        devices = pair;
        try {
            pair.awaitOpen();
        } catch (RuntimeException | Error e) {
            closeDevices();
            throw e;
        }
    }

    /** What is left of a write goes only into the core, which takes some more after each reset. */
    private void finishWriting(DevicePair pair) {
        for (int resets = 0; resets < MOST_RESETS; resets++) {
            boolean ended = hasEnded(pair, writing);
            socket.isolate();
            socket.connect();
            if (ended) {
                return;
            }
        }
        throw new HardwareFault(
                source.streams().send().path() + " holds data of a failed call that the core does not take");
    }

    private static boolean hasEnded(DevicePair pair, CompletableFuture<?> transfer) {
        return pair.waitFor(transfer.handle((ended, failure) -> true), SETTLING_NANOS);
    }

    @Override
    public ByteBuffer exchange(ByteBuffer input, int answerBytes, long nanos) {
        DevicePair pair = requireNonNull(devices);
        Progress progress = new Progress(input.remaining(), answerBytes);
        pair.send.buffer.put(0, input, input.position(), input.remaining());
        if (answerBytes == 0) {
            return ByteBuffer.allocate(0);
        } else if (!reading.isDone() || hasAbortedRead) {
            throw useUpOldRead(pair, progress, nanos);
        }
        AtomicBoolean givenUp = new AtomicBoolean();
        isGivenUp = givenUp;
        reading = pair.receive.start((device, buffer) -> read(device, buffer, progress, givenUp));
        startWriting(pair, progress);
        pair.awaitBoth(reading, writing, nanos, () -> describeLateness(progress));
        return pair.receive.buffer.slice(PAGE_BYTES, answerBytes);
    }

    /**
     * Only an answer ends it, and it may hold a part of the failed call's, so what it gets is of no use. A new read
     * would get nothing, and be the next old one.
     */
    private HardwareFault useUpOldRead(DevicePair pair, Progress progress, long nanos) {
        startWriting(pair, progress);
        boolean wasAborted = hasAbortedRead;
        // Nothing tells when an aborted read's descriptor has had its answer, so that takes the whole deadline.
        pair.waitFor(wasAborted ? new CompletableFuture<>() : reading.handle((ended, failure) -> true), nanos);
        if (wasAborted && writing.isDone()) {
            hasAbortedRead = false;
        }
        return new HardwareFault(source.streams().receive().path()
                + " was still reading for a call that failed, and this call's answer went there; juggle again");
    }

    private void startWriting(DevicePair pair, Progress progress) {
        writing = pair.send.start((device, buffer) -> {
            try {
                DevicePair.write(device, buffer, progress);
            } catch (IOException e) {
                throw new IOException(e.getMessage() + TIMEOUTS, e);
            }
        });
    }

    /** Each packet of the answer comes into the buffer's first page, and they are joined in its second. */
    private void read(OpenDevice device, ByteBuffer buffer, Progress progress, AtomicBoolean givenUp)
            throws IOException {
        int wanted = progress.answerBytes();
        try {
            for (int done = 0; done < wanted && !givenUp.get(); ) {
                ByteBuffer packet = buffer.slice(0, -Math.floorDiv(done - wanted, READ_UNIT) * READ_UNIT);
                int bytes = readOnce(device, packet, buffer);
                if (bytes <= 0 || done + bytes > wanted) {
                    throw new IOException(
                            "the core answered with " + (done + Math.max(0, bytes)) + " bytes, not " + wanted);
                }
                buffer.put(PAGE_BYTES + done, packet, 0, bytes);
                done += bytes;
                progress.received().set(done);
            }
        } finally {
            if (givenUp.get()) {
                buffer.put(0, new byte[2 * PAGE_BYTES]);
            }
        }
    }

    private int readOnce(OpenDevice device, ByteBuffer packet, ByteBuffer whole) throws IOException {
        try {
            return device.channel().read(packet);
        } catch (IOException e) {
            hasAbortedRead = true;
            NEVER_FREED.add(whole);
            throw new IOException(e.getMessage() + TIMEOUTS, e);
        }
    }

    private static String describeLateness(Progress progress) {
        return progress.describeLateness()
                + (progress.answerBytes() % READ_UNIT == 0
                        ? ""
                        : "; XDMA delivers an answer that is no multiple of 64 bytes only if it ends with tlast");
    }

    @Override
    public void giveUp() {
        isReady = false;
        isGivenUp.set(true);
    }

    @Override
    public void erase() {
        if (devices != null) {
            devices.send.erase(PAGE_BYTES);
            devices.receive.erase(2 * PAGE_BYTES);
        }
    }

    private void closeDevices() {
        DevicePair used = devices;
        devices = null;
        if (used != null) {
            closing = used.close();
        }
    }

    @Override
    public CompletableFuture<?> close() {
        giveUp();
        closeDevices();
        return closing;
    }
}
