package org.juggle.board.virtual;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.juggle.bitstreams.Bitstream;
import org.juggle.bitstreams.BitstreamException;
import org.juggle.bitstreams.Floorplan;
import org.juggle.bitstreams.Footprint;
import org.juggle.bitstreams.virtual.VirtualBitstream;
import org.juggle.bitstreams.virtual.VirtualBoards;
import org.juggle.bitstreams.virtual.VirtualRegion;
import org.juggle.board.BoardRegion;
import org.juggle.board.Fault;
import org.juggle.board.Simulation;
import org.juggle.board.driver.BoardException;
import org.juggle.board.driver.BoardLayout;
import org.juggle.board.driver.BufferPool;
import org.juggle.board.driver.Bus;
import org.juggle.board.driver.JuggleIcapPort;
import org.juggle.board.driver.NativeBoard;
import org.juggle.board.driver.NativeLibraries;
import org.juggle.board.file.BridgeKind;
import org.juggle.comodule.HardwareFault;

/** The static design under Verilator, behind the same drivers as a real board. */
public final class VirtualBoard extends NativeBoard implements Simulation {

    private static final long SEED = 2011;
    private static final int CALL_MEMORY_BYTES = 8 << 20;
    private static final int BOARD_BUFFER_BYTES = 64 << 20;
    private static final int MAX_BACK_PRESSURE = 90;

    /** What the paper measured on its Virtex-II Pro board. */
    private static final Power POWER = new Power(8.75, 9.1, 8.9);

    // The address map of rtl/static/juggle_static.v.
    private static final long BASE = 0x4000_0000L;
    private static final long WINDOW = 0x1_0000L;
    private static final int SOCKETS = VirtualRegion.values().length;

    static final BoardLayout.Icap ICAP = new BoardLayout.Icap(
            BASE,
            false,
            new BoardLayout.Dma(BASE + WINDOW, SOCKETS, SOCKETS, BoardLayout.Icap.AMPLE_BYTES),
            BoardLayout.Icap.AMPLE_BYTES);

    private final Bus bus;

    private final AtomicLong injected = new AtomicLong();

    /** How many had been injected when none was last found armed. Asking the simulator waits for its turn. */
    private volatile long allStruckAt;

    VirtualBoard(BoardLayout layout, Bus bus) {
        this(layout, ICAP, bus);
    }

    VirtualBoard(BoardLayout layout, BoardLayout.Icap icap, Bus bus) {
        super(layout, bus, () -> new JuggleIcapPort(bus, icap), Simulator::destroy, name -> whyStopped(bus, name));
        this.bus = bus;
    }

    /** Powers up one of the {@link VirtualBoards}. */
    public static VirtualBoard open(String name) throws BoardException {
        return open(name, NativeLibraries.fromSystemProperty());
    }

    public static VirtualBoard open(String name, NativeLibraries libraries) throws BoardException {
        BoardLayout layout = layout(name);
        return new VirtualBoard(layout, powerUp(layout, libraries));
    }

    public static BoardLayout layout(String name) throws BoardException {
        List<VirtualRegion> regions = VirtualBoards.REGIONS.get(name);
        if (regions == null) {
            throw new BoardException(VirtualBoards.unknown(name));
        }
        List<Floorplan.Area> areas = regions.stream()
                .map(region -> new Floorplan.Area(
                        region.label(), Footprint.of(VirtualRegion.GEOMETRY, region.frames()), true, 1))
                .toList();
        try {
            int idcode = VirtualBitstream.idcodeFor(NativeLibraries.read(NativeLibraries.SIMULATOR));
            // A virtual core needs only the socket, which no build of the static design changes.
            return new BoardLayout(
                    name,
                    new Floorplan(idcode, null, areas),
                    regions.stream().map(VirtualBoard::socket).toList());
        } catch (BitstreamException e) {
            throw new BoardException("the simulator's native library is damaged");
        }
    }

    private static BoardLayout.Socket socket(VirtualRegion region) {
        long window = BASE + (2 + 3L * region.socket()) * WINDOW;
        return new BoardLayout.Socket(
                region.label(),
                region.slots(),
                new BoardLayout.Core(window, (int) WINDOW, true, SOCKETS + 1 + region.socket(), 0, 0, false),
                List.of(new BoardLayout.Bridge(BridgeKind.SOCKET_BRIDGE, window + WINDOW)),
                new BoardLayout.Dma(
                        window + 2 * WINDOW, region.socket(), region.socket(), BoardLayout.Socket.MAX_PACKET_BYTES),
                CALL_MEMORY_BYTES);
    }

    static Bus powerUp(BoardLayout layout, NativeLibraries libraries) throws BoardException {
        libraries.load(NativeLibraries.DRIVERS);
        libraries.load(NativeLibraries.SIMULATOR);
        int[] addresses = VirtualRegion.GEOMETRY.frameAddresses();
        int[] sockets = new int[addresses.length];
        for (Floorplan.Area area : layout.floorplan().areas()) {
            int bit = 1 << socketNamed(area.name());
            area.frames().positions().stream().forEach(frame -> sockets[frame] |= bit);
        }
        try {
            return new Bus(Simulator.create(layout.floorplan().idcode(), addresses, sockets, SEED));
        } catch (HardwareFault e) {
            throw new BoardException("the virtual board cannot power up: " + e.getMessage());
        }
    }

    private static Optional<String> whyStopped(Bus bus, String region) {
        return Optional.of(new String(bus.call(pointer -> Simulator.whyStopped(pointer, socketNamed(region))), UTF_8))
                .filter(why -> !why.isEmpty())
                .map(why -> "the core's simulation ended: " + why);
    }

    private static int socketNamed(String region) {
        return VirtualRegion.valueOf(region.toUpperCase(Locale.ROOT)).socket();
    }

    @Override
    protected void load(BoardRegion region, Bitstream bitstream) {
        super.load(region, bitstream);
        Optional<String> problem = bus.call(pointer -> Optional.ofNullable(Simulator.hostProblem(pointer)));
        if (problem.isPresent()) {
            throw new HardwareFault("this host cannot run the bitstream's compiled core: " + problem.get());
        }
    }

    @Override
    protected Optional<BufferPool.Memory> openBufferMemory(long busPointer) {
        long memory = Simulator.allocate(BOARD_BUFFER_BYTES);
        long dmaAddress = memory == 0 ? 0 : Simulator.attach(busPointer, memory, BOARD_BUFFER_BYTES);
        if (dmaAddress == 0) {
            Simulator.free(memory);
            return Optional.empty();
        }
        return Optional.of(new BufferPool.Memory(memory, dmaAddress, BOARD_BUFFER_BYTES, () -> Simulator.free(memory)));
    }

    @Override
    public Optional<Simulation> simulation() {
        return Optional.of(this);
    }

    @Override
    public String bitstreamFolder() {
        return "virtual-" + NativeLibraries.processor();
    }

    @Override
    public Optional<Power> power() {
        return Optional.of(POWER);
    }

    @Override
    public void inject(Fault fault, @Nullable BoardRegion region, long afterCycles) {
        int socket = region == null ? Simulator.ANY_SOCKET : socketNamed(region.name());
        bus.run(pointer -> Simulator.arm(pointer, fault.code(), socket, Math.max(0, afterCycles)));
        injected.incrementAndGet();
    }

    @Override
    public List<Armed> armedFaults() {
        long count = injected.get();
        List<Armed> armed = new ArrayList<>();
        int[] pairs = count == allStruckAt ? new int[0] : bus.call(Simulator::armed);
        for (int at = 0; at < pairs.length; at += 2) {
            int code = pairs[at];
            int socket = pairs[at + 1];
            Optional<String> region = Stream.of(VirtualRegion.values())
                    .filter(each -> each.socket() == socket)
                    .map(VirtualRegion::label)
                    .findFirst();
            Stream.of(Fault.values())
                    .filter(fault -> fault.code() == code)
                    .forEach(fault -> armed.add(new Armed(fault, region)));
        }
        if (armed.isEmpty()) {
            allStruckAt = count;
        }
        return armed;
    }

    @Override
    public long threadNanos() {
        return bus.ifOpen(Simulator::threadNanos);
    }

    @Override
    public void keepPace() {
        bus.ifOpen(pointer -> {
            Simulator.keepPace(pointer);
            return 0;
        });
    }

    @Override
    public int clearFaults() {
        return bus.call(Simulator::disarm);
    }

    @Override
    public void setBackPressure(int percent) {
        if (percent < 0 || percent > MAX_BACK_PRESSURE) {
            throw new IllegalArgumentException("back-pressure goes from 0 to " + MAX_BACK_PRESSURE + " percent");
        }
        bus.run(pointer -> Simulator.stall(pointer, percent));
    }

    @Override
    public void beginWaveform(Path file) throws IOException {
        String names =
                Stream.of(VirtualRegion.values()).map(VirtualRegion::label).collect(joining(" "));
        Optional<String> problem = bus.call(pointer -> Optional.ofNullable(
                Simulator.beginWaveform(pointer, file.toString().getBytes(UTF_8), names.getBytes(UTF_8))));
        if (problem.isPresent()) {
            throw new IOException("cannot write the waveform " + file + ": " + problem.get());
        }
    }

    @Override
    public void endWaveform() {
        bus.run(Simulator::endWaveform);
    }
}
