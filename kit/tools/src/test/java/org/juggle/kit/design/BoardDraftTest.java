package org.juggle.kit.design;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A draft covers or names every window, stream and clock of a core. Each test changes one thing in a sound design. */
class BoardDraftTest {
    private static final String CLOCK = "<PORT NAME=\"ap_clk\" DIR=\"I\" SIGIS=\"clk\" SIGNAME=\"clock\"/>";
    private static final String BEFORE_ITS_BUSES = "<BUSINTERFACE NAME=\"in\"";

    @TempDir
    Path folder;

    private String design;

    @BeforeEach
    void read() throws Exception {
        design = Files.readString(Path.of("src/test/resources/kria.hwh"));
        insert(CLOCK, "<PORT NAME=\"ap_rst_n\"");
    }

    private void insert(String text, String before) {
        assertThat(design).containsOnlyOnce(before);
        design = design.replace(before, text + before);
    }

    private static String bus(String name, String net, String type, String protocol) {
        return "<BUSINTERFACE NAME='%s' BUSNAME='%s' TYPE='%s' VLNV='xilinx.com:interface:%s:1.0'/>"
                .formatted(name, net, type, protocol);
    }

    private String draft() throws Exception {
        return new BlockDesign(Files.writeString(folder.resolve("it.hwh"), design)).boardFile();
    }

    private String sectionOfTheCore() throws Exception {
        return draft().replaceFirst("(?s).*\\[core fir__0]", "");
    }

    @Test
    void whatIsCoveredNeedsNoWord() throws Exception {
        insert(bus("control", "lite", "SLAVE", "aximm") + bus("gmem", "full", "MASTER", "aximm"), BEFORE_ITS_BUSES);
        assertThat(sectionOfTheCore()).contains("memory-bytes").doesNotContain("cannot drive", "clock");
    }

    @Test
    void eachFurtherWindowIsNamed() throws Exception {
        insert(
                "<MEMRANGE INSTANCE='fir #0' SLAVEBUSINTERFACE='control_r' "
                        + "BASEVALUE='0xA0040000' HIGHVALUE='0xA004FFFF'/>"
                        + "<MEMRANGE INSTANCE='fir #0' MEMTYPE='MEMORY' "
                        + "BASEVALUE='0xB0000000' HIGHVALUE='0xB0000FFF'/>",
                "<MEMRANGE INSTANCE=\"dma\"");
        assertThat(sectionOfTheCore())
                .contains("registers = 0xA000_0000", "the registers control_r of fir__0 at 0xA004_0000")
                .contains("the memory of fir__0 at 0xB000_0000");
    }

    @Test
    void aPortWithoutAnAddressAndAnInterfaceOfAnotherKindAreNamed() throws Exception {
        design = design.replace("<MEMRANGE INSTANCE=\"fir #0\"", "<MEMRANGE SLAVEBUSINTERFACE='a' INSTANCE='fir #0'");
        insert(bus("a", "x", "SLAVE", "aximm") + bus("b", "y", "SLAVE", "aximm"), BEFORE_ITS_BUSES);
        insert(bus("table", "z", "MASTER", "bram"), BEFORE_ITS_BUSES);
        assertThat(sectionOfTheCore())
                .contains("the registers b of fir__0: the processors have no address", "the interface table of fir__0")
                .doesNotContain("registers a of");
    }

    @Test
    void aStreamOrPortThatIsNotConnectedAsAWholeIsNamed() throws Exception {
        insert(bus("side", "__NOC__", "TARGET", "axis") + bus("gmem", "__NOC__", "MASTER", "aximm"), BEFORE_ITS_BUSES);
        assertThat(sectionOfTheCore())
                .contains("dma =", "the stream side of fir__0: it is left open", "the AXI port gmem of fir__0");
    }

    @Test
    void aCoreWhoseStreamForksHasEachOfItsStreamsNamed() throws Exception {
        insert(bus("tap", "pins", "INITIATOR", "axis"), BEFORE_ITS_BUSES);
        assertThat(sectionOfTheCore())
                .contains(
                        "the stream tap of fir__0: it goes to a port of the design",
                        "the stream in of fir__0: it comes from dma (axi_dma)",
                        "the stream out of fir__0: it goes to dma (axi_dma)");
    }

    @Test
    void aStreamThatLeavesTheDesignAndADmasOtherHalfAreNamed() throws Exception {
        design = design.replace("NAME=\"out\" BUSNAME=\"back\"", "NAME='out' BUSNAME='pins'");
        assertThat(sectionOfTheCore())
                .contains("dma-send =", "the stream out of fir__0", "the stream S_AXIS_S2MM of dma")
                .doesNotContain("the stream in of", "M_AXIS_MM2S");
    }

    @Test
    void aDmaThatOurAddressesAreNotAlignedForIsNamed() throws Exception {
        design = design.replace("\"C_INCLUDE_SG\" VALUE=\"1\"", "'C_M_AXI_S2MM_DATA_WIDTH' VALUE='1024'");
        assertThat(draft()).contains("gather (axi_dma): its memory port is wider than 512 bits");
    }

    @Test
    void deadlinesCountAtTheSlowestClockAndEachOtherIsNamed() throws Exception {
        insert("<PORT NAME='slow' DIR='I' SIGIS='clk' CLKFREQUENCY='2.56e+07'/>", CLOCK);
        insert("<PORT NAME='outer' DIR='I' SIGIS='clk' SIGNAME='pin'/>", CLOCK);
        assertThat(draft())
                .contains(
                        "clock-mhz = 25.6\n",
                        "clock slow of fir__0 runs at 25.6 MHz",
                        "clock ap_clk of fir__0 runs at 99.999001 MHz",
                        "TODO: the clock outer of fir__0 has no frequency");
        assertThat(new BlockDesign(folder.resolve("it.hwh")).overlay()).contains("<99999001>");
    }
}
