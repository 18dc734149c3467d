package org.juggle.board.linux;

import static org.assertj.core.api.Assertions.assertThat;
import static org.juggle.board.virtual.EchoBoard.DEADLINE;

import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.ObjIntConsumer;
import org.juggle.bitstreams.Bitstream;
import org.juggle.bitstreams.StaticDesign;
import org.juggle.board.BoardRegion;
import org.juggle.board.Fault;
import org.juggle.board.driver.Bus;
import org.juggle.board.driver.Drivers;
import org.juggle.board.virtual.EchoBoard;
import org.juggle.board.virtual.Simulator;
import org.juggle.board.virtual.VirtualBoard;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A stand-in kernel, with the simulated static design behind its device files, and a board file for it. */
abstract class StandInBoard {
    static final StaticDesign DESIGN = new StaticDesign("5a".repeat(32));
    static final long FIRST_BUFFER = 1 << 24;
    static final long ICAP_OUTCOME = 0x4000_0120L;
    static final int UNUSED_LINE = 12;
    static final String FILE = """
            [board]
            name = stand-in
            part = 0x%08X
            static-design = %s
            expect = 0x4000_FFF8 0x4943_4150
            buffer = juggle-dma
            [port]
            type = juggle-icap
            registers = 0x4000_0000
            dma = 0x4001_0000
            dma-interrupt = juggle-port
            dma-length-bits = 16
            [region r0]
            footprint = r0.bit
            registers = 0x4002_0000
            id-registers = yes
            interrupt = juggle-core
            bridge = socket-bridge 0x4003_0000
            dma = 0x4004_0000
            dma-interrupt = juggle-stream
            """;

    @TempDir
    Path root;

    final List<Integer> portTransfers = new ArrayList<>();
    final List<LinuxBoard> opened = new ArrayList<>();
    Bus fabric;
    long chip;
    ByteBuffer memory;
    StandInKernel kernel;
    Bitstream echo;
    String text;
    int latencyOffset;

    long stuckRegister;
    int stuckValue;
    volatile boolean isUnplugged;
    /** Hears of each write to a register, with its address. */
    ObjIntConsumer<Long> onWrite = (address, value) -> {};

    final class SimulatedChip implements StandInKernel.Chip {
        /** As rtl/static/zynq does, it turns a bus error into a read of zero. */
        @Override
        public int read(long address) {
            int value = (int) Math.max(0, Drivers.peek(chip, address));
            return isUnplugged ? -1 : address == stuckRegister ? stuckValue : value;
        }

        @Override
        public void write(long address, int value) {
            onWrite.accept(address, value);
            if (address == 0x4001_0028L) {
                portTransfers.add(value);
            }
            StandInKernel.poke(chip, address, address == ICAP_OUTCOME ? value + (latencyOffset << 8) : value);
        }

        @Override
        public long nanos() {
            return 10 * Drivers.cycles(chip);
        }

        @Override
        public void sleep(long nanos) {
            StandInKernel.awaitLine(chip, UNUSED_LINE, nanos / 10);
        }
    }

    @BeforeEach
    void boot() throws Exception {
        fabric = EchoBoard.powerUp(VirtualBoard.layout("virtual"));
        chip = fabric.call(pointer -> pointer);
        kernel = new StandInKernel(root, new SimulatedChip());
        StandInDevices.pynqsOwn(kernel, 3, 0x4000_0000L);
        StandInDevices.registers(kernel, 7, 0x4000_0000L, 1 << 21);
        StandInDevices.interrupt(kernel, 0, "juggle-core", nanos -> StandInKernel.awaitLine(chip, 7, nanos / 10));
        StandInDevices.interrupt(kernel, 1, "juggle-port", nanos -> StandInKernel.awaitLine(chip, 6, nanos / 10));
        StandInDevices.interrupt(kernel, 2, "juggle-stream", nanos -> StandInKernel.awaitLine(chip, 0, nanos / 10));
        // Smaller than the bitstream, which then goes in pieces.
        memory = StandInKernel.allocate(chip, 256 << 10);
        StandInDevices.buffer(kernel, "juggle-dma", FIRST_BUFFER, memory);
        Files.write(root.resolve("r0.bit"), EchoBoard.file("r0"));
        echo = Bitstream.parse(EchoBoard.echo("r0").stampedWith(DESIGN));
        text = FILE.formatted(echo.idcode(), DESIGN.digest());
    }

    @AfterEach
    void halt() {
        opened.forEach(LinuxBoard::close);
        fabric.close(Simulator::destroy);
        kernel.close();
    }

    LinuxBoard open() throws Exception {
        opened.add(LinuxBoard.open(Files.writeString(root.resolve("it.board"), text), kernel.kernel));
        return opened.get(opened.size() - 1);
    }

    BoardRegion start() throws Exception {
        BoardRegion region = open().regions().get(0);
        region.load(echo);
        region.connect();
        return region;
    }

    void without(String keys) {
        text = text.replaceAll("(?m)^(" + keys + ") = .*\n", "");
    }

    static void assertEchoes(BoardRegion region, int size) {
        byte[] sent = new byte[size];
        new Random(size).nextBytes(sent);
        byte[] received = new byte[size];
        region.exchange(ByteBuffer.wrap(sent), ByteBuffer.wrap(received), true, DEADLINE);
        assertThat(received).isEqualTo(sent);
    }

    void arm(Fault fault) {
        Simulator.arm(chip, fault.code(), Simulator.ANY_SOCKET, 0);
    }
}
