package org.juggle.system.boards;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.juggle.board.file.BoardFile;
import org.juggle.board.file.Control;
import org.juggle.board.file.Interrupt;
import org.juggle.system.support.Run;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code juggle board}: each draft must be a sound board file, and its overlay must compile and have its devices. */
class BoardCommandTest {
    private static final Path KRIA =
            Path.of(System.getProperty("juggle.root"), "kit/tools/src/test/resources/kria.hwh");

    @TempDir
    Path folder;

    private String text;
    private String overlay;

    private static Path vendor(String name) {
        Path file = Path.of(System.getProperty("juggle.shared"), "cases/files", name);
        assumeTrue(Files.exists(file), "there is no " + file);
        return file;
    }

    private BoardFile draft(Path design) throws Exception {
        text = Run.juggle(folder, "board", design.toString()).succeeded().out();
        overlay = Run.juggle(folder, "board", design.toString(), "--overlay")
                .succeeded()
                .out();
        Files.writeString(folder.resolve("it.dts"), overlay);
        String nodes = Run.shell(folder, "dtc -q -@ -o it.dtbo it.dts && fdtget -l it.dtbo /fragment@1/__overlay__")
                .succeeded()
                .out();
        BoardFile board = BoardFile.read(Files.writeString(folder.resolve("it.board"), text));
        board.windows().forEach(window -> assertThat(nodes).contains("@" + Long.toHexString(window.address() & -4096)));
        board.interruptLines()
                .forEach(line ->
                        assertThat(nodes.lines()).contains(line.devices().get(0)));
        board.buffer().ifPresent(buffer -> assertThat(nodes.lines()).contains(buffer.value()));
        return board;
    }

    @Test
    void pynqsDmaTutorialIsAFixedCoreBetweenTwoDmas() throws Exception {
        BoardFile board = draft(vendor("z7020_fixed_dma.hwh"));
        assertThat(board.port()).isEmpty();
        assertThat(board.hertz()).isEqualTo(50_000_000);
        assertThat(board.dmas()).singleElement().satisfies(dma -> {
            assertThat(dma.channels())
                    .extracting(channel -> channel.registers().address())
                    .containsExactly(0x4041_0000L, 0x4040_0000L);
            assertThat(dma.lengthBits()).isEqualTo(26);
        });
    }

    @Test
    void prioHasSixRegionsWithDecouplersOnGpioLinesAndAnInterruptController() throws Exception {
        List<BoardFile.Region> regions = draft(vendor("z7020_six_regions.hwh")).regions();
        assertThat(regions).hasSize(6);
        for (int index = 0; index < regions.size(); index++) {
            BoardFile.Region region = regions.get(index);
            assertThat(region.registers().orElseThrow().address()).isEqualTo(0x4120_0000L + (index << 16));
            assertThat(((Control.Emio) region.bridges().get(0).control()).line())
                    .isEqualTo(index);
            assertThat(((Interrupt.Controlled) region.interrupt().orElseThrow()).input())
                    .isEqualTo(index);
        }
        assertThat(text).contains("-irq or fabric").containsPattern("footprint = .*# TODO");
        assertThat(overlay).contains("<0 29 4>");
    }

    @Test
    void anXsaOfAKriaGivesItsCoreAndNamesWhatCannotBeDriven() throws Exception {
        try (ZipOutputStream archive = new ZipOutputStream(Files.newOutputStream(folder.resolve("top.xsa")))) {
            archive.putNextEntry(new ZipEntry("top_axi_smc_0.hwh"));
            archive.write("<EDKSYSTEM/>".getBytes(UTF_8));
            archive.putNextEntry(new ZipEntry("top.hwh"));
            Files.copy(KRIA, archive);
        }
        assertThat(draft(folder.resolve("top.xsa")).regions()).hasSize(1);
        assertThat(text)
                .contains(
                        "part = xck26",
                        "[core fir__0]",
                        "reset = active-low 0xA003_0008 bit 4",
                        "dma = 0xA001_0000",
                        "dma-interrupt = none, juggle-fir__0-receive-irq",
                        "cannot drive frames (axi_vdma)",
                        "cannot drive gather (axi_dma): it is built for scatter-gather");
        assertThat(overlay).contains("<0 90 4>", "<4 1>, <5 1>", "<14 0x800>", "reg = <0x0 0xa0000000 0x0 0x1000>");
    }

    @Test
    void whatIsNoDesignIsRefusedInOneLine() throws Exception {
        Files.writeString(folder.resolve("cut.hwh"), Files.readString(KRIA).substring(0, 900));
        Run.juggle(folder, "board", "cut.hwh").failedInOneLine(1, "is damaged: line");
        Files.writeString(folder.resolve("entity.hwh"), "<!DOCTYPE a [<!ENTITY b 'c'>]><EDKSYSTEM/>");
        Run.juggle(folder, "board", "entity.hwh").failedInOneLine(1, "DOCTYPE");
        Files.writeString(folder.resolve("partial.hwh"), "<EDKSYSTEM/>");
        Run.juggle(folder, "board", "partial.hwh").failedInOneLine(1, "no block design with a Zynq");
    }
}
