package org.juggle.board.linux;

import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Supplier;
import org.juggle.bitstreams.Bitstream;
import org.juggle.bitstreams.Floorplan;
import org.juggle.board.BoardRegion;
import org.juggle.board.devicefile.DeviceFileRegion;
import org.juggle.board.driver.BoardException;
import org.juggle.board.driver.BoardLayout;
import org.juggle.board.driver.BoardLayout.Dma;
import org.juggle.board.driver.BoardLayout.Icap;
import org.juggle.board.driver.BufferPool;
import org.juggle.board.driver.Bus;
import org.juggle.board.driver.Drivers;
import org.juggle.board.driver.HwicapPort;
import org.juggle.board.driver.JuggleIcapPort;
import org.juggle.board.driver.NativeBoard;
import org.juggle.board.driver.Port;
import org.juggle.board.file.BoardFile;
import org.juggle.board.file.BoardFileException;
import org.juggle.board.file.PortKind;
import org.juggle.comodule.HardwareFault;

/** A real board under Linux, as a board file describes it. */
public final class LinuxBoard extends NativeBoard {
    private static final long CLOCK_SAMPLE_NANOS = 100_000_000;

    private final BoardFile file;
    private final Bus bus;
    private final LinuxBus devices;
    private final Optional<FabricWatch> watch;
    private final Optional<EnergyMeter> meter;
    private final Map<BoardRegion, DeviceFileRegion> withDeviceFiles = new HashMap<>();
    private boolean warnedOfBuffers;

    private LinuxBoard(
            BoardFile file,
            BoardLayout layout,
            LinuxBus devices,
            Supplier<Port> port,
            Optional<FabricWatch> watch,
            Optional<PowerSensor> sensor) {
        super(layout, devices.bus, port, devices::free);
        this.file = file;
        this.bus = devices.bus;
        this.devices = devices;
        this.watch = watch;
        this.meter = sensor.map(found -> new EnergyMeter(found, System::nanoTime).started());
        for (int index = 0; index < file.regions().size(); index++) {
            BoardRegion socket = super.regions().get(index);
            file.regions()
                    .get(index)
                    .streams()
                    .ifPresent(streams -> withDeviceFiles.put(
                            socket,
                            new DeviceFileRegion(
                                    socket,
                                    streams,
                                    (path, writes) -> StreamDevice.open(devices.kernel, path, writes),
                                    file.hertz())));
        }
    }

    /** Touches no register until every device is found and locked. A failure leaves nothing open. */
    public static LinuxBoard open(Path path, Kernel kernel) throws BoardException {
        try {
            BoardFile file = BoardFile.read(path);
            return open(file, file.floorplan(), kernel);
        } catch (BoardFileException e) {
            throw new BoardException(e);
        }
    }

    /** Whether opening failed for a device that udev may yet make, or give to the group. No register was touched. */
    public static boolean mayAppear(BoardException failure) {
        return List.of(Linux.ENOENT, Linux.EACCES, Linux.EPERM).contains(failure.errno());
    }

    private static LinuxBoard open(BoardFile file, Floorplan floorplan, Kernel kernel) throws BoardException {
        LinuxBus devices = new LinuxBus(kernel, file.hertz());
        Optional<FabricWatch> watch = Optional.empty();
        try {
            Optional<PowerSensor> sensor = PowerSensor.find(kernel, file);
            Optional<KernelPort> kernelPort = file.port().flatMap(port -> KernelPort.of(kernel, port));
            if (kernelPort.isPresent()) {
                kernelPort.get().examine();
                devices.claim(kernelPort.get().lockFile(), Linux.READ);
            }
            devices.attach(file);
            Optional<DmaMemory> memory = DmaMemory.find(kernel, file);
            if (memory.isPresent()) {
                devices.attach(memory.get().used());
            }
            file.boardBuffers().ifPresent(name -> devices.eraseBoardBuffers(file));
            watch = FabricWatch.start(kernel, () -> abandon(devices.bus));
            if (file.expectation().isPresent()) {
                checkDesign(devices.bus, file.expectation().get());
                if (!file.registerFiles().isEmpty() && file.expectation().get().value() != -1) {
                    long witness = file.expectation().get().register().address();
                    devices.bus.run(pointer -> Linux.setWitness(pointer, witness));
                }
            }
            devices.startControllers(file);
            return new LinuxBoard(
                    file,
                    layout(file, floorplan, memory.map(DmaMemory::packets).orElse(1), devices),
                    devices,
                    () -> kernelPort.isPresent()
                            ? kernelPort.get()
                            : file.port()
                                    .map(port -> mappedPort(port, devices, memory))
                                    .orElse(LinuxBoard::refuseLoad),
                    watch,
                    sensor);
        } catch (BoardException | RuntimeException e) {
            watch.ifPresent(FabricWatch::close);
            devices.bus.close(devices::free);
            throw e;
        }
    }

    private static void abandon(Bus bus) {
        try {
            bus.run(Linux::abandon);
            System.getLogger("org.juggle")
                    .log(Level.WARNING, "another program has loaded its own design, so services run in Java");
        } catch (HardwareFault closed) {
            // Nothing touches it any more.
        }
    }

    private static void refuseLoad(Bitstream bitstream) {
        throw new HardwareFault("the board has no configuration port");
    }

    private static BoardLayout layout(BoardFile file, Floorplan floorplan, int packets, LinuxBus devices)
            throws BoardException {
        List<BoardLayout.Socket> sockets = new ArrayList<>();
        Map<String, List<String>> services = new HashMap<>();
        for (BoardFile.Region region : file.regions()) {
            sockets.add(socket(region, packets, devices));
            services.put(region.name(), region.services());
        }
        return new BoardLayout(file.name(), floorplan, sockets, services);
    }

    private static void checkDesign(Bus bus, BoardFile.Expectation expected) throws BoardException {
        int found = Drivers.check(
                bus.call(pointer -> Drivers.peek(pointer, expected.register().address())));
        if (found != expected.value()) {
            throw new BoardException(expected.register()
                    .origin()
                    .error(String.format(
                            "the register reads 0x%08X, so another static design is running; load the full "
                                    + "bitstream that this board file was written for",
                            found)));
        }
    }

    private static Port mappedPort(BoardFile.Port port, LinuxBus devices, Optional<DmaMemory> memory) {
        Icap icap = new Icap(
                port.registers().orElseThrow().address(),
                port.lite(),
                port.dma()
                        .map(dma -> dma(dma, DmaMemory.transferBytes(dma), 1, devices))
                        .orElse(Dma.NONE),
                port.dma().isPresent() ? memory.orElseThrow().portBytes() : Icap.FIFO_BYTES);
        return port.kind() == PortKind.AXI_HWICAP
                ? new HwicapPort(devices.bus, icap)
                : new JuggleIcapPort(devices.bus, icap);
    }

    private static Dma dma(BoardFile.Dma dma, int maxBytes, int packets, LinuxBus devices) {
        return new Dma(
                dma.send().map(channel -> channel.registers().address()).orElse(0L),
                dma.receive().map(channel -> channel.registers().address()).orElse(0L),
                devices.lineOf(dma.send().flatMap(BoardFile.Channel::interrupt)),
                devices.lineOf(dma.receive().flatMap(BoardFile.Channel::interrupt)),
                maxBytes,
                packets,
                DmaMemory.transferBytes(dma));
    }

    private static BoardLayout.Socket socket(BoardFile.Region region, int packets, LinuxBus devices)
            throws BoardException {
        // GPIO lines start as a region does: isolated, and in reset.
        List<BoardLayout.Bridge> bridges = new ArrayList<>();
        for (BoardFile.Bridge bridge : region.bridges()) {
            bridges.add(new BoardLayout.Bridge(bridge.kind(), devices.addressOf(bridge.control(), 1)));
        }
        Optional<BoardFile.Reset> reset = region.reset();
        return new BoardLayout.Socket(
                region.name(),
                region.slots(),
                new BoardLayout.Core(
                        region.registers().map(BoardFile.Window::address).orElse(0L),
                        region.registers().map(BoardFile.Window::bytes).orElse(0),
                        region.hasIdentity(),
                        devices.lineOf(region.interrupt()),
                        reset.isPresent()
                                ? devices.addressOf(
                                        reset.get().control(), reset.get().level())
                                : 0,
                        reset.map(BoardFile.Reset::level).orElse(0),
                        region.forgets()),
                bridges,
                region.dma()
                        .map(dma -> dma(dma, DmaMemory.packetBytes(dma), packets, devices))
                        .orElse(Dma.NONE),
                region.memoryBytes());
    }

    @Override
    protected BoardRegion outside(BoardRegion region) {
        BoardRegion wrapped = withDeviceFiles.get(region);
        return wrapped == null ? region : wrapped;
    }

    @Override
    protected Optional<BufferPool.Memory> openBufferMemory(long busPointer) {
        if (file.boardBuffers().isEmpty()) {
            return Optional.empty();
        }
        try {
            return Optional.of(devices.mapBoardBuffers(busPointer, UdmaBuf.forBoardBuffers(devices.kernel, file)));
        } catch (BoardException e) {
            if (!warnedOfBuffers) {
                String cause = e.errno() == Linux.EAGAIN
                        ? "buffers from before the board was opened are still in use"
                        : e.getMessage();
                System.getLogger("org.juggle").log(Level.WARNING, "board buffers are plain ones for now: " + cause);
            }
            warnedOfBuffers = true;
            return Optional.empty();
        }
    }

    @Override
    public String bitstreamFolder() {
        return file.bitstreamFolder();
    }

    @Override
    public Optional<Power> power() {
        OptionalDouble mean = meter.map(EnergyMeter::meanWatts).orElse(OptionalDouble.empty());
        return file.power()
                .or(() -> mean.stream()
                        .mapToObj(watts -> new Power(watts, watts, watts))
                        .findFirst());
    }

    @Override
    public OptionalDouble measuredJoules() {
        return meter.map(EnergyMeter::joules).orElse(OptionalDouble.empty());
    }

    /** Counts the fabric's cycles for a tenth of a second. Absent if the board file names no counter. */
    public OptionalDouble measureHertz() {
        if (file.cycleCounter().isEmpty()) {
            return OptionalDouble.empty();
        }
        long counter = file.cycleCounter().get().address();
        Count first = count(counter);
        Count last = first;
        while (last.nanos - first.nanos < CLOCK_SAMPLE_NANOS) {
            last = count(counter);
        }
        return OptionalDouble.of(Integer.toUnsignedLong(last.cycles - first.cycles) * 1e9 / (last.nanos - first.nanos));
    }

    private record Count(int cycles, long nanos, long uncertainNanos) {}

    /** The quickest of a few reads, as the thread may lose the processor in one. */
    private Count count(long counter) {
        Count best = new Count(0, 0, Long.MAX_VALUE);
        for (int attempt = 0; attempt < 8; attempt++) {
            long before = nanoTime();
            int cycles = Drivers.check(bus.call(pointer -> Drivers.peek(pointer, counter)));
            long taken = nanoTime() - before;
            best = taken < best.uncertainNanos ? new Count(cycles, before + taken / 2, taken) : best;
        }
        return best;
    }

    @Override
    public void close() {
        meter.ifPresent(EnergyMeter::close);
        withDeviceFiles.values().forEach(DeviceFileRegion::close);
        super.close();
        watch.ifPresent(FabricWatch::close);
    }
}
