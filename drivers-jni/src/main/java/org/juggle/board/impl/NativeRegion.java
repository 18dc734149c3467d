package org.juggle.board.impl;

import java.nio.ByteBuffer;
import java.nio.ReadOnlyBufferException;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.LongSupplier;
import org.juggle.bitstreams.Bitstream;
import org.juggle.board.BoardRegion;
import org.juggle.comodule.HardwareFault;

/** A region behind the C drivers. */
final class NativeRegion implements BoardRegion {
    private static final int WINDOW_BYTES = 0x10000;
    private static final int BUFFER_BYTES = 256 * 1024;

    private final Bus bus;
    private final BoardLayout.Socket socket;
    private final BiConsumer<BoardRegion, Bitstream> loader;
    private final long region;
    // Views of native memory: touched only while the bus is acquired.
    private final ByteBuffer toDevice;
    private final ByteBuffer fromDevice;
    private volatile boolean connected;

    NativeRegion(Bus bus, BoardLayout.Socket socket, BiConsumer<BoardRegion, Bitstream> loader) {
        this.bus = bus;
        this.socket = socket;
        this.loader = loader;
        this.region = bus.call(pointer -> Drivers.openRegion(
                pointer,
                socket.window(),
                socket.interrupt(),
                socket.bridge(),
                socket.dma(),
                socket.dmaInterrupt(),
                BUFFER_BYTES));
        if (region == 0) {
            throw new HardwareFault("out of DMA memory for " + socket.name());
        }
        this.toDevice = Drivers.buffer(region, true);
        this.fromDevice = Drivers.buffer(region, false);
    }

    BitSet frames() {
        return socket.frames();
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
    public int packetLimit() {
        return toDevice.capacity();
    }

    @Override
    public void isolate() {
        connected = false;
        drive(() -> Drivers.isolate(region));
    }

    @Override
    public void load(Bitstream bitstream) {
        loader.accept(this, bitstream);
    }

    @Override
    public void connect() {
        drive(() -> Drivers.connect(region));
        connected = true;
    }

    @Override
    public boolean isConnected() {
        return connected;
    }

    @Override
    public Optional<Identity> identify() {
        return Optional.of(new Identity(read(WINDOW_BYTES - 8), read(WINDOW_BYTES - 4)));
    }

    @Override
    public int read(int offset) {
        return drive(() -> Drivers.read(region, checked(offset)));
    }

    @Override
    public void write(int offset, int value) {
        drive(() -> Drivers.write(region, checked(offset), value));
    }

    @Override
    public void await(int offset, int mask, int expected, long maxCycles) {
        drive(() -> Drivers.await(region, checked(offset), mask, expected, Math.max(0, maxCycles)));
    }

    @Override
    public void awaitInterrupt(long maxCycles) {
        drive(() -> Drivers.awaitInterrupt(region, Math.max(0, maxCycles)));
    }

    @Override
    public int exchange(ByteBuffer input, ByteBuffer output, boolean exact, long maxCycles) {
        int send = input.remaining();
        int capacity = Math.min(output.remaining(), packetLimit());
        if (send > packetLimit()) {
            throw new IllegalArgumentException("a packet holds at most " + packetLimit() + " bytes, not " + send);
        }
        if (capacity != 0 && output.isReadOnly()) {
            throw new ReadOnlyBufferException();
        }
        return drive(() -> {
            toDevice.put(0, input, input.position(), send);
            long received = Drivers.transfer(region, send, capacity, Math.max(0, maxCycles));
            if (exact && received >= 0 && received != output.remaining()) {
                throw new HardwareFault("the core answered with " + received + " bytes, not " + output.remaining());
            }
            if (received > 0) {
                output.put(output.position(), fromDevice, 0, (int) received);
            }
            return received;
        });
    }

    /** Keeps a driver inside its own window: the next one is its bridge's. */
    private static int checked(int offset) {
        if (offset < 0 || offset >= WINDOW_BYTES || offset % Integer.BYTES != 0) {
            throw new IllegalArgumentException(
                    String.format("0x%X is no word in a register window of 0x%X bytes", offset, WINDOW_BYTES));
        }
        return offset;
    }

    private synchronized int drive(LongSupplier operation) {
        long result;
        bus.acquire();
        try {
            result = operation.getAsLong();
        } finally {
            bus.release();
        }
        if (result < 0) {
            throw new HardwareFault(Drivers.describe((int) result));
        }
        return (int) result;
    }

    void free() {
        Drivers.free(region);
    }
}
