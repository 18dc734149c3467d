package org.juggle.kit.importer;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
    private static final String OF_EACH_SHAPE =
            ">s_tdata:32 >s_tvalid >t_tdata:32 >t_tvalid <m_tdata:32 <m_tvalid <m_tlast "
                    + "<g_araddr:64 <g_arvalid >g_rdata:64 >n:32 >src:64 >key:128";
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
                ">i_clk >i_ce >i_x:13 >i_aux <o_x:13 <o_aux|short[] apply(short[] input)",
                ">m_0_0:32 >m_0_1:32 >m_1_0:32 >m_1_1:32 >c_2_0:32 >c_2_1:32|void apply(int[] m, int[] c2)",
                ">clk >rst >i_ce >i_sample:32 <o_result:44 <o_sync|long[] apply(int[] input)",
                ">a:32 >a_stb <a_ack <z:32 <z_stb >z_ack|int[] apply(int[] a)",
                ">clk >rst >data_in:8 >data_in_valid <crc_out:32|int apply(byte[] input)",
                ">clk >in_valid >x:32 <busy <out_valid <y:32|int apply(int x)",
                ">a_0:8 >a_1:8 <y_1_V:16 <y_0_V:16 <const_size_in_1:16|short[] apply(int[] a)"
            })
    void portsBecomeASignature(String ports, String signature) throws Exception {
        assertThat(wrap(EMPTY, ports).draft().values()).containsEntry("signature", signature);
    }

    private static Directions saying(Map<String, String> roles) {
        return new Directions(roles, Map.of(), Map.of(), Optional.empty(), false, Map.of(), OptionalInt.empty(), 1);
    }

    /** Each of the two is {@code NAME=VALUE}, or nothing. */
    private static Directions shaping(String type, String length) {
        return new Directions(
                Map.of(), mapOf(type), mapOf(length), Optional.empty(), false, Map.of(), OptionalInt.empty(), 1);
    }

    private static Map<String, String> mapOf(String pair) {
        return pair.isEmpty() ? Map.of() : Map.of(pair.split("=", -1)[0], pair.split("=", -1)[1]);
    }

    private static Directions restarting(boolean restarts) {
        return new Directions(
                Map.of(), Map.of(), Map.of(), Optional.of(restarts), false, Map.of(), OptionalInt.empty(), 1);
    }

    private static String membersOf(Wrapping wrapping) {
        return wrapping.draft().values().getOrDefault("members", "").replaceAll("\\s+", " ");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            emptyValue = "",
            value = {
                "''|result=s.length / 2|@StreamOut(length = \"s.length / 2\", bytesTo",
                "''|m=Math.min(n, 4)|@StreamOut(length = \"Math.min(n, 4)\"",
                "''|s=2 * n|@Requires(\"s.length == 2 * n && ",
                "''|t=16|@Requires(\"t.length == 16\")",
                "''|src=n + 1|@Pointer(value = SRC, length = \"n + 1\") byte[] src",
                "s=short|''|@StreamIn(multipleOf = 4) short[] s",
                "t_tdata=byte|''|value = \"t.length * 1\"",
                "result=float|''|abstract float[] apply",
                "src=double|''|double[] src",
                "n=float|''|float n",
                "key=byte|''|@To(KEY) byte[] key"
            })
    void theAuthorStatesTypesAndLengths(String type, String length, String drafted) throws Exception {
        assertThat(membersOf(wrap(EMPTY, OF_EACH_SHAPE, shaping(type, length)))).contains(drafted);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            emptyValue = "",
            value = {
                "s=char|''|a --type is byte",
                "s=long|''|cannot be wider than its beat",
                "n=long|''|n cannot be long",
                "z=int|''|--type cannot be given for z; in this core it can for s, s_tdata",
                "''|n=4|--length cannot be given for n",
                "''|result=k / 2|uses k, and the method's parameters are s, t, n",
                "''|result=n\") int x; //|a --length is a number",
                "''|result=|a --length is a number",
                "''|s=tlast|uses tlast"
            })
    void aTypeOrALengthThatDoesNotSuitIsRefused(String type, String length, String message) {
        assertThatThrownBy(() -> wrap(EMPTY, OF_EACH_SHAPE, shaping(type, length)))
                .hasMessageContaining(message);
    }

    private static String entry(int address, String name, int bits, String access) {
        return "// 0x%x : Data signal of %s%n// bit 31~0 - %2$s[%d:0] (%s)%n"
                .formatted(address, name, bits - 1, access);
    }

    @Test
    void anArrayThatIsSplitInARegisterMapIsOneAgain() throws Exception {
        String map =
                "// Address Info\n" + entry(0x10, "x_0_0", 16, "Read/Write") + entry(0x18, "x_1_0", 16, "Read/Write")
                        + entry(0x20, "x_0_1", 16, "Read/Write") + entry(0x28, "x_1_1", 16, "Read/Write")
                        + entry(0x30, "y_0_V", 32, "Read") + entry(0x40, "y_1_V", 32, "Read")
                        + entry(0x50, "p_0", 64, "Read/Write") + entry(0x5C, "p_1", 64, "Read/Write")
                        + entry(0x68, "k_1", 32, "Read/Write")
                        + "// 0x80 ~\n// 0x8f : Memory 'w_0' (4 * 32b)\n// 0x90 ~\n// 0x9f : Memory 'w_1' (4 * 32b)\n"
                        + "module top(input x); wire w_0_q0, w_1_q0; master #(.USER_DW( 32 )) m (); endmodule";
        String ports = SLAVE + " <m_araddr:64 <m_arvalid >m_rdata:64";

        Wrapping joined = wrap(map, ports);

        assertThat(joined.draft().values())
                .containsEntry("signature", "int[] apply(short[] x, int[] p, int k1, int[] w)");
        assertThat(membersOf(joined))
                .contains(
                        "(parts = {0x20, 0x18, 0x28}) static final int X = 0x10",
                        "(words = 2, parts = {0x5C}) static final int P",
                        "(words = 4, parts = {0x90}) static final int W",
                        "p.length % 4 == 0");
        assertThat(membersOf(wrap(map, ports, saying(Map.of("p_0", "pointer")))))
                .contains("int[] p0", "int[] p1");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "module top(a); input a; regs #(.W(4)) r (.ARESET(a)); other o (.ARESET(a)); endmodule"
                        + "|top(@, a); input wire @; input a; regs #(.W(4)) r (.ARESET(@)); other o (.ARESET(a))",
                "module top #(parameter W = (4)) (input a); regs r (.ARESET (!a)); endmodule"
                        + "|(input wire @, input a); regs r (.ARESET (@))"
            })
    void aFreeRunningCoresRegistersGetAResetOfTheirOwn(String top, String changed) throws Exception {
        Files.writeString(
                root.resolve("regs.v"),
                "// Address Info\n" + entry(0x10, "n", 32, "Read/Write") + "module regs(input ARESET); endmodule");
        String ports = SLAVE + " >ap_rst_n >s_tdata:8 >s_tvalid";

        Wrapping wrapping = wrap(top, ports);

        assertThat(wrapping.changedTop().orElseThrow()).contains(changed.replace("@", RegisterReset.PORT));
        assertThat(wrapping.verilog()).contains("." + RegisterReset.PORT + "(!resetn)", "resetn && !restarting");
        assertThat(wrap(top, ports, restarting(false)).changedTop()).isEmpty();
        assertThatThrownBy(() -> wrap(top.replace("ARESET", "other"), ports, restarting(true)))
                .hasMessageContaining("would clear the core's registers");
    }

    @Test
    void anyCoreWithAResetAndNoStartMayBeRestarted() throws Exception {
        String ports = ">s_tdata:8 >s_tvalid >rst";

        assertThat(wrap(EMPTY, ports, restarting(true)).verilog()).contains("!(resetn && !restarting)");
        assertThatThrownBy(() -> wrap(EMPTY, ports + " >start", restarting(true)))
                .hasMessageContaining("no start");
    }

    @Test
    void aSignedOutputKeepsItsSign() throws Exception {
        String top = "module top(input signed [4:0] x, output wire signed [4:0] a, b, output [4:0] c); "
                + "assign a = 0; endmodule";
        String ports = ">x:5 <a:5 <b:5 <c:5";

        assertThat(wrap(top, ports).verilog()).contains("{{27{|(core_b >> 4)}}, core_b}", "{27'd0, core_c}");
        assertThat(wrap(top, ports, saying(Map.of("b", "unsigned", "c", "signed")))
                        .verilog())
                .contains("{27'd0, core_b}", "(core_c >> 4)");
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
