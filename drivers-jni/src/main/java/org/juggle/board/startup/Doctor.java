package org.juggle.board.startup;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.juggle.bitstreams.Parts;
import org.juggle.bitstreams.virtual.VirtualBoards;
import org.juggle.board.Board;
import org.juggle.board.BoardRegion;
import org.juggle.board.driver.BoardException;
import org.juggle.board.driver.NativeLibraries;
import org.juggle.board.file.BoardFile;
import org.juggle.board.file.BoardFileException;
import org.juggle.board.file.BridgeKind;
import org.juggle.board.file.Control;
import org.juggle.board.file.Interrupt;
import org.juggle.board.file.StreamDriver;
import org.juggle.board.linux.DmaMemory;
import org.juggle.board.linux.FabricWatch;
import org.juggle.board.linux.GpioChip;
import org.juggle.board.linux.Kernel;
import org.juggle.board.linux.KernelFile;
import org.juggle.board.linux.KernelPort;
import org.juggle.board.linux.Linux;
import org.juggle.board.linux.LinuxBoard;
import org.juggle.board.linux.PowerSensor;
import org.juggle.board.linux.StreamDevice;
import org.juggle.board.linux.UdmaBuf;
import org.juggle.board.linux.UioDevices;
import org.juggle.board.startup.Finding.Verdict;
import org.juggle.board.virtual.VirtualBoard;
import org.juggle.comodule.HardwareFault;

/** Examines what a board needs. Only {@link #measureClock} touches a register. */
public final class Doctor {
    private interface Check {
        /** Returns what was found. */
        String run() throws BoardException, BoardFileException;
    }

    private static final double CLOCK_TOLERANCE = 0.02;

    private final List<Finding> findings = new ArrayList<>();

    /** Examines a board file and the files that it names. */
    public static List<Finding> ofFiles(Path boardFile) {
        Doctor doctor = new Doctor();
        doctor.examine(boardFile, null);
        return doctor.findings;
    }

    /** Also examines the library and the devices. It takes a virtual board's name too. */
    public static List<Finding> ofBoard(String board, boolean measuresClock) {
        NativeLibraries libraries = NativeLibraries.fromSystemProperty();
        Doctor doctor = new Doctor();
        boolean hasLibrary = doctor.examineLibrary(libraries);
        if (!VirtualBoards.has(board)) {
            Path root = Path.of(System.getProperty(Board.ROOT_PROPERTY, "/"));
            Kernel kernel = hasLibrary ? new Kernel(root, Linux.runningKernel()) : null;
            doctor.examine(Path.of(board), kernel);
            if (kernel != null && measuresClock) {
                doctor.measureClock(Path.of(board), kernel);
            }
        } else if (hasLibrary) {
            doctor.examineVirtual(board, libraries);
        }
        return doctor.findings;
    }

    public List<Finding> findings() {
        return findings;
    }

    private boolean check(String subject, Check check) {
        try {
            findings.add(new Finding(Verdict.OK, subject, check.run()));
            return true;
        } catch (BoardFileException e) {
            Verdict verdict = e.isAboutMissingFile() ? Verdict.MISSING : Verdict.FAIL;
            findings.add(new Finding(verdict, subject, String.valueOf(e.getMessage())));
            return false;
        } catch (BoardException | HardwareFault e) {
            findings.add(new Finding(Verdict.FAIL, subject, String.valueOf(e.getMessage())));
            return false;
        }
    }

    private boolean examineLibrary(NativeLibraries libraries) {
        return check("native library", () -> {
            libraries.load(NativeLibraries.DRIVERS);
            return "loads, for " + NativeLibraries.processor();
        });
    }

    private void examineVirtual(String name, NativeLibraries libraries) {
        check("board", () -> {
            try (VirtualBoard board = VirtualBoard.open(name, libraries)) {
                return name + " powers up, simulated, with "
                        + board.regions().stream().map(BoardRegion::name).collect(joining(", "));
            }
        });
    }

    /** Without a kernel, only the files are examined. */
    public void examine(Path path, @Nullable Kernel kernel) {
        BoardFile board;
        try {
            board = BoardFile.read(path);
        } catch (BoardFileException e) {
            findings.add(new Finding(Verdict.FAIL, "board file", String.valueOf(e.getMessage())));
            return;
        }
        findings.add(new Finding(
                Verdict.OK,
                "board file",
                board.name() + (board.idcode() == 0 ? "" : ", " + Parts.describe(board.idcode()))));
        if (board.port().isPresent()) {
            check(
                    "floorplan",
                    () -> board.floorplan().areas().stream()
                            .map(area -> area.name() + " has " + area.frames().size() + " frames")
                            .collect(joining(", ")));
        }
        if (kernel != null) {
            examineDevices(board, kernel);
        }
        noteWeakerPromises(board);
    }

    private void examineDevices(BoardFile board, Kernel kernel) {
        Set<Path> locks = new TreeSet<>();
        board.port()
                .flatMap(port -> KernelPort.of(kernel, port))
                .ifPresent(port -> check("port", () -> {
                    port.examine();
                    locks.add(port.lockFile());
                    return board.port().orElseThrow().kind().label() + " may be used";
                }));
        for (BoardFile.Window window : board.uioWindows()) {
            check(
                    String.format("%s 0x%08X", window.origin().key(), window.address()),
                    () -> usable(kernel, new UioDevices(kernel).holding(window).device(), locks));
        }
        examineDeviceFiles(board, kernel, locks);
        for (Interrupt.Direct line : board.interruptLines()) {
            check(
                    "interrupt " + line.devices().get(0),
                    () -> usable(kernel, new UioDevices(kernel).named(line), locks));
        }
        board.controls().stream()
                .filter(Control.Emio.class::isInstance)
                .map(Control.Emio.class::cast)
                .findFirst()
                .ifPresent(emio -> check(
                        "GPIO",
                        () -> GpioChip.find(kernel, emio.origin()).device().toString()));
        check(
                "fabric",
                () -> FabricWatch.requireOurs(kernel)
                        ? "nothing has been loaded since load-design.sh ran"
                        : "load-design.sh has not run since boot, so the right design must be loaded by other means");
        check("power", () -> {
            Optional<PowerSensor> sensor = PowerSensor.find(kernel, board);
            return sensor.isEmpty()
                    ? "no sensor is used, so energy is not measured"
                    : String.format(
                            Locale.ROOT,
                            "%s reads %.2f W, so energy is measured",
                            sensor.get().names(),
                            sensor.get().watts());
        });
        if (!board.dmas().isEmpty()) {
            check("DMA memory", () -> {
                DmaMemory memory = DmaMemory.find(kernel, board).orElseThrow();
                return describe(memory.used())
                        + (memory.packets() > 1
                                ? ""
                                : "; with room for two more packets a region, copying would overlap the fabric's work");
            });
        }
        if (board.boardBuffers().isPresent()) {
            check("board buffers", () -> describe(UdmaBuf.forBoardBuffers(kernel, board)));
        }
        if (!locks.isEmpty()) {
            check("owner", () -> {
                for (Path lock : locks) {
                    try (KernelFile file = kernel.open(lock, Linux.READ)) {
                        file.lock();
                    }
                }
                return "no other process has the board";
            });
        }
    }

    private void examineDeviceFiles(BoardFile board, Kernel kernel, Set<Path> locks) {
        for (BoardFile.RegisterFile file : board.registerFiles()) {
            check("register file", () -> {
                kernel.require(file.device(), Linux.READ | Linux.WRITE);
                locks.add(file.device().path());
                return file.device().path().toString();
            });
        }
        for (BoardFile.Streams streams : board.streams()) {
            check("streams", () -> {
                StreamDevice.examine(kernel, streams.send(), Linux.WRITE);
                StreamDevice.examine(kernel, streams.receive(), Linux.READ);
                return streams.send().path() + " and " + streams.receive().path();
            });
        }
        if (board.streams().stream().anyMatch(streams -> streams.driver() == StreamDriver.XDMA)) {
            StreamDevice.timeoutOfXdma(kernel)
                    .ifPresent(setting -> note(
                            "xdma",
                            "its " + setting + " ends a longer transfer whatever its deadline; "
                                    + "install.sh turns that off"));
        }
    }

    /** Opens the board, which isolates its regions. */
    public void measureClock(Path path, Kernel kernel) {
        if (findings.stream().anyMatch(Finding::failed)) {
            return;
        }
        try (LinuxBoard board = LinuxBoard.open(path, kernel)) {
            findings.add(judgeClock(board.measureHertz(), BoardFile.read(path).hertz()));
        } catch (BoardException | BoardFileException | HardwareFault e) {
            findings.add(new Finding(Verdict.FAIL, "board", String.valueOf(e.getMessage())));
        }
    }

    private static Finding judgeClock(OptionalDouble measured, int expected) {
        if (measured.orElse(0) == 0) {
            String why =
                    measured.isEmpty() ? "the board file names no cycle-counter" : "the cycle-counter stands still";
            return new Finding(Verdict.NOTE, "clock", "it is not measured, as " + why);
        }
        String found = String.format(Locale.ROOT, "%.1f MHz (measured)", measured.getAsDouble() / 1e6);
        return Math.abs(measured.getAsDouble() / expected - 1) <= CLOCK_TOLERANCE
                ? new Finding(Verdict.OK, "clock", found)
                : new Finding(
                        Verdict.FAIL,
                        "clock",
                        found + ", and the board file says " + expected / 1e6 + "; run 'sudo boards/linux/set-clock.sh "
                                + expected + "'");
    }

    private static String usable(Kernel kernel, Path device, Set<Path> locks) throws BoardException {
        kernel.require(device, Linux.READ | Linux.WRITE, "udev or devtmpfs must make it; in a container, pass it in");
        locks.add(device);
        return device.toString();
    }

    private void noteWeakerPromises(BoardFile board) {
        if (board.port().isPresent() && board.staticDesign().value().equals("unchecked")) {
            note("static design", "it is unchecked, so a partial that was built against another would be loaded");
        }
        if (board.expectation().isEmpty()
                && board.registerFiles().stream().anyMatch(BoardFile.RegisterFile::isMapped)) {
            note("register file", "without expect, the all ones that a card reads once it has gone pass for results");
        }
        for (BoardFile.Region region : board.regions()) {
            if (region.streams().isPresent()) {
                note(region.name(), "device files have no packets, so every stream needs an answer of known length");
            }
            if (region.bridges().stream().noneMatch(bridge -> bridge.kind() == BridgeKind.SOCKET_BRIDGE)) {
                String cause = region.bridges().isEmpty()
                        ? "a fixed core has no bridge with a timeout"
                        : "Xilinx's bridges have no timeout";
                note(region.name(), cause + ", so a core that stops answering hangs the CPU");
                if (region.reset().isEmpty() && !region.forgets()) {
                    note(
                            region.name(),
                            region.services().isEmpty()
                                    ? "without a reset, it is rewritten between two sessions"
                                    : "without a reset, it serves only its first session");
                }
            }
            if (!region.hasIdentity()) {
                note(region.name(), "without id registers, only a driver's self-test can tell that its core is there");
            }
        }
    }

    private void note(String subject, String text) {
        findings.add(new Finding(Verdict.NOTE, subject, text));
    }

    private static String describe(UdmaBuf memory) {
        return String.format("%d bytes of %s at 0x%X", memory.size(), memory.device(), memory.address());
    }
}
