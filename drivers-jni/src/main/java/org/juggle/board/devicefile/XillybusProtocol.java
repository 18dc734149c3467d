package org.juggle.board.devicefile;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.juggle.board.BoardRegion;
import org.juggle.board.devicefile.DevicePair.Progress;
import org.juggle.comodule.HardwareFault;

/** Plain streams of bytes. Closing a device ends what is under way on it, and does no harm. */
final class XillybusProtocol implements StreamProtocol {
    private static final int PACKET_BYTES = 256 << 10;
    private static final int DRAIN_BYTES = 4096;
    /** Well beyond the 10 ms for which Xillybus holds back a buffer that is not full. */
    private static final long QUIET_MILLIS = 100;

    private static final int MOST_DRAIN_ROUNDS = 50;

    private final DevicePair.Source source;
    private final BoardRegion socket;
    private @Nullable DevicePair devices;
    private CompletableFuture<?> closing = CompletableFuture.completedFuture(true);
    private int usedBytes;

    XillybusProtocol(DevicePair.Source source, BoardRegion socket) {
        this.source = source;
        this.socket = socket;
    }

    @Override
    public int packetLimit() {
        return PACKET_BYTES;
    }

    @Override
    public boolean isReady() {
        return devices != null;
    }

    /** What was left on the way to the core leaves only through it, so the core is reset once more. */
    @Override
    public void recover() {
        drain(open());
        giveUp();
        socket.isolate();
        open();
        socket.connect();
    }

    private DevicePair open() {
        DevicePair pair = new DevicePair(source, PACKET_BYTES, closing);
        devices = pair;
        pair.awaitOpen();
        return pair;
    }

    /** Reads until nothing more comes. Only closing ends the last read, so the pair is of no use afterwards. */
    private void drain(DevicePair pair) {
        AtomicInteger reads = new AtomicInteger();
        CompletableFuture<Void> reading = pair.receive.start((device, buffer) -> {
            while (device.channel().read(buffer.clear().limit(DRAIN_BYTES)) > 0) {
                reads.incrementAndGet();
            }
            throw new IOException("it has ended");
        });
        for (int round = 0; round < MOST_DRAIN_ROUNDS; round++) {
            int before = reads.get();
            pair.waitFor(reading, MILLISECONDS.toNanos(QUIET_MILLIS));
            if (reads.get() == before) {
                return;
            }
        }
        throw new HardwareFault(source.streams().receive().path() + " keeps giving data that no call has asked for");
    }

    @Override
    public ByteBuffer exchange(ByteBuffer input, int answerBytes, long nanos) {
        DevicePair pair = requireNonNull(devices);
        Progress progress = new Progress(input.remaining(), answerBytes);
        usedBytes = Math.max(usedBytes, Math.max(input.remaining(), answerBytes));
        pair.send.buffer.put(0, input, input.position(), input.remaining());
        pair.awaitBoth(
                pair.receive.start((device, buffer) -> read(device, buffer, progress)),
                pair.send.start((device, buffer) -> {
                    DevicePair.write(device, buffer, progress);
                    // Or the last bytes would wait 10 ms for more.
                    device.writeNothing();
                }),
                nanos,
                progress::describeLateness);
        return pair.receive.buffer.slice(0, answerBytes);
    }

    private static void read(OpenDevice device, ByteBuffer buffer, Progress progress) throws IOException {
        // It would wait for bytes beyond the answer.
        buffer.limit(progress.answerBytes());
        while (buffer.hasRemaining()) {
            if (device.channel().read(buffer) <= 0) {
                throw new IOException("it ended after " + buffer.position() + " of " + buffer.limit() + " bytes");
            }
            progress.received().set(buffer.position());
        }
    }

    @Override
    public void giveUp() {
        DevicePair used = devices;
        devices = null;
        if (used != null) {
            closing = used.close();
        }
    }

    @Override
    public void erase() {
        if (devices != null) {
            devices.send.erase(usedBytes);
            devices.receive.erase(usedBytes);
        }
        usedBytes = 0;
    }

    @Override
    public CompletableFuture<?> close() {
        giveUp();
        return closing;
    }
}
