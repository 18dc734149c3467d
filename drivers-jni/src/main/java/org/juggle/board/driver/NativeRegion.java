package org.juggle.board.driver;

import java.nio.ByteBuffer;
import java.nio.ReadOnlyBufferException;
import java.security.Identity;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.LongSupplier;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.juggle.bitstreams.Bitstream;
import org.juggle.board.BoardRegion;
import org.juggle.board.PacketStream;
import org.juggle.board.file.BridgeKind;
import org.juggle.comodule.HardwareFault;
import org.juggle.comodule.SharedBuffer;
import org.juggle.comodule.Trailer;

/** A region behind the C drivers. */
final class NativeRegion implements BoardRegion {
    private static final Trailer NO_TRAILER = new Trailer(ByteBuffer.allocate(0), ByteBuffer.allocate(0));

    private final Bus bus;
    private final BoardLayout.Socket socket;
    private final BiConsumer<BoardRegion, Bitstream> loader;
    private final Supplier<Optional<String>> deeperCause;
    private final List<String> fixedServices;
    private final long region;
    private final CallMemory memory;
    private final RegionDma streams;

    private volatile boolean connected;

    NativeRegion(
            Bus bus,
            BoardLayout.Socket socket,
            List<String> fixedServices,
            BufferPool pool,
            Copies copies,
            BiConsumer<BoardRegion, Bitstream> loader,
            Supplier<Optional<String>> deeperCause) {
        this.deeperCause = deeperCause;
        this.bus = bus;
        this.socket = socket;
        this.fixedServices = fixedServices;
        this.loader = loader;
        BoardLayout.Core core = socket.core();
        BoardLayout.Dma dma = socket.dma();
        this.region = bus.call(
                pointer -> Drivers.openRegion(pointer, core.window(), core.line(), core.reset(), core.resetLevel()));
        if (region == 0) {
            throw new HardwareFault("out of memory for " + socket.name());
        }
        socket.bridges().forEach(this::addBridge);
        if (dma.exists()
                && Drivers.addDma(
                                region,
                                dma.sendBase(),
                                dma.receiveBase(),
                                dma.sendLine(),
                                dma.receiveLine(),
                                dma.packets() * dma.maxBytes())
                        < 0) {
            Drivers.free(region);
            throw new HardwareFault("out of DMA memory for " + socket.name());
        }
        try {
            this.memory = new CallMemory(region, socket, copies);
        } catch (HardwareFault e) {
            Drivers.free(region);
            throw new HardwareFault(socket.name() + ": " + e.getMessage(), e);
        }
        this.streams = new RegionDma(region, dma, memory, pool, copies, this::fault);
    }

    @SuppressWarnings("EnumOrdinal") // the C drivers have the same order
    private void addBridge(BoardLayout.Bridge bridge) {
        Drivers.addBridge(region, bridge.kind().ordinal(), bridge.base());
    }

    private HardwareFault lacks(String what) {
        return new HardwareFault("the driver needs " + what + ", and the board file gives " + name() + " none");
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
        return fixedServices;
    }

    @Override
    public int packetLimit() {
        if (!socket.dma().exists()) {
            throw lacks("a DMA");
        }
        return socket.dma().maxBytes();
    }

    @Override
    public void isolate() {
        connected = false;
        drive(() -> {
            memory.forget();
            memory.reclaim();
            return Drivers.isolate(region);
        });
    }

    @Override
    public Clearing clearing() {
        boolean hasReset = socket.core().reset() != 0
                || socket.bridges().stream().anyMatch(bridge -> bridge.kind() == BridgeKind.SOCKET_BRIDGE);
        if (socket.core().forgets()) {
            return Clearing.COMPLETE;
        }
        return hasReset ? Clearing.RESET : Clearing.NONE;
    }

    @Override
    public void cancelWaits() {
        bus.ifOpen(pointer -> {
            Drivers.cancel(region);
            return 0;
        });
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
        int end = socket.core().windowBytes();
        return socket.core().hasIdentity() ? Optional.of(new Identity(read(end - 8), read(end - 4))) : Optional.empty();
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
        if (socket.core().line() == BoardLayout.NO_LINE) {
            throw lacks("an interrupt");
        }
        drive(() -> Drivers.awaitInterrupt(region, Math.max(0, maxCycles)));
    }

    @Override
    public void confirm() {
        drive(() -> Drivers.confirm(region));
    }

    @Override
    public int exchange(ByteBuffer input, ByteBuffer output, boolean exact, long maxCycles) {
        if (input.remaining() > packetLimit()) {
            throw new IllegalArgumentException(
                    "a packet holds at most " + packetLimit() + " bytes, not " + input.remaining());
        }
        requireUsable(input, output);
        return drive(() -> streams.exchange(input, output, maxCycles, received -> {
            if (exact) {
                RegionDma.requireWhole(received, output.remaining());
            }
        }));
    }

    @Override
    public PacketStream stream(ByteBuffer input, ByteBuffer output, boolean mayOverwrite) {
        if (output.hasRemaining() && output.remaining() != input.remaining()) {
            throw new IllegalArgumentException(
                    "the input has " + input.remaining() + " bytes, and the output " + output.remaining());
        }
        boolean fitsAPacket = input.remaining() <= packetLimit();
        requireUsable(input, output);
        Overlap overlap = Overlap.of(input, output);
        // In place, a board buffer can take its answer without a copy, which only the longer way arranges.
        if (fitsAPacket
                && ((overlap == Overlap.IN_PLACE && streams.pool.writable(output) == null)
                        || (overlap == Overlap.APART && (mayOverwrite || !output.hasRemaining())))) {
            return new OnePacket(input.slice(), output.slice(), overlap == Overlap.IN_PLACE);
        }
        return new OverlappedStream(
                streams, step -> drive(() -> step.getAsBoolean() ? 1 : 0) != 0, input, output, mayOverwrite);
    }

    /** It has nothing to overlap, and keeps at most its input. */
    private final class OnePacket implements PacketStream {
        private final ByteBuffer input;
        private final ByteBuffer output;
        private final @Nullable KeptPackets kept;
        private Trailer trailer = NO_TRAILER;

        OnePacket(ByteBuffer input, ByteBuffer output, boolean isInPlace) {
            this.input = input;
            this.output = output;
            this.kept = isInPlace ? new KeptPackets(memory, streams.copies, input.remaining()) : null;
        }

        @Override
        public boolean append(Trailer offered) {
            // Board buffers would have to be copied for it.
            boolean fits = output.hasRemaining()
                    && input.remaining() + offered.text().remaining() <= packetLimit()
                    && (kept != null || streams.pool.readable(input) == null);
            trailer = fits ? offered : NO_TRAILER;
            return fits;
        }

        @Override
        public boolean run(LongUnaryOperator deadline, BooleanSupplier shouldPause, Runnable finish) {
            long maxCycles =
                    deadline.applyAsLong(input.remaining() + trailer.text().remaining());
            IntConsumer accept = received -> {
                RegionDma.requireWhole(received, output.remaining());
                finish.run();
            };
            drive(() -> kept == null && !trailer.text().hasRemaining()
                    ? streams.exchange(input, output, maxCycles, accept)
                    : streams.exchangeCopies(input, output, kept, trailer, maxCycles, accept));
            return true;
        }

        @Override
        public void undo() {
            if (kept != null) {
                kept.writeTo(output);
            }
        }

        @Override
        public void close() {
            if (kept != null) {
                kept.erase();
            }
        }
    }

    private void requireUsable(ByteBuffer input, ByteBuffer output) {
        if (output.hasRemaining() && output.isReadOnly()) {
            throw new ReadOnlyBufferException();
        }
        requireDirections(input, output.remaining());
    }

    private void requireDirections(ByteBuffer input, int capacity) {
        if ((input.hasRemaining() && socket.dma().sendBase() == 0)
                || (capacity != 0 && socket.dma().receiveBase() == 0)) {
            throw lacks(socket.dma().sendBase() == 0 ? "a DMA that sends" : "a DMA that receives");
        }
    }

    @Override
    public synchronized int longPacketLimit() {
        // Each side begins a line, and the answer may need a word more.
        int free = memory.area().size() - memory.firstFree() - 2 * CallMemory.LINE_BYTES;
        return Math.max(0, Math.min(free, socket.dma().longestBytes()));
    }

    /** The most bytes that an answer can have beside this input. */
    private int roomBeside(ByteBuffer input) {
        int send = input.remaining();
        if (send > Math.max(packetLimit(), longPacketLimit())) {
            throw new IllegalArgumentException("the DMA memory holds no packet of " + send + " bytes");
        }
        return Math.max(packetLimit(), longPacketLimit() - (send > packetLimit() ? send : 0));
    }

    @Override
    public synchronized ByteBuffer exchangeUntilLast(ByteBuffer input, int mostBytes, long maxCycles) {
        ByteBuffer[] copy = {ByteBuffer.allocate(0)};
        transfer(
                input,
                Math.min(Math.max(0, mostBytes), roomBeside(input)),
                false,
                maxCycles,
                answer -> copy[0] = streams.copies.toHeap(answer));
        return copy[0];
    }

    @Override
    public synchronized void exchangeUntilFull(ByteBuffer input, ByteBuffer output, long maxCycles) {
        int size = output.remaining();
        if (size > roomBeside(input)
                || (size + RegionDma.ALIGNMENT > packetLimit() && size > longPacketLimit() - input.remaining())) {
            throw new IllegalArgumentException("the DMA memory holds no answer of " + size + " bytes");
        } else if (output.isReadOnly()) {
            throw new ReadOnlyBufferException();
        }
        transfer(input, size, size != 0, maxCycles, answer -> streams.copies.copy(answer, output, output.position()));
    }

    private void transfer(
            ByteBuffer input, int capacity, boolean untilFull, long maxCycles, Consumer<ByteBuffer> take) {
        requireDirections(input, capacity);
        drive(() -> streams.transfer(input, capacity, untilFull, maxCycles, take));
    }

    @Override
    public long[] share(List<SharedBuffer> buffers) {
        long[][] pointers = {{}};
        drive(() -> {
            pointers[0] = memory.share(buffers);
            return 0;
        });
        return pointers[0];
    }

    @Override
    public synchronized void unshare(boolean keep) {
        try {
            drive(() -> {
                int status = memory.close();
                if (keep && status == 0) {
                    deeperCause.get().ifPresent(cause -> {
                        throw new HardwareFault(cause);
                    });
                    memory.copyBack();
                }
                return status;
            });
        } finally {
            memory.forget();
        }
    }

    /** Keeps a driver inside its own window: the next one is its bridge's. */
    private int checked(int offset) {
        int bytes = socket.core().windowBytes();
        if (bytes == 0) {
            throw lacks("registers");
        }
        if (offset < 0 || offset >= bytes || offset % Integer.BYTES != 0) {
            throw new IllegalArgumentException(
                    String.format("0x%X is no word in a register window of 0x%X bytes", offset, bytes));
        }
        return offset;
    }

    private synchronized int drive(LongSupplier operation) {
        return (int) bus.use(pointer -> {
            long result = operation.getAsLong();
            if (result < 0) {
                throw fault((int) result, "");
            }
            return result;
        });
    }

    private HardwareFault fault(int status, String detail) {
        String failure = Drivers.describe(status) + detail;
        try {
            return new HardwareFault(
                    deeperCause.get().or(() -> memory.explain(status, failure)).orElse(failure));
        } catch (HardwareFault boardIsClosing) {
            return new HardwareFault(failure);
        }
    }

    void free() {
        memory.reclaim();
        Drivers.free(region);
    }
}
