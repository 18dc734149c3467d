package org.juggle.system.boards;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import org.juggle.bitstreams.BitHeader;
import org.juggle.bitstreams.BitstreamWriter;
import org.juggle.controller.FigureKind;
import org.juggle.controller.JuggleRequest;
import org.juggle.controller.Side;
import org.juggle.controller.Step;
import org.juggle.fixtures.api.BiasedAdder;
import org.juggle.fixtures.api.Probe;
import org.juggle.framework.Launcher;
import org.juggle.system.support.Rig;
import org.juggle.system.support.Run;
import org.juggle.system.support.TestBundle;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Board files, as a user meets them. The system calls are real, on a tree of ordinary files made here. */
class RealBoardTest {
    private static final String MANAGER = "sys/class/fpga_manager/fpga0/";
    private static final String BOARD = """
            [board]
            name = mine
            part = xc7z020
            static-design = unchecked
            [port]
            type = fpga-manager
            [region r0]
            footprint = logic row 1 columns 26-27
            registers = 0x4000_0000
            bridge = decoupler 0x4001_0000
            """;

    @TempDir
    Path root;

    private Path put(String path, String text) throws Exception {
        Files.createDirectories(root.resolve(path).getParent());
        return Files.writeString(root.resolve(path), text);
    }

    @BeforeEach
    void makeTree() throws Exception {
        put("my.board", BOARD);
        put(MANAGER + "flags", "0\n");
        put(MANAGER + "firmware", "");
        put(MANAGER + "state", "operating\n");
        put("sys/class/uio/uio3/name", "juggle-registers\n");
        put("sys/class/uio/uio3/maps/map0/addr", "0x40000000\n");
        put("sys/class/uio/uio3/maps/map0/size", "0x00020000\n");
        put("dev/uio3", "\0".repeat(0x20000));
        Files.createDirectories(root.resolve("lib/firmware/juggle"));
    }

    private Run juggle(String options, String... arguments) throws Exception {
        ProcessBuilder command = Run.command(root, arguments);
        Run.addJvmOptions(command, "-Djuggle.board.root=" + root + " " + options);
        return Run.of(command, new byte[0]);
    }

    private static byte[] partial(int address) {
        return new BitstreamWriter(0x03727093)
                .frames(address, new int[72 * 101])
                .finish(new BitHeader("top", "7z020", "", ""));
    }

    @Test
    void aJuggleTakesTheBoardsOwnPartialAndKeepsOtherProcessesOut() throws Exception {
        try (Rig rig = new Rig(launcher -> launcher.withoutCoModules()
                .board(root.resolve("my.board").toString())
                .property("juggle.board.root", root.toString()))) {
            rig.install(TestBundle.adder("stray", "add_r0.bit").file("boards/mine/add_r0.bit", partial(0x400E00)));
            assertThatThrownBy(() -> rig.juggler().juggle("stray"))
                    .hasMessageContaining("boards/mine/add_r0.bit: it is for another region");
            assertThat(root.resolve(MANAGER + "firmware")).isEmptyFile();

            rig.install(TestBundle.adder("adder", "add_r0.bit").file("boards/mine/add_r0.bit", partial(0x400D00)));
            rig.juggler().juggle("adder");
            assertThat(root.resolve(MANAGER + "firmware")).hasContent("juggle/fpga0-partial.bin");
            assertThat(rig.juggler().snapshot().board().clock()).isEqualTo(FigureKind.MEASURED);
            rig.service(BiasedAdder.class, "adder").add(40, 2);
            ByteBuffer registers = ByteBuffer.wrap(Files.readAllBytes(root.resolve("dev/uio3")))
                    .order(ByteOrder.nativeOrder());
            assertThat(List.of(registers.getInt(0), registers.getInt(4), registers.getInt(0x10000)))
                    .as("the operands, and the decoupler")
                    .containsExactly(40, 2, 0);

            Run doctor = juggle("", "doctor", "--board", "my.board");
            doctor.failedInOneLine(1, "1 check failed");
            assertThat(doctor.out()).containsPattern("FAIL +owner +another process owns this board");
        }
        assertThat(juggle("", "doctor", "--board", "my.board").succeeded().out())
                .contains("no other process has the board", "a core that stops answering hangs the CPU", "Verilator");
    }

    private Rig rigWithFixedCore() throws Exception {
        put(
                "my.board",
                "[board]\nname = mine\npart = xc7z030\n[core sum]\nservices = adder, twin\n"
                        + "forgets = yes\nregisters = 0x4000_0000");
        return new Rig(launcher -> launcher.withoutCoModules()
                .board(root.resolve("my.board").toString())
                .property("juggle.board.root", root.toString()));
    }

    @Test
    void aServiceMovesBetweenJavaAndAFixedCoreWithItsState() throws Exception {
        // A file adds nothing, so its sum register always reads 100.
        put("dev/uio3", "\0".repeat(8) + (char) 100 + "\0".repeat(0x20000));
        put("sys/class/hwmon/hwmon2/power1_input", "3200000\n");
        try (Rig rig = rigWithFixedCore()) {
            assertThat(rig.juggler().snapshot().board().joulesMeasured()).isTrue();
            for (String name : List.of("adder", "twin", "stranger")) {
                rig.install(TestBundle.adder(name));
            }
            BiasedAdder adder = rig.service(BiasedAdder.class, "adder");
            adder.loadKey(new byte[] {7});
            assertThat(adder.add(40, 2)).isEqualTo(49);

            assertThat(rig.juggler().juggle("adder").steps()).doesNotContainKey(Step.WRITE);
            assertThat(adder.add(40, 2)).isEqualTo(107);
            assertThat(rig.calls("adder", Side.FPGA)).isEqualTo(1);
            assertThatThrownBy(() -> rig.juggler().juggle("stranger")).hasMessageContaining("no [core]");

            rig.juggler().juggle(JuggleRequest.of("twin").evicting(List.of("adder")));
            assertThat(adder.add(40, 2)).isEqualTo(49);

            // The driver asks for an interrupt that this core lacks.
            Probe.inDriver = region -> region.awaitInterrupt();
            assertThat(rig.service(BiasedAdder.class, "twin").add(1, 2)).isEqualTo(3);
            assertThat(rig.status("twin").fallbacks()).isEqualTo(1);
            assertThat(root.resolve(MANAGER + "firmware")).isEmptyFile();
        }
        assertThat(juggle("", "doctor", "--board", "my.board").succeeded().out())
                .contains("a fixed core has no bridge");
        assertThat(juggle("", "run", "--board", "my.board", "-c", "juggle:stats")
                        .succeeded()
                        .out())
                .contains("the board drew a measured");
    }

    @Test
    void aBoardWhoseDevicesComeLateIsTakenUpWithItsPins() throws Exception {
        rigWithFixedCore().close();
        UnaryOperator<Launcher> withState = launcher -> launcher.withoutCoModules()
                .board(root.resolve("my.board").toString())
                .property("juggle.board.root", root.toString())
                .withState(root.resolve("state"));
        try (Rig rig = new Rig(withState)) {
            rig.install(TestBundle.adder("adder"));
            rig.juggler().juggle("adder");
        }
        Files.move(root.resolve("sys/class/uio"), root.resolve("later"));

        try (Rig rig = new Rig(withState)) {
            rig.install(TestBundle.adder("adder"));
            assertThat(rig.status("adder").side()).isEqualTo(Side.JAVA);
            Files.move(root.resolve("later"), root.resolve("sys/class/uio"));

            Rig.eventually(() -> rig.status("adder").side() == Side.FPGA);
        }
    }

    @Test
    void boardBuffersAreErasedWhenTheBoardOpensAndWhenTheProgramExits() throws Exception {
        put(
                "my.board",
                "[board]\nname = mine\npart = xc7z030\nboard-buffers = own\n"
                        + "[core sum]\nservices = adder\nregisters = 0x4000_0000");
        put("sys/class/u-dma-buf/own/phys_addr", "0x10000000\n");
        put("sys/class/u-dma-buf/own/size", "8192\n");
        put("sys/class/u-dma-buf/own/sync_for_cpu", "");
        put("sys/class/u-dma-buf/own/sync_for_device", "");
        Path device = put("dev/own", "left".repeat(2048));
        juggle("", "run", "--board", "my.board", "-c", "juggle:list").succeeded();
        assertThat(device).hasBinaryContent(new byte[8192]);

        Path program = put("Keeps.java", """
                import java.nio.ByteBuffer;
                import java.nio.file.*;
                import org.juggle.controller.*;
                import org.juggle.framework.*;

                class Keeps {
                    static ByteBuffer kept;

                    public static void main(String[] home) throws Exception {
                        Launcher launcher = new Launcher(new Home(Path.of(home[0]))).withoutCoModules();
                        try (var juggle = launcher.board("my.board").property("juggle.board.root", ".").start()) {
                            var buffers = juggle.context().getServiceReference(BoardBuffers.class);
                            kept = juggle.context().getService(buffers).allocate(64).put(0, (byte) 7);
                        }
                        System.out.print(kept.get(0) + " " + Files.readAllBytes(Path.of("dev/own"))[0]);
                    }
                }
                """);
        String home = System.getProperty("juggle.home");
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        ProcessBuilder command =
                new ProcessBuilder(java, "-cp", home + "/lib/*:" + home + "/bundles/api/*", program.toString(), home);

        assertThat(Run.of(command.directory(root.toFile()), new byte[0])
                        .succeeded()
                        .out())
                .isEqualTo("7 7");
        assertThat(device).hasBinaryContent(new byte[8192]);
    }

    @Test
    void aMistakeInTheFileStopsACommandAndMissingHardwareDoesNot() throws Exception {
        put("my.board", BOARD.replace("decoupler", "decupler"));
        juggle("", "run", "--board", "my.board", "-c", "juggle:list").failedInOneLine(1, "my.board, line 10: ");

        // A copy, away from whatever has been built beside the shipped one.
        Files.copy(Path.of(System.getProperty("juggle.home"), "boards/pynq-z1.board"), root.resolve("pynq.board"));
        Run run =
                juggle("", "run", "--board", "pynq.board", "-c", "juggle:list").succeeded();
        assertThat(run.err()).contains("services run in Java");
        assertThat(run.out()).contains("tdes");

        Run doctor = juggle("", "doctor", "--board", "pynq.board");
        doctor.failedInOneLine(1, "checks failed");
        assertThat(doctor.out()).contains("docs/bring-up.md", "device-tree overlay", "load the u-dma-buf module");
    }

    @Test
    void theSelfCheckTriesEachCoreInEachRegion() throws Exception {
        assertThat(juggle("", "doctor", "--self-check", "--board", "virtual-single")
                        .succeeded()
                        .out())
                .containsPattern("ok +tdes in r01 .*modelled.*passed its checks");
        Run real = juggle("", "doctor", "--self-check", "--board", "my.board");
        real.failedInOneLine(1, "1 check failed");
        assertThat(real.out()).contains("it is for another part", "no co-module could be tried here");
    }

    @Test
    void nativeCodeLoadsFromTheFolderThatIsSetAndAnUnknownProcessorRunsInJava() throws Exception {
        Run nowhere = juggle("-Djuggle.native.dir=" + root.resolve("missing"), "doctor");
        nowhere.failedInOneLine(1, "1 check failed");
        assertThat(nowhere.out()).contains("missing", "not mounted noexec");
        juggle("-Djuggle.native.dir=" + root, "run", "-c", "juggle add").succeeded();

        Run unknown = juggle("-Dos.arch=riscv64", "run", "-c", "juggle:list").succeeded();
        assertThat(unknown.err()).contains("no native library for linux-riscv64");
        assertThat(unknown.out()).contains("tdes");
    }

    @Test
    void aMinimalRuntimeOnConciergeFitsAHeapOf32Megabytes() throws Exception {
        String script = "root=$0 home=$1; . \"$root/scripts/embedded.sh\"; make_minimal concierge; "
                + "run_minimal concierge jdk_tool java";
        ProcessBuilder command = new ProcessBuilder(
                "bash", "-ec", script, System.getProperty("juggle.root"), System.getProperty("juggle.home"));
        command.environment().put("JAVA_HOME", System.getProperty("java.home"));
        assertThat(Run.of(command, new byte[0]).succeeded().out()).contains("1000 checked calls");
    }
}
