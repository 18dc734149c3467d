package org.juggle.system.boards;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.concurrent.TimeUnit;
import org.juggle.system.support.Run;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The scripts of {@code boards/linux}, on trees of ordinary files that stand for a PYNQ's image and a Kria's. */
class StockImageTest {
    private static final String MANAGER = "sys/class/fpga_manager/fpga0/";
    private static final String OVERLAYS = "sys/kernel/config/device-tree/overlays/";
    private static final String TREE = "sys/firmware/devicetree/base/";
    private static final String APPLIED = "fpga-full/firmware-name";
    private static final String UNIT = "etc/systemd/system/juggle.service";
    private static final String RULES = "etc/udev/rules.d/70-juggle.rules";

    @TempDir
    Path root;

    private Path design;

    private Path put(String path, String text) throws Exception {
        Files.createDirectories(root.resolve(path).getParent());
        return Files.writeString(root.resolve(path), text);
    }

    private void putCell(String path, int value) throws Exception {
        Files.write(put(TREE + path, ""), ByteBuffer.allocate(4).putInt(value).array());
    }

    private void putProgram(String path, String script) throws Exception {
        assertThat(put(path, "#!/bin/sh\n" + script).toFile().setExecutable(true))
                .isTrue();
    }

    /** The file that stands for all physical memory is sparse. */
    private void setRegister(long address, int value) throws Exception {
        try (RandomAccessFile memory =
                new RandomAccessFile(root.resolve("dev/mem").toFile(), "rw")) {
            memory.setLength(1L << 32);
            memory.seek(address);
            memory.writeInt(Integer.reverseBytes(value));
        }
    }

    private int register(long address) throws Exception {
        try (RandomAccessFile memory =
                new RandomAccessFile(root.resolve("dev/mem").toFile(), "r")) {
            memory.seek(address);
            return Integer.reverseBytes(memory.readInt());
        }
    }

    @BeforeEach
    void boot() throws Exception {
        put(MANAGER + "flags", "0\n");
        put(MANAGER + "firmware", "");
        put(MANAGER + "state", "operating\n");
        Files.createDirectories(root.resolve(OVERLAYS));
        Files.createDirectories(root.resolve("lib/firmware"));
        Files.createDirectories(root.resolve("dev"));
        design = put("design/juggle.bin", "first").getParent();
        put("design/juggle.dtbo", "overlay");
        // As configfs does it: the folder always goes, and the overlay only if no later one has touched its nodes.
        putProgram("usr/bin/rmdir", """
                rm -r "$1"
                case $1 in */juggle) [ -e "$DESTDIR/later-overlay" ] || rm -f "$DESTDIR/%s" ;; esac
                """.formatted(TREE + APPLIED));
    }

    private Run script(String name, Path argument) throws Exception {
        ProcessBuilder command = new ProcessBuilder(
                Path.of(System.getProperty("juggle.home"), "boards/linux", name).toString(), argument.toString());
        command.environment().put("DESTDIR", root.toString());
        command.environment().put("PATH", root.resolve("usr/bin") + ":" + System.getenv("PATH"));
        return Run.of(command, new byte[0]);
    }

    private Run load() throws Exception {
        Run run = script("load-design.sh", design);
        if (Files.exists(root.resolve(OVERLAYS + "juggle/path"))) {
            put(TREE + APPLIED, "juggle-static.bin\0");
        }
        return run;
    }

    /** As PYNQ does it: through sysfs, with the overlays left as they are. */
    private void notebookLoads(String flags) throws Exception {
        put(MANAGER + "flags", flags);
        Files.setLastModifiedTime(put(MANAGER + "firmware", "base.bin"), FileTime.fromMillis(0));
    }

    @Test
    void theServiceStartsAfterTheImagesOwnDesignsAndLoadsItsOwn() throws Exception {
        script("install.sh", put("a & b/my.board", "[board]\nstatic-design = unchecked\n"))
                .succeeded();
        assertThat(root.resolve(RULES)).content().doesNotContain("\"fabric*\"");
        assertThat(root.resolve(UNIT))
                .content()
                .contains("--board \"" + root.toRealPath().resolve("a & b/my.board") + '"')
                .contains("--state /var/lib/juggle/state --socket /run/juggle/socket", "RuntimeDirectory=juggle\n")
                .contains("--socket-group juggle-users --admin-group juggle\n", "StateDirectoryMode=2770\n")
                .containsPattern("(?m)^After=bootpy.service dfx-mgr.service dfx-mgr-fw-load.service$")
                .containsPattern("(?m)^After=jupyter.service$")
                .containsPattern("(?m)^ExecStartPre=.*/bind-uio.sh\"$")
                .doesNotContain("@", "load-design.sh");

        design = Files.move(design, root.resolve("design #2"));
        String board = "static-design = \"design #2/juggle.bit\"  # built\r\ninterrupt = juggle-irq or fabric\r\n";
        script("install.sh", put("my.board", board)).succeeded();
        assertThat(root.resolve(UNIT)).content().contains("load-design.sh\" \"" + design.toRealPath() + '"');
        assertThat(root.resolve(RULES)).content().contains("\"fabric*\"");
    }

    @Test
    void installingBindsTheNodesThatADriverLoadedEarlierHasLeftAndNamesThoseThatItRefuses() throws Exception {
        Path left = put("sys/bus/platform/devices/40000000.filter/of_node/compatible", "generic-uio\0");
        Path other = put("sys/bus/platform/devices/e0000000.serial/of_node/compatible", "xlnx,xuartps\0");

        Run run = script("install.sh", put("my.board", "[board]\n")).succeeded();

        assertThat(left.getParent().resolveSibling("driver_override")).hasContent("uio_pdrv_genirq");
        assertThat(root.resolve("sys/bus/platform/drivers_probe")).hasContent("40000000.filter");
        assertThat(other.getParent().resolveSibling("driver_override")).doesNotExist();
        assertThat(run.err()).contains("did not take 40000000.filter");
        Files.createDirectory(left.getParent().resolveSibling("driver"));
        assertThat(script("install.sh", root.resolve("my.board")).succeeded().err())
                .isEmpty();
    }

    @Test
    void installingForXdmaTurnsItsTimeoutsOff() throws Exception {
        Path timeout = put("sys/module/xdma/parameters/c2h_timeout", "10\n");
        script("install.sh", put("my.board", "stream-driver = xillybus # not xdma\n"))
                .succeeded();
        assertThat(timeout).hasContent("10");

        script("install.sh", put("my.board", "stream-driver = xdma\n")).succeeded();
        assertThat(timeout).hasContent("0");
        assertThat(root.resolve("etc/modprobe.d/juggle.conf")).content().contains("xdma h2c_timeout=0 c2h_timeout=0");
    }

    @Test
    void theDesignComesAfterTheApplicationThatDfxManagerIsStillLoading() throws Exception {
        put("proc/412/comm", "dfx-mgrd\n");
        put("proc/net/unix", "");
        putProgram("usr/bin/xmutil", "rmdir \"$DESTDIR\"/" + OVERLAYS + "k26");
        // The daemon gets on while the script sleeps.
        putProgram("usr/bin/sleep", """
                [ ! -e "$DESTDIR/%1$sjuggle" ] && mkdir "$DESTDIR/%1$sk26" || exit 1
                echo '00000000: 00000002 00000000 00010000 0005 01 20417 /tmp/dfx-mgrd.socket' >"$DESTDIR/proc/net/unix"
                """.formatted(OVERLAYS));

        assertThat(load().succeeded().err()).isEmpty();
        assertThat(root.resolve("proc/net/unix")).isNotEmptyFile();
        assertThat(root.resolve(OVERLAYS).toFile().list()).containsExactly("juggle");

        put("proc/net/unix", "");
        putProgram("usr/bin/sleep", "");
        assertThat(load().succeeded().err()).contains("dfx-mgrd is not ready");
    }

    @Test
    void whatIsMissingIsNamed() throws Exception {
        script("load-design.sh", root).failedInOneLine(1, "lacks juggle.dtbo");
        Files.delete(root.resolve(OVERLAYS));
        load().failedInOneLine(1, "mount configfs");
    }

    @Test
    void theDesignIsLoadedWholeAndAgainAfterANotebooksOwn() throws Exception {
        put(MANAGER + "flags", "1\n");
        load().succeeded();
        assertThat(root.resolve(OVERLAYS + "juggle/path")).hasContent("juggle.dtbo");
        assertThat(root.resolve(MANAGER + "flags")).hasContent("0");

        notebookLoads("1");
        put("design/juggle.bin", "second");
        load().succeeded();
        assertThat(root.resolve(OVERLAYS + "juggle/path")).hasContent("juggle.dtbo");
        assertThat(root.resolve("lib/firmware/juggle-static.bin")).hasContent("second");
        assertThat(root.resolve(MANAGER + "flags")).hasContent("0");
        assertThat(Files.getLastModifiedTime(root.resolve("run/juggle-design-loaded")))
                .isEqualTo(Files.getLastModifiedTime(root.resolve(MANAGER + "firmware")));
    }

    @Test
    void anOverlayThatTheKernelKeepsIsNoticedThoughItsFolderHasGone() throws Exception {
        load().succeeded();
        put("later-overlay", "");
        for (int run = 0; run < 2; run++) {
            notebookLoads("1");
            assertThat(load().succeeded().err()).contains("did not remove the overlay");
            assertThat(root.resolve(MANAGER + "firmware")).hasContent("juggle-static.bin");
            assertThat(root.resolve(OVERLAYS + "juggle")).doesNotExist();
        }

        put("design/juggle.bin", "second");
        load().failedInOneLine(1, "another build is loaded");
        assertThat(root.resolve("lib/firmware/juggle-static.bin")).hasContent("first");
    }

    @Test
    void nothingIsLoadedUnderARunningJuggle() throws Exception {
        load().succeeded();
        put("sys/class/uio/uio1/name", "juggle-registers\n");
        Process juggle = new ProcessBuilder("flock", put("dev/uio1", "").toString(), "sh", "-c", "echo; cat").start();
        try {
            assertThat(juggle.getInputStream().read()).as("it has the lock").isPositive();
            load().succeeded();
            assertThat(root.resolve(MANAGER + "firmware")).isEmptyFile();
            notebookLoads("0");
            load().failedInOneLine(1, "stop it first");
        } finally {
            juggle.getOutputStream().close();
            assertThat(juggle.waitFor(1, TimeUnit.MINUTES)).isTrue();
        }
    }

    @Test
    void aPynqsClockIsSetWithoutADriver() throws Exception {
        put(MANAGER + "name", "Xilinx Zynq FPGA Manager\n");
        putCell("axi/slcr@f8000000/clkc@100/ps-clk-frequency", 50_000_000);
        putCell("axi/juggle-clock/assigned-clock-rates", 100_000_000);
        setRegister(0xF800_0108L, 20 << 12);
        // A notebook has left 142.9 MHz.
        setRegister(0xF800_0170L, 1 << 20 | 7 << 8);
        assertThat(load().succeeded().err()).contains("100000000 Hz");
        assertThat(register(0xF800_0170L)).isEqualTo(1 << 20 | 10 << 8);

        putCell("axi/juggle-clock/assigned-clock-rates", 150_000_000);
        assertThat(load().succeeded().err()).as("never faster than asked").contains("142857142 Hz");
        Files.delete(root.resolve("dev/mem"));
        assertThat(load().succeeded().err()).contains("--self-check' measures it");
    }

    @Test
    void aKriasDefaultApplicationMakesWayAndItsDevicesAreBoundWithoutOfId() throws Exception {
        put(MANAGER + "name", "Xilinx ZynqMP FPGA Manager\n");
        putCell("pss_ref_clk/clock-frequency", 33_333_333);
        putCell("axi/juggle-clock/assigned-clock-rates", 100_000_000);
        setRegister(0xFF5E_0020L, 1 << 16 | 90 << 8);
        Files.createDirectory(root.resolve(OVERLAYS + "pynq"));
        Path application = Files.createDirectory(root.resolve(OVERLAYS + "k26-starter-kits_image_1"));
        putProgram("usr/bin/xmutil", "[ \"$1\" = unloadapp ] && rmdir \"$DESTDIR\"/" + OVERLAYS + "k26*");
        Path device = put("sys/bus/platform/devices/a0000000.juggle-registers/of_node/compatible", "generic-uio\0");

        load().succeeded();
        assertThat(application).doesNotExist();
        assertThat(root.resolve(OVERLAYS + "pynq")).exists();
        assertThat(register(0xFF5E_00C0L)).isEqualTo(1 << 24 | 1 << 16 | 15 << 8);
        assertThat(device.getParent().resolveSibling("driver_override")).hasContent("uio_pdrv_genirq");
        assertThat(root.resolve("sys/bus/platform/drivers_probe")).hasContent("a0000000.juggle-registers");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.8.0_312", "11.0.16"})
    void theImagesOwnJavaIsRefusedWithThePackageThatWorks(String version) throws Exception {
        put("jvm/release", "JAVA_VERSION=\"" + version + "\"\n");
        putProgram("jvm/bin/java", "echo UnsupportedClassVersionError >&2; exit 1");
        // The launcher must not find this machine's Java.
        putProgram("bin/juggle", Files.readString(Run.JUGGLE).replace("/usr/lib/jvm/", root + "/none/"));
        ProcessBuilder command = new ProcessBuilder(
                        "sh",
                        "-c",
                        "cp $(command -v readlink) jvm/bin && PATH=$PWD/jvm/bin JAVA_HOME= bin/juggle doctor")
                .directory(root.toFile());

        Run.of(command, new byte[0]).failedInOneLine(1, "openjdk-17-jre-headless");
    }
}
