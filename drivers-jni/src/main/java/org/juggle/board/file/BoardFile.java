package org.juggle.board.file;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.juggle.bitstreams.Floorplan;
import org.juggle.bitstreams.WordOrder;
import org.juggle.board.Board;

/**
 * A board as its file describes it. What can only be checked on the board keeps its {@link Setting}, so that the
 * failure names the line.
 *
 * @param buffer the u-dma-buf's name, if there is any DMA
 * @param boardBuffers the name of a second one, for consumers' buffers
 * @param cycleCounter a register that counts the fabric's cycles
 * @param port absent if there are only fixed cores
 * @param regions the reconfigurable ones, and then the fixed cores
 */
public record BoardFile(
        String name,
        String bitstreamFolder,
        int idcode,
        Setting staticDesign,
        int hertz,
        Optional<Setting> buffer,
        Optional<Setting> boardBuffers,
        Optional<Expectation> expectation,
        Optional<Window> cycleCounter,
        Optional<Board.Power> power,
        List<Setting> powerSensors,
        Optional<Port> port,
        List<RegisterFile> registerFiles,
        List<Region> regions) {
    private static final int MAX_BYTES = 64 << 10;

    /** A block's registers. */
    public record Window(long address, int bytes, Setting origin) {
        static Window at(Setting address, int bytes) throws BoardFileException {
            return new Window(address.address(), bytes, address);
        }
    }

    /** A register whose value shows that the right static design is running. */
    public record Expectation(Window register, int value) {}

    /** One direction of a DMA. */
    public record Channel(Window registers, Optional<Interrupt> interrupt) {}

    /** The two directions may be of one DMA or of two, and one may be missing. */
    public record Dma(Optional<Channel> send, Optional<Channel> receive, int lengthBits, int addressBits) {
        public List<Channel> channels() {
            return Stream.concat(send.stream(), receive.stream()).toList();
        }

        public Setting origin() {
            return channels().get(0).registers.origin;
        }
    }

    public record Device(Path path, Setting origin) {}

    /** A device file that holds the registers of some addresses. If it is not mapped, it is seekable. */
    public record RegisterFile(Device device, boolean isMapped, Window window) {
        public boolean holds(Window block) {
            return block.address >= window.address && block.address + block.bytes <= window.address + window.bytes;
        }
    }

    /** The devices that stand in for a DMA. */
    public record Streams(StreamDriver driver, Device send, Device receive, int wordBytes) {}

    public record Bridge(BridgeKind kind, Control control) {}

    /** What holds a core in reset at this level. */
    public record Reset(Control control, int level) {}

    /** The configuration port. Its kind decides which of the rest matter. */
    public record Port(
            PortKind kind,
            Optional<Window> registers,
            Optional<Dma> dma,
            boolean lite,
            Setting device,
            WordOrder order) {}

    /** A reconfigurable region has a footprint and bridges. A fixed core has services instead. */
    public record Region(
            String name,
            List<Integer> slots,
            Optional<Setting> footprint,
            List<String> services,
            Optional<Window> registers,
            boolean hasIdentity,
            Optional<Interrupt> interrupt,
            List<Bridge> bridges,
            Optional<Reset> reset,
            boolean forgets,
            Optional<Dma> dma,
            Optional<Streams> streams,
            int memoryBytes) {}

    /** Reads this one file; {@link #floorplan} reads those that it names. */
    public static BoardFile read(Path file) throws BoardFileException {
        try (InputStream stream = Files.newInputStream(file)) {
            return parse(file, stream.readNBytes(MAX_BYTES + 1));
        } catch (IOException e) {
            throw new BoardFileException("cannot read the board file " + file + ": " + BoardFileException.reason(e));
        }
    }

    /** Takes the bytes of {@code file}. */
    public static BoardFile parse(Path file, byte[] bytes) throws BoardFileException {
        if (bytes.length > MAX_BYTES) {
            throw new BoardFileException(file + " is no board file: it is larger than " + MAX_BYTES + " bytes");
        }
        return new BoardFileReader(file, Section.parse(file, bytes)).read();
    }

    /** Learns the regions' frames and the static design's digest. */
    public Floorplan floorplan() throws BoardFileException {
        return FloorplanReader.read(this);
    }

    /** Whether a DMA or a core reaches memory. */
    public boolean usesMemory() {
        return !dmas().isEmpty() || regions.stream().anyMatch(region -> region.memoryBytes != 0);
    }

    /** Every DMA, the port's first. */
    public List<Dma> dmas() {
        return Stream.concat(port.flatMap(Port::dma).stream(), regions.stream().flatMap(region -> region.dma.stream()))
                .toList();
    }

    /** What switches each bridge and reset. */
    public List<Control> controls() {
        return regions.stream()
                .flatMap(region -> Stream.concat(
                        region.bridges.stream().map(Bridge::control),
                        region.reset.stream().map(Reset::control)))
                .toList();
    }

    /** Every block of registers. */
    public List<Window> windows() {
        List<Window> windows = new ArrayList<>();
        expectation.ifPresent(expected -> windows.add(expected.register));
        cycleCounter.ifPresent(windows::add);
        port.flatMap(Port::registers).ifPresent(windows::add);
        dmas().forEach(dma ->
                dma.channels().stream().map(Channel::registers).distinct().forEach(windows::add));
        controllers().forEach(controller -> windows.add(controller.registers()));
        regions.forEach(region -> region.registers.ifPresent(windows::add));
        for (Control control : controls()) {
            if (control instanceof Control.Registers own) {
                windows.add(own.window());
            } else if (control instanceof Control.GpioBit bit) {
                windows.add(bit.window());
            }
        }
        return windows;
    }

    /** The blocks that no register file holds, which a UIO device must map. */
    public List<Window> uioWindows() {
        return windows().stream()
                .filter(window -> registerFiles.stream().noneMatch(file -> file.holds(window)))
                .toList();
    }

    public List<Streams> streams() {
        return regions.stream().flatMap(region -> region.streams.stream()).toList();
    }

    public boolean usesDeviceFiles() {
        return !registerFiles.isEmpty() || !streams().isEmpty();
    }

    /** Every interrupt that is waited for. */
    public List<Interrupt> interrupts() {
        return Stream.concat(
                        dmas().stream()
                                .flatMap(dma -> dma.channels().stream()
                                        .flatMap(one -> one.interrupt.stream())
                                        .distinct()),
                        regions.stream().flatMap(region -> region.interrupt.stream()))
                .toList();
    }

    /** Those that an interrupt goes through. */
    public List<Interrupt.Controller> controllers() {
        return interrupts().stream()
                .flatMap(interrupt -> interrupt instanceof Interrupt.Controlled input
                        ? Stream.of(input.controller())
                        : Stream.empty())
                .distinct()
                .toList();
    }

    /** Each of the processors' interrupt lines that is used. */
    public List<Interrupt.Direct> interruptLines() {
        return Stream.concat(
                        interrupts().stream()
                                .filter(Interrupt.Direct.class::isInstance)
                                .map(Interrupt::line),
                        controllers().stream().map(Interrupt.Controller::output))
                .toList();
    }
}
