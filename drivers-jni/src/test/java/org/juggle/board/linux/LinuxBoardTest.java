package org.juggle.board.linux;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.juggle.board.virtual.EchoBoard.DEADLINE;

import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.List;
import org.juggle.bitstreams.Bitstream;
import org.juggle.bitstreams.StaticDesign;
import org.juggle.board.BoardRegion;
import org.juggle.board.Fault;
import org.juggle.board.driver.BoardException;
import org.juggle.board.driver.Drivers;
import org.juggle.board.startup.Doctor;
import org.juggle.board.startup.Finding;
import org.juggle.board.virtual.EchoBoard;
import org.juggle.comodule.Access;
import org.juggle.comodule.Declined;
import org.juggle.comodule.HardwareFault;
import org.juggle.comodule.SharedBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LinuxBoardTest extends StandInBoard {
    @Test
    void loadsACoreAndUsesItsRegistersStreamsAndInterrupt() throws Exception {
        BoardRegion region = start();
        assertThat(portTransfers).allMatch(bytes -> bytes < 1 << 16);
        assertThat(portTransfers.stream().mapToInt(bytes -> bytes).sum()).isEqualTo(echo.payloadBytes());
        assertThat(region.identify()).contains(new BoardRegion.Identity(0x4543484F, 7));
        assertThat(region.packetLimit()).isEqualTo(15 << 10);
        for (int size : new int[] {1, 63, 64, 1000, region.packetLimit(), 8}) {
            assertEchoes(region, size);
        }
        assertThatThrownBy(() -> region.awaitInterrupt(1000)).hasMessageContaining("deadline");
        region.write(EchoBoard.TIMER, 5000);
        region.awaitInterrupt(DEADLINE);
        // The line is a level, and is still high.
        region.awaitInterrupt(0);

        region.isolate();
        int regionBytes = 2 * region.packetLimit();
        assertThat(memory.slice(memory.capacity() - regionBytes, regionBytes))
                .as("the region's buffers, behind the cache")
                .isEqualTo(ByteBuffer.allocate(regionBytes));
    }

    @Test
    void aCoreReachesItsBuffersThroughTheCacheAndNothingElse() throws Exception {
        text += "memory-bytes = 0x4000\n";
        BoardRegion region = open().regions().get(0);
        try (InputStream poke = getClass().getResourceAsStream("/poke_r0.bit")) {
            region.load(Bitstream.parse(Bitstream.parse(poke.readAllBytes()).stampedWith(DESIGN)));
        }
        region.connect();
        byte[] data = {9, 9, 9, 9, 9, 9};
        List<SharedBuffer> buffers = List.of(new SharedBuffer(ByteBuffer.wrap(data), Access.IN_OUT));

        // poke_core.v writes one beat of four bytes.
        region.write(0x00, (int) region.share(buffers)[0]);
        region.write(0x04, 0xFF1200);
        region.write(0x08, 2);
        region.awaitInterrupt(DEADLINE);
        region.unshare(true);
        assertThat(data).containsExactly(1, 1, 1, 1, 9, 9);

        region.write(0x00, (int) region.share(buffers)[0] + 4);
        assertThatThrownBy(() -> {
                    region.write(0x08, 2);
                    region.await(0x08, 1, 1, 1000);
                })
                .hasMessageContaining("wrote outside");
        region.isolate();
        assertThat(memory.slice(memory.capacity() - 0x4000, 0x4000)).isEqualTo(ByteBuffer.allocate(0x4000));
    }

    @Test
    void withoutMemoryBytesACallStaysInJavaAndWithoutOurBridgeAPointerIsPhysical() throws Exception {
        List<SharedBuffer> buffers = List.of(new SharedBuffer(ByteBuffer.allocate(8), Access.IN));
        assertThatThrownBy(() -> open().regions().get(0).share(buffers))
                .isInstanceOf(Declined.class)
                .hasMessageContaining("no memory-bytes");
        opened.get(0).close();

        text = text.replace("socket-bridge", "shutdown-manager") + "memory-bytes = 0x4000\n";

        assertThat(open().regions().get(0).share(buffers)).containsExactly(FIRST_BUFFER + memory.capacity() - 0x4000);
    }

    @ParameterizedTest
    @CsvSource({"decoupler", "shutdown-manager"})
    void aDesignOfXilinxsBlocksWorksWithoutInterruptsOrIdRegisters(String bridge) throws Exception {
        without("interrupt|dma-interrupt|id-registers|expect");
        text = text.replace("socket-bridge 0x4003_0000", bridge + " 0x4003_0000\nreset = active-high 0x4003_0004");
        BoardRegion region = start();
        assertThat(region.identify()).isEmpty();
        assertEchoes(region, 5000);
        assertThatThrownBy(() -> region.awaitInterrupt(1)).hasMessageContaining("gives r0 none");

        region.write(EchoBoard.MASK, 5);
        region.isolate();
        int before = kernel.registerAccesses;
        assertThatThrownBy(() -> region.read(EchoBoard.MASK)).hasMessageContaining("isolated");
        assertThat(kernel.registerAccesses).as("touching it would hang a bus").isEqualTo(before);
        region.connect();
        assertThat(region.read(EchoBoard.MASK)).as("after the reset").isZero();
    }

    /** The bridge never reports that it has switched, or the DMA never that it has been reset. */
    @ParameterizedTest
    @CsvSource({"0x40030000, 0, bridge did not switch", "0x40040000, 4, DMA did not come out of reset"})
    void aStuckBlockSkipsNeitherTheResetNorTheWipe(long register, int value, String cause) throws Exception {
        BoardRegion region = start();
        assertEchoes(region, 1000);
        region.write(EchoBoard.MASK, 0x5EC2E7);
        stuckRegister = register;
        stuckValue = value;

        assertThatThrownBy(region::isolate).hasMessageContaining(cause);

        int regionBytes = 2 * region.packetLimit();
        assertThat(memory.slice(memory.capacity() - regionBytes, regionBytes))
                .isEqualTo(ByteBuffer.allocate(regionBytes));
        stuckRegister = 0;
        region.connect();
        assertThat(region.read(EchoBoard.MASK)).as("what the core held").isZero();
    }

    @Test
    void aCancelledWaitForAnInterruptEndsWithinATenthOfASecond() throws Exception {
        BoardRegion region = start();
        long start = Drivers.cycles(chip);
        region.cancelWaits();
        assertThatThrownBy(() -> region.awaitInterrupt(6_000_000_000L)).hasMessageContaining("cancelled");
        assertThat(Drivers.cycles(chip) - start).isLessThan(10_100_000);
    }

    @Test
    void aRegionMayHaveNoStreams() throws Exception {
        text = text.replace("dma = 0x4004_0000\ndma-interrupt = juggle-stream\n", "");
        BoardRegion region = start();
        region.write(EchoBoard.MASK, 42);
        assertThat(region.read(EchoBoard.MASK)).isEqualTo(42);
        assertThatThrownBy(region::packetLimit).hasMessageContaining("needs a DMA");
    }

    @Test
    void faultsAreFoundThoughTheBusReportsNone() throws Exception {
        BoardRegion region = start();
        arm(Fault.LOST_COMPLETION);
        assertThatThrownBy(() -> assertEchoes(region, 64)).hasMessageContaining("interrupt never came");
        arm(Fault.HUNG_CORE);
        assertThatThrownBy(() -> region.read(0)).hasMessageContaining("stopped answering");
        region.isolate();
        arm(Fault.CRC_ERROR);
        assertThatThrownBy(() -> region.load(echo)).isInstanceOf(HardwareFault.class);
        region.load(echo);
        region.connect();
        assertEchoes(region, 64);
    }

    @Test
    void thePortFindsTheLatencyOfAReadByItself() throws Exception {
        BoardRegion region = start();
        assertThat(Drivers.peek(chip, ICAP_OUTCOME) >> 8)
                .as("the latency of Xilinx's model")
                .isEqualTo(3);
        region.isolate();
        latencyOffset = 2;
        region.load(echo);
        region.connect();
        assertEchoes(region, 64);
    }

    @Test
    void aStaticDesignThatCannotReadBackGoesByTheStatusPins() throws Exception {
        stuckRegister = ICAP_OUTCOME;
        stuckValue = 0b010;
        BoardRegion region = start();
        assertEchoes(region, 64);
        region.isolate();
        stuckValue = 0b110;
        assertThatThrownBy(() -> region.load(echo)).hasMessageContaining("CRC or IDCODE error");
        stuckValue = 0b100;
        assertThatThrownBy(() -> region.load(echo)).hasMessageContaining("build it again");
    }

    @Test
    void aPartialOfAnotherStaticDesignNeverReachesThePort() throws Exception {
        BoardRegion region = open().regions().get(0);
        Bitstream foreign = Bitstream.parse(echo.stampedWith(new StaticDesign("77".repeat(32))));
        assertThatThrownBy(() -> region.load(foreign)).hasMessageContaining("another static design");
        assertThat(portTransfers).isEmpty();
    }

    @Test
    void aBoardHasOneOwnerAtATime() throws Exception {
        LinuxBoard first = open();
        int before = kernel.registerAccesses;
        assertThatThrownBy(this::open).hasMessageContaining("another process owns this board");
        assertThat(kernel.registerAccesses).isEqualTo(before);
        first.close();
        assertThat(open().regions()).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({
        "dev/uio7",
        "dev/uio1",
        "dev/juggle-dma",
        "sys/class/u-dma-buf/juggle-dma/sync_for_cpu",
    })
    void aMissingPermissionNamesTheFileAndTheUdevRule(String file) throws Exception {
        kernel.allow(file, Linux.READ);
        assertThatThrownBy(this::open).hasMessageContainingAll(file, "permission denied", "udev rule");
        Doctor doctor = new Doctor();
        doctor.examine(root.resolve("it.board"), kernel.kernel);
        assertThat(doctor.findings())
                .filteredOn(finding -> finding.verdict() == Finding.Verdict.FAIL)
                .isNotEmpty()
                .allSatisfy(finding -> assertThat(finding.text()).contains(file, "udev rule"));
        assertThat(kernel.registerAccesses).isZero();
    }

    @ParameterizedTest
    @CsvSource({
        "0x4002_0000, 0x5002_0000, line 15: no UIO device maps",
        "juggle-core, juggle-cor, line 17: no UIO device is named juggle-cor; there are juggle-core",
        "juggle-core, juggle-registers, line 17: the UIO device juggle-registers has no interrupt",
        "juggle-dma, udmabuf0, load the u-dma-buf module",
        "juggle-stream, 'juggle-stream\ndma-length-bits = 20', line 6: juggle-dma has 262144 bytes",
        "0x4943_4150, 0x1234, line 5: the register reads 0x49434150"
    })
    void whatTheBoardLacksIsNamed(String right, String wrong, String message) {
        text = text.replace(right, wrong);
        assertThatThrownBy(this::open).isInstanceOf(BoardException.class).hasMessageContaining(message);
    }

    @Test
    void aBufferBeyondTheDmasReachOrOneThatCannotSyncIsRefused() throws Exception {
        String folder = "sys/class/u-dma-buf/juggle-dma/";
        kernel.attribute(folder + "sync_for_device", null, command -> StandInKernel.EINVAL);
        assertThatThrownBy(this::open).hasMessageContaining("did not synchronise");
        kernel.attribute(folder + "phys_addr", "0x0000000870000000");
        assertThatThrownBy(this::open).hasMessageContaining("beyond this DMA's 32 address bits");
    }
}
