package org.juggle.board.devicefile;

import java.nio.ByteBuffer;
import java.nio.ReadOnlyBufferException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.juggle.bitstreams.Bitstream;
import org.juggle.board.BoardRegion;
import org.juggle.board.PacketStream;
import org.juggle.board.file.BoardFile.Streams;
import org.juggle.comodule.HardwareFault;
import org.juggle.comodule.SharedBuffer;

/** A region whose streams go through device files. All else is done by the region that it wraps. */
public final class DeviceFileRegion implements BoardRegion, AutoCloseable {
    /** What the kernel's driver and the scheduler may add to the fabric's deadline. */
    private static final long DELIVERY_NANOS = 250_000_000;

    private static final long CLOSING_SECONDS = 2;

    private final BoardRegion socket;
    private final Streams streams;
    private final StreamProtocol protocol;
    private final int hertz;

    private volatile boolean isCancelled;
    private volatile boolean isClosed;

    public DeviceFileRegion(BoardRegion socket, Streams streams, OpenDevice.Opener opener, int hertz) {
        this.socket = socket;
        this.streams = streams;
        DevicePair.Source source = new DevicePair.Source(streams, opener, () -> isCancelled || isClosed);
        this.protocol = switch (streams.driver()) {
            case XILLYBUS -> new XillybusProtocol(source, socket);
            case XDMA -> new XdmaProtocol(source, socket);
        };
        this.hertz = hertz;
    }

    @Override
    public synchronized void connect() {
        socket.connect();
        if (protocol.isReady()) {
            return;
        }
        try {
            protocol.recover();
        } catch (RuntimeException | Error e) {
            protocol.giveUp();
            throw e;
        }
    }

    @Override
    public synchronized void isolate() {
        isCancelled = false;
        protocol.erase();
        socket.isolate();
    }

    @Override
    public Clearing clearing() {
        return socket.clearing();
    }

    @Override
    public synchronized void discardPending() {
        protocol.giveUp();
    }

    @Override
    public void cancelWaits() {
        isCancelled = true;
        socket.cancelWaits();
    }

    @Override
    public int packetLimit() {
        return protocol.packetLimit();
    }

    @Override
    public int longPacketLimit() {
        return 0;
    }

    /** Nothing marks an answer's end, so it must fill {@code output} whether it is {@code exact} or not. */
    @Override
    public synchronized int exchange(ByteBuffer input, ByteBuffer output, boolean exact, long maxCycles) {
        if (Math.max(input.remaining(), output.remaining()) > packetLimit()) {
            throw new IllegalArgumentException("a packet and its answer hold at most " + packetLimit() + " bytes");
        }
        requireUsable(input, output);
        if (!protocol.isReady() || !socket.isConnected()) {
            throw new HardwareFault(name() + " is isolated, or a transfer has failed since it was connected");
        }
        // The stream does not pass a socket bridge's verdict on, and asking also waits for posted writes.
        socket.confirm();
        try {
            long nanos = (long) Math.min(1e9 * Math.max(0, maxCycles) / hertz + DELIVERY_NANOS, Long.MAX_VALUE);
            ByteBuffer answer = protocol.exchange(input, output.remaining(), nanos);
            output.put(output.position(), answer, 0, answer.remaining());
            return answer.remaining();
        } catch (RuntimeException | Error e) {
            protocol.giveUp();
            throw e;
        }
    }

    @Override
    public void exchangeUntilFull(ByteBuffer input, ByteBuffer output, long maxCycles) {
        exchange(input, output, true, maxCycles);
    }

    @Override
    public ByteBuffer exchangeUntilLast(ByteBuffer input, int mostBytes, long maxCycles) {
        throw cannot("reads an answer up to its tlast", "show no packet's end");
    }

    @Override
    public PacketStream stream(ByteBuffer input, ByteBuffer output, boolean mayOverwrite) {
        requireUsable(input, output);
        if (output.remaining() != input.remaining()) {
            throw new IllegalArgumentException(
                    "the input has " + input.remaining() + " bytes, and the output " + output.remaining());
        }
        return new DeviceStream(this, input, output, mayOverwrite);
    }

    private void requireUsable(ByteBuffer input, ByteBuffer output) {
        if (output.hasRemaining() && output.isReadOnly()) {
            throw new ReadOnlyBufferException();
        } else if (input.hasRemaining() && !output.hasRemaining()) {
            throw cannot("sends data that has no answer", "do not show when it has arrived");
        } else if (input.remaining() % streams.wordBytes() != 0 || output.remaining() % streams.wordBytes() != 0) {
            throw cannot(
                    "sends " + input.remaining() + " bytes and awaits " + output.remaining(),
                    "carry only whole words of " + streams.wordBytes());
        }
    }

    private HardwareFault cannot(String driver, String devicesDo) {
        return new HardwareFault("the driver " + driver + ", and the device files of " + name() + " " + devicesDo);
    }

    /** Waits a little for the devices to close, so that the board can be opened again at once. */
    @Override
    public void close() {
        isClosed = true;
        CompletableFuture<?> last;
        synchronized (this) {
            last = protocol.close();
        }
        last.handle((ended, failure) -> true)
                .completeOnTimeout(false, CLOSING_SECONDS, TimeUnit.SECONDS)
                .join();
    }

    @Override
    public String name() {
        return socket.name();
    }

    @Override
    public List<Integer> slots() {
        return socket.slots();
    }

    @Override
    public List<String> fixedServices() {
        return socket.fixedServices();
    }

    @Override
    public void load(Bitstream bitstream) {
        socket.load(bitstream);
    }

    @Override
    public boolean isConnected() {
        return socket.isConnected();
    }

    @Override
    public Optional<Identity> identify() {
        return socket.identify();
    }

    @Override
    public int read(int offset) {
        return socket.read(offset);
    }

    @Override
    public void write(int offset, int value) {
        socket.write(offset, value);
    }

    @Override
    public void await(int offset, int mask, int expected, long maxCycles) {
        socket.await(offset, mask, expected, maxCycles);
    }

    @Override
    public void awaitInterrupt(long maxCycles) {
        socket.awaitInterrupt(maxCycles);
    }

    @Override
    public void confirm() {
        socket.confirm();
    }

    @Override
    public long[] share(List<SharedBuffer> buffers) {
        return socket.share(buffers);
    }

    @Override
    public void unshare(boolean keep) {
        socket.unshare(keep);
    }
}
