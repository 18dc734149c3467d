package org.juggle.kit.importer;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.juggle.flow.hdl.Design;
import org.juggle.flow.hdl.Port;
import org.juggle.flow.hdl.Sources;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WrappingTest {
    private static final String EMPTY = "module top(input x); endmodule";
    private static final String SLAVE = ">s_axi_AWVALID >s_axi_AWADDR:12 >s_axi_WDATA:32";
    private static final String MAP = """
            // Address Info
            // 0x010 : Data signal of class
            //         bit 15~0 - class[15:0] (Read/Write)
            // 0x014 : Control signal of class
            //         bit 0  - class_ap_vld (Read/Write/SC)
            // 0x018 : Data signal of total
            //         bit 31~0 - total[31:0] (Read)
            // 0x01c : Data signal of total
            //         bit 31~0 - total[63:32] (Read)
            // 0x020 : Control signal of total
            //         bit 0  - total_ap_vld (Read/COR)
            // 0x040 ~
            // 0x07f : Memory 'taps' (10 * 12b)
            // 0x080 ~
            // 0x0ff : Memory 'bins' (24 * 32b)
            module top(input x); wire taps_q0, bins_d0; endmodule
            """;

    @TempDir
    Path root;

    /** Each port is its direction, its name and perhaps its width, as in {@code >a:8}. */
    private Wrapping wrap(String source, String ports) throws Exception {
        return wrap(source, ports, Directions.NONE);
    }

    private Wrapping wrap(String source, String ports, Directions directions) throws Exception {
        Files.writeString(root.resolve("top.v"), source);
        Design design = new Design(new Sources(root, List.of(Path.of(""))), "top", List.of(), Path.of(".work"));
        return Wrapping.of(
                design,
                Stream.of(ports.split(" "))
                        .map(port -> (port + ":1").split(":"))
                        .map(port -> new Port(
                                port[0].substring(1),
                                port[0].startsWith(">") ? Port.Direction.INPUT : Port.Direction.OUTPUT,
                                Integer.parseInt(port[1]),
                                false,
                                ""))
                        .toList(),
                List.of(),
                "it",
                directions);
    }

    @Test
    void aRegisterMapBecomesTheMethod() throws Exception {
        assertThat(wrap(MAP, SLAVE).draft().values())
                .containsEntry("signature", "long apply(short classValue, short[] taps, int[] bins)")
                .containsEntry("samples", "apply(random, random*10, random*24)")
                .extractingByKey("members")
                .asString()
                .contains(
                        "(words = 5)\n    static final int TAPS = " + "0x40",
                        "@Write(register = CLASS_VALID",
                        "times = 3",
                        "@From(BINS)");
    }

    @Test
    void aMangledMapStillGivesADraft() throws Exception {
        Random random = new Random(1);
        for (int round = 0; round < 300; round++) {
            char[] text = MAP.toCharArray();
            random.ints(3, 16, MAP.indexOf("module") - 1)
                    .forEach(at -> text[at] = "0f9 :[]~x'".charAt(random.nextInt(10)));

            assertThat(wrap(new String(text), SLAVE).draft().values().get("signature"))
                    .contains(" apply(");
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                ">i_tdata:8 >i_tvalid <o_tdata:32 <o_tvalid <o_tlast <o_tkeep:4|byte[] apply(byte[] i)",
                ">clk >in_valid >in_re:16 >in_im:16 >mode:4 <out_valid <out_x:32|int[] apply(short[] input, int mode)",
                ">a:32 >a_stb <a_ack <z:32 <z_stb >z_ack|int[] apply(int[] a)",
                ">clk >rst >data_in:8 >data_in_valid <crc_out:32|int apply(byte[] input)",
                ">clk >in_valid >x:32 <busy <out_valid <y:32|int apply(int x)",
                ">a_0:8 >a_1:8 <y_1_V:16 <y_0_V:16 <const_size_in_1:16|short[] apply(int[] a)"
            })
    void portsBecomeASignature(String ports, String signature) throws Exception {
        assertThat(wrap(EMPTY, ports).draft().values()).containsEntry("signature", signature);
    }

    private static Directions saying(Map<String, String> roles) {
        return new Directions(roles, false, Map.of(), OptionalInt.empty(), 1);
    }

    @Test
    void theAuthorsWordCountsBeforeAName() throws Exception {
        Map<String, String> roles =
                Map.of("rst_n", "reset-high", "tick", "clock", "ce", "value", "mode", "0x5", "in_valid", "start");

        assertThat(wrap(EMPTY, ">rst_n >tick >ce >mode:3 >in_valid <out_valid", saying(roles))
                        .verilog())
                .contains("rst_n = !resetn", "tick = clk", "ce = to_CE", "mode = 3'h5", "in_valid = starting");
        assertThatThrownBy(() -> wrap(EMPTY, ">a:2", saying(Map.of("a", "4")))).hasMessageContaining("a cannot be 4");
        assertThatThrownBy(() -> wrap(EMPTY, ">a", saying(Map.of("b", "clock"))))
                .hasMessageContaining("b is not among a");
    }

    @Test
    void morePointersThanWindowsAreNamed() throws Exception {
        String pointers =
                IntStream.range(0, 16).mapToObj(at -> " >p" + at + "_addr:32").collect(joining());

        assertThat(wrap(EMPTY, "<m_araddr:32 <m_arvalid >m_rdata:64" + pointers)
                        .draft()
                        .notes())
                .anyMatch(note -> note.contains("16 pointers and the memory port has 15 windows"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                ">rst_ni|core_rst_ni = resetn",
                ">ARESETN|core_ARESETN = resetn",
                ">nreset|core_nreset = resetn",
                ">s00_axi_aresetn|core_s00_axi_aresetn = resetn",
                ">i_reset|core_i_reset = !resetn",
                ">ap_rst|core_ap_rst = !resetn",
                ">rst_in|core_rst_in = !resetn",
                ">first|core_first = to_FIRST",
                ">burst|core_burst = to_BURST",
                ">S_AXI_ACLK|core_S_AXI_ACLK = clk",
                ">clk_en|core_clk_en = 1'b1",
                ">in_V_dout:12 >in_V_empty_n <in_V_read|socket_stream_in #(.WIDTH(16))",
                "<o_px_data:128 <o_px_valid >i_px_ready|socket_stream_out #(.WIDTH(128))",
                ">s_tdata_i:8 >s_tvalid_i <s_tready_o|.ready(core_s_tready_o)",
                ">data_i:8 >valid_i <ready_o <data_o:8 <valid_o >ready_i|.ready(core_ready_o)",
                ">wbs_cyc_i >wbs_stb_i >wbs_we_i >wbs_adr_i:32 >wbs_dat_i:32 <wbs_ack_o|core_wbs_adr_i = s_axi_awaddr;",
                ">CYC_I >STB_I >WE_I >ADR_I:3 >DAT_I:8 <DAT_O:8 <ACK_O|core_ADR_I = s_axi_awaddr >> 2",
                ">s_apb_psel >s_apb_penable >s_apb_pwrite >s_apb_paddr:8|core_s_apb_penable = slave0_has_begun",
                ">s_video_tdata:24 >s_video_tvalid >s_video_tuser >s_video_tlast|core_s_video_tuser = in0_starts_frame",
                ">s_tdata:8 >s_tvalid >s_tuser >s_tlast|core_s_tuser = 0",
                "<m_araddr:32 <m_arvalid >m_rdata:64|core_m_araddr + to_M_BASE"
            })
    void portsAreKnownByTheirNames(String ports, String wiring) throws Exception {
        assertThat(wrap(EMPTY, ports).verilog()).contains(wiring);
    }
}
