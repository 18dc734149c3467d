package org.juggle.board.linux;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.within;
import static org.juggle.board.virtual.EchoBoard.DEADLINE;

import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.juggle.board.BoardRegion;
import org.juggle.board.driver.Bus;
import org.juggle.board.startup.Doctor;
import org.juggle.board.startup.Finding;
import org.juggle.board.virtual.EchoBoard;
import org.juggle.board.virtual.Simulator;
import org.juggle.board.virtual.VirtualBoard;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Designs of other people's, on a stand-in for the stock image of a PYNQ or a Kria. */
class OverlayBoardTest {
    private static final String BOARD = """
            [board]
            name = overlay
            part = 0x%08X
            static-design = unchecked
            buffer = juggle-dma
            cycle-counter = 0x4122_0000
            [interrupt-controller intc]
            registers = 0x4180_0000
            interrupt = juggle-intc or fabric
            """;
    private static final String REGION = """
            [port]
            type = juggle-icap
            registers = 0x4000_0000
            dma = 0x4001_0000
            [region r0]
            footprint = r0.bit
            bridge = decoupler emio 2
            reset = active-low 0x4121_0000 bit 5
            """;
    private static final String SOCKET = """
            registers = 0x4002_0000
            interrupt = intc 1
            dma-send = 0x4041_0000
            dma-receive = 0x4040_0000
            dma-interrupt = intc 0
            """;
    private static final String FIXED = "[core echo]\nservices = one, two\n" + SOCKET;

    @TempDir
    Path root;

    private final Set<Integer> busyLines = new HashSet<>();
    private Bus fabric;
    private OverlayChip chip;
    private StandInKernel kernel;
    private LinuxBoard board;

    @BeforeEach
    void boot() throws Exception {
        fabric = EchoBoard.powerUp(VirtualBoard.layout("virtual"));
        long pointer = fabric.call(bus -> bus);
        chip = new OverlayChip(pointer);
        kernel = new StandInKernel(root, chip);
        StandInDevices.interrupt(kernel, 0, "fabric", chip::awaitController);
        StandInDevices.registers(kernel, 1, 0x4000_0000L, 1 << 25);
        StandInDevices.buffer(kernel, "juggle-dma", 1 << 24, StandInKernel.allocate(pointer, 1 << 20));
        processorsGpio("zynq_gpio", 54);
        Files.write(root.resolve("r0.bit"), EchoBoard.file("r0"));
    }

    private void processorsGpio(String label, int firstEmio) throws Exception {
        StandInDevices.gpioChip(kernel, 0, "slg7xl45106", busyLines, (line, level) -> {});
        kernel.allow("dev/gpiochip0", 0);
        StandInDevices.gpioChip(kernel, 1, label, busyLines, (line, level) -> {
            assertThat(line).isEqualTo(firstEmio + 2);
            chip.decouple(level);
        });
    }

    @AfterEach
    void halt() {
        if (board != null) {
            board.close();
        }
        fabric.close(Simulator::destroy);
        kernel.close();
    }

    private Path put(String path, String text) throws Exception {
        Files.createDirectories(root.resolve(path).getParent());
        return Files.writeString(root.resolve(path), text);
    }

    private Path file(String sections) throws Exception {
        return put("it.board", BOARD.formatted(EchoBoard.echo("r0").idcode()) + sections);
    }

    private BoardRegion open(String sections) throws Exception {
        if (board != null) {
            board.close();
        }
        board = LinuxBoard.open(file(sections), kernel.kernel);
        return board.regions().get(0);
    }

    private BoardRegion startRegion() throws Exception {
        BoardRegion region = open(REGION + SOCKET);
        region.load(EchoBoard.echo("r0"));
        region.connect();
        return region;
    }

    /** The core stays behind, loaded and connected, as if it were part of the design. */
    private BoardRegion startFixed(String sections) throws Exception {
        startRegion();
        BoardRegion core = open(sections);
        core.connect();
        return core;
    }

    private static void assertEchoes(BoardRegion region, int size) {
        byte[] sent = new byte[size];
        new Random(size).nextBytes(sent);
        byte[] received = new byte[size];
        region.exchange(ByteBuffer.wrap(sent), ByteBuffer.wrap(received), true, DEADLINE);
        assertThat(received).isEqualTo(sent);
    }

    @ParameterizedTest
    @CsvSource({"zynq_gpio, 54", "zynqmp_gpio, 78"})
    void aRegionWorksWithTwoDmasAnInterruptControllerAndGpioLines(String label, int firstEmio) throws Exception {
        processorsGpio(label, firstEmio);
        BoardRegion region = startRegion();
        for (int size : new int[] {1, 1000, region.packetLimit(), 8}) {
            assertEchoes(region, size);
        }
        assertThatThrownBy(() -> region.awaitInterrupt(1000)).hasMessageContaining("deadline");
        region.write(EchoBoard.TIMER, 50_000);
        region.awaitInterrupt(DEADLINE);
        region.awaitInterrupt(0);

        region.write(EchoBoard.MASK, 5);
        region.isolate();
        region.connect();
        assertThat(region.read(EchoBoard.MASK)).as("after the reset").isZero();
        assertThatThrownBy(() -> region.awaitInterrupt(0))
                .as("the controller has latched an interrupt that is over")
                .hasMessageContaining("deadline");
    }

    @Test
    void linesOfOneAxiGpioKeepEachOthersLevels() throws Exception {
        open(REGION + SOCKET + "[core other]\nregisters = 0x4005_0000\nreset = active-high 0x4121_0000 bit 0")
                .connect();
        assertThat(chip.gpioOutputs).isEqualTo(1 << OverlayChip.RESET_BIT | 1);
        board.regions().get(1).connect();
        assertThat(chip.gpioOutputs).isEqualTo(1 << OverlayChip.RESET_BIT);
        assertThat(board.regions()).extracting(BoardRegion::slots).containsExactly(List.of(0), List.of(1));
    }

    @Test
    void aLineThatANotebookHasExportedIsNamed() {
        busyLines.add(56);
        assertThatThrownBy(this::startRegion).hasMessageContainingAll("line 16", "unexport");
    }

    @Test
    void aFixedCoreNeedsNoPortBridgeOrBitstream() throws Exception {
        BoardRegion core = startFixed(FIXED);
        assertThat(core.fixedServices()).containsExactly("one", "two");
        assertEchoes(core, 5000);
        core.isolate();
        assertThatThrownBy(() -> core.read(0)).hasMessageContaining("isolated");
        core.connect();
        assertEchoes(core, 64);
        assertThatThrownBy(() -> board.regionOf(EchoBoard.echo("r0"))).hasMessageContaining("only fixed cores");
    }

    @Test
    void aCoreMayHaveADmaForOneDirectionOnly() throws Exception {
        BoardRegion sink = startFixed(FIXED.replace("dma-receive = 0x4040_0000\n", ""));
        sink.exchange(ByteBuffer.allocate(8), ByteBuffer.allocate(0), true, DEADLINE);
        assertThat(sink.read(EchoBoard.BEATS)).isEqualTo(1);
        assertThatThrownBy(() -> assertEchoes(sink, 8)).hasMessageContaining("a DMA that receives");
    }

    @Test
    void aNodeOnPynqsLineIsMissedWithTheReason() throws Exception {
        put("it.board", Files.readString(file(FIXED)).replace(" or fabric", ""));
        assertThatThrownBy(() -> LinuxBoard.open(root.resolve("it.board"), kernel.kernel))
                .hasMessageContainingAll("no UIO device is named juggle-intc", "name fabric here");
    }

    @Test
    void onceANotebookLoadsItsDesignNoRegisterIsTouched() throws Exception {
        Path firmware = put("sys/class/fpga_manager/fpga0/firmware", "");
        Files.setLastModifiedTime(firmware, FileTime.fromMillis(1000));
        Files.setLastModifiedTime(put("run/juggle-design-loaded", ""), FileTime.fromMillis(1000));
        BoardRegion core = startFixed(FIXED);
        assertEchoes(core, 64);

        Files.writeString(firmware, "base.bin");
        long patience = System.nanoTime() + 30_000_000_000L;
        while (catchThrowable(() -> core.read(0)) == null) {
            assertThat(System.nanoTime()).isLessThan(patience);
        }
        int accesses = kernel.registerAccesses;
        assertThatThrownBy(() -> assertEchoes(core, 64)).hasMessageContaining("has loaded its own design");
        assertThatThrownBy(() -> open(FIXED)).hasMessageContaining("run that again");
        assertThat(kernel.registerAccesses).isEqualTo(accesses);
    }

    @ParameterizedTest
    @CsvSource({"1, OK, 100.0 MHz (measured)", "1.4286, FAIL, set-clock.sh 100000000", "0, NOTE, stands still"})
    void theSelfCheckMeasuresTheClock(double pace, Finding.Verdict verdict, String text) throws Exception {
        chip.pace = pace;
        Doctor doctor = new Doctor();
        doctor.measureClock(file(FIXED), kernel.kernel);
        assertThat(doctor.findings()).singleElement().satisfies(finding -> {
            assertThat(finding.verdict()).isEqualTo(verdict);
            assertThat(finding.text()).contains(text);
        });
    }

    @Test
    void aKriasSensorIsFoundAndItsReadingsAreAddedUp() throws Exception {
        put("sys/class/hwmon/hwmon0/name", "ams\n");
        put("sys/class/hwmon/hwmon2/name", "ina260_u14\n");
        Path reading = put("sys/class/hwmon/hwmon2/power1_input", "3000000\n");
        open(FIXED);
        assertThat(board.measuredJoules()).isPresent();
        assertThat(board.power().orElseThrow().idleWatts()).isCloseTo(3, within(1e-6));

        AtomicLong clock = new AtomicLong();
        try (EnergyMeter meter = new EnergyMeter(new PowerSensor(List.of(reading.getParent())), clock::get)) {
            Files.writeString(reading, "5000000\n");
            clock.set(2_000_000_000L);
            meter.sample();
            assertThat(meter.joules()).hasValue(8);
            Files.delete(reading);
            meter.sample();
            assertThat(meter.joules()).as("after one failed read").hasValue(8);
            for (int failures = 0; failures < 20; failures++) {
                meter.sample();
            }
            assertThat(meter.joules()).isEmpty();
        }
    }

    @Test
    void ofSeveralSensorsNoneIsGuessed() throws Exception {
        put("sys/class/hwmon/hwmon0/power1_input", "1000000\n");
        put("sys/class/hwmon/hwmon1/power1_input", "2000000\n");
        open(FIXED);
        assertThat(board.measuredJoules()).isEmpty();
    }
}
