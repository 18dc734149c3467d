package org.juggle.board.linux;

import static java.util.Objects.requireNonNull;

import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.juggle.board.driver.BoardException;
import org.juggle.board.driver.BoardLayout;
import org.juggle.board.driver.BufferPool;
import org.juggle.board.driver.Bus;
import org.juggle.board.driver.Drivers;
import org.juggle.board.file.BoardFile;
import org.juggle.board.file.Control;
import org.juggle.board.file.Interrupt;
import org.juggle.board.file.Setting;

/** Opens, locks and maps what a board file names. It touches no register before {@link #startControllers}. */
final class LinuxBus {
    private static final Logger LOG = System.getLogger("org.juggle");

    final Bus bus;

    final Kernel kernel;
    private final Map<Path, KernelFile> files = new LinkedHashMap<>();
    private final Map<Interrupt, Integer> lines = new HashMap<>();
    private final List<KernelFile> furtherOpens = new ArrayList<>();
    private @Nullable GpioChip gpio;

    LinuxBus(Kernel kernel, int hertz) throws BoardException {
        long pointer = Linux.createBus(kernel.calls(), hertz);
        if (pointer == 0) {
            throw new BoardException("out of memory for the board");
        }
        this.kernel = kernel;
        this.bus = new Bus(pointer);
    }

    /** The devices themselves are locked, so two board files for one chip exclude each other too. */
    int claim(Path file, int mode) throws BoardException {
        KernelFile open = files.get(file);
        if (open == null) {
            open = kernel.open(file, mode);
            files.put(file, open);
            open.lock();
        }
        return open.descriptor();
    }

    void attach(BoardFile board) throws BoardException {
        UioDevices devices = new UioDevices(kernel);
        Set<UioDevices.Mapping> mappings = new LinkedHashSet<>();
        for (BoardFile.Window window : board.uioWindows()) {
            mappings.add(devices.holding(window));
        }
        for (UioDevices.Mapping map : mappings) {
            int file = claim(map.device(), Linux.READ | Linux.WRITE);
            Kernel.check(
                    bus.call(pointer -> Linux.addWindow(pointer, file, map.index(), map.address(), (int) map.size())),
                    "map",
                    map.device());
        }
        for (BoardFile.RegisterFile registers : board.registerFiles()) {
            attach(registers);
        }
        for (BoardFile.Streams streams : board.streams()) {
            StreamDevice.examine(kernel, streams.send(), Linux.WRITE);
            StreamDevice.examine(kernel, streams.receive(), Linux.READ);
        }
        for (Interrupt interrupt : board.interrupts()) {
            lines.put(interrupt, addLine(interrupt, devices.named(interrupt.line())));
        }
        for (Control control : board.controls()) {
            if (gpio == null && control instanceof Control.Emio emio) {
                gpio = GpioChip.find(kernel, emio.origin());
            }
        }
    }

    private void attach(BoardFile.RegisterFile registers) throws BoardException {
        Path path = registers.device().path();
        long address = registers.window().address();
        int bytes = registers.window().bytes();
        kernel.require(registers.device(), Linux.READ | Linux.WRITE);
        // A card's BAR in sysfs is a regular file, and touching a mapping beyond its end would kill the process.
        if (Files.isRegularFile(path) && path.toFile().length() < bytes) {
            throw new BoardException(registers
                    .device()
                    .origin()
                    .error(path + " has only " + path.toFile().length() + " bytes, and not " + bytes));
        }
        int file = claim(path, Linux.READ | Linux.WRITE);
        if (registers.isMapped()) {
            Kernel.check(bus.call(pointer -> Linux.addWindow(pointer, file, 0, address, bytes)), "map", path);
        } else {
            Kernel.check(bus.call(pointer -> Linux.addSeekable(pointer, file, address, bytes)), "seek in", path);
        }
    }

    private int addLine(Interrupt interrupt, Path device) throws BoardException {
        int locked = claim(device, Linux.READ | Linux.WRITE);
        int line;
        if (interrupt instanceof Interrupt.Controlled input) {
            KernelFile own = kernel.open(device, Linux.READ | Linux.WRITE);
            furtherOpens.add(own);
            long controller = input.controller().registers().address();
            line = bus.call(pointer -> Linux.addLine(pointer, own.descriptor(), controller, input.input()));
        } else {
            line = bus.call(pointer -> Linux.addLine(pointer, locked, 0, 0));
        }
        if (line == Linux.EIO) {
            Setting name = interrupt.line().origin();
            throw new BoardException(name.error(
                    "the UIO device " + name.value() + " has no interrupt; give its node one, or remove this line"));
        }
        return Kernel.check(line, "mask the interrupt of", device);
    }

    void startControllers(BoardFile board) {
        for (Interrupt.Controller controller : board.controllers()) {
            bus.run(pointer -> Drivers.check(
                    Linux.startController(pointer, controller.registers().address())));
        }
    }

    /** The address at which the drivers find it. A GPIO line becomes an output, at this level. */
    long addressOf(Control control, int level) throws BoardException {
        if (control instanceof Control.Emio emio) {
            GpioChip chip = requireNonNull(gpio);
            try (KernelFile file = kernel.open(chip.device(), Linux.READ | Linux.WRITE)) {
                long address = bus.call(pointer ->
                        Linux.addGpioLine(pointer, file.descriptor(), chip.firstEmio() + emio.line(), level));
                return checked(address, emio.origin());
            }
        }
        if (control instanceof Control.GpioBit bit) {
            long address =
                    bus.call(pointer -> Linux.addGpioBit(pointer, bit.window().address(), bit.bit(), level));
            return checked(address, bit.window().origin());
        }
        return ((Control.Registers) control).window().address();
    }

    private static long checked(long address, Setting line) throws BoardException {
        if (address >= 0) {
            return address;
        }
        String cause = address == Linux.EBUSY
                ? "another program has it; PYNQ keeps the lines that a notebook has used in /sys/class/gpio, until "
                        + "their numbers are written to unexport there"
                : Linux.describe((int) address).toLowerCase(Locale.ROOT);
        throw new BoardException(line.error("cannot take this GPIO line: " + cause));
    }

    void attach(UdmaBuf memory) throws BoardException {
        int file = claim(memory.device(), Linux.READ | Linux.WRITE);
        int forCpu = claim(memory.attributes().resolve("sync_for_cpu"), Linux.WRITE);
        int forDevice = claim(memory.attributes().resolve("sync_for_device"), Linux.WRITE);
        Kernel.check(
                bus.call(pointer ->
                        Linux.setMemory(pointer, file, memory.address(), (int) memory.size(), forCpu, forDevice)),
                "map",
                memory.device());
    }

    /**
     * The mapping and the lock on the device outlast the board, for as long as a consumer holds a buffer. So no later
     * board gives that memory to another.
     */
    BufferPool.Memory mapBoardBuffers(long pointer, UdmaBuf memory) throws BoardException {
        int forCpu = claim(memory.attributes().resolve("sync_for_cpu"), Linux.WRITE);
        int forDevice = claim(memory.attributes().resolve("sync_for_device"), Linux.WRITE);
        BufferPool.Memory mapped = lockAndMap(memory);
        Linux.setBoardBuffers(pointer, memory.address(), forCpu, forDevice);
        return mapped;
    }

    /** Freeing it erases it, and so does the end of the process. */
    private BufferPool.Memory lockAndMap(UdmaBuf memory) throws BoardException {
        int size = (int) memory.size();
        long[] address = {0};
        KernelFile file = kernel.open(memory.device(), Linux.READ | Linux.WRITE);
        try {
            file.lock();
            Kernel.check(Linux.mapBuffers(kernel.calls(), file.descriptor(), size, address), "map", memory.device());
        } catch (BoardException e) {
            close(file);
            throw e;
        }
        return new BufferPool.Memory(address[0], memory.address(), size, () -> {
            Linux.unmapBuffers(file.calls(), address[0], size);
            close(file);
        });
    }

    /** Of what a process that was killed has left there. */
    void eraseBoardBuffers(BoardFile board) {
        try {
            lockAndMap(UdmaBuf.forBoardBuffers(kernel, board)).free().run();
        } catch (BoardException e) {
            // They are in use, or out of reach. Whoever first asks for one is told why.
            LOG.log(Level.DEBUG, e.getMessage());
        }
    }

    int lineOf(Optional<Interrupt> interrupt) {
        return interrupt.map(lines::get).orElse(BoardLayout.NO_LINE);
    }

    /** Frees the bus, which {@link Bus#close} has given up, and gives up the board. */
    void free(long pointer) {
        Linux.destroyBus(pointer);
        furtherOpens.forEach(LinuxBus::close);
        files.values().forEach(LinuxBus::close);
    }

    private static void close(KernelFile file) {
        try {
            file.close();
        } catch (BoardException e) {
            LOG.log(Level.WARNING, e.getMessage());
        }
    }
}
