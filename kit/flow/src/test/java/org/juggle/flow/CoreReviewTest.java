package org.juggle.flow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.juggle.flow.CoreReview.Rigour;
import org.juggle.flow.hdl.Design;
import org.juggle.flow.hdl.DesignException;
import org.juggle.flow.hdl.Verilated;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CoreReviewTest {
    private static final String CORE = """
            `default_nettype none
            `include "axil.vh"
            module test_core (
            `include "socket_ports.vh"
            );
                wire [31:0] a, b;
                reg  [31:0] result;
                always @(posedge clk) result <= a + b;
                operand_registers #(.ADDR_B(4), .ADDR_RESULT(8)) registers (
                    .clk(clk), .resetn(resetn), `AXIL_SLAVE_PASS, .a(a), .b(b), .result(result)
                );
                `SOCKET_REGISTERS_ONLY
            endmodule
            """;

    @TempDir
    Path project;

    private CoreReview.Verdict check(String source) throws Exception {
        return check(source, Rigour.STRICT);
    }

    private CoreReview.Verdict check(String source, Rigour rigour) throws Exception {
        Files.writeString(
                Files.createDirectories(project.resolve(BuildFolder.SOURCES)).resolve("test_core.v"), source);
        BuildFolder buildFolder = new BuildFolder(project);
        CoreSource core = CoreSource.in(buildFolder.sources()).get(0);
        Design design = new Design(buildFolder.sources(), core.top(), List.of(), BuildFolder.FOLDER.resolve("made"));
        Verilated model = Verilated.from(design, List.of(), BuildFolder.FOLDER.resolve("model"));
        SocketCheck.check(buildFolder, core, model.ports());
        return new CoreReview(buildFolder, core, design, rigour).run(model.warnings(), null);
    }

    @Test
    void styleAndDelayAreOnlyAdviceUnlessItIsStrict() throws Exception {
        String source = CORE.replace("<= a + b", "<= #1 a * b + a");

        CoreReview.Verdict verdict = check(source, Rigour.ADVICE);

        assertThat(verdict.summary()).contains("LUTs", "may not reach 100 MHz");
        assertThat(String.join("\n", verdict.advice())).contains("test_core.v:8:", "100 MHz allows 5");
        assertThatThrownBy(() -> check(source)).hasMessageContaining("test_core.v:8:");
    }

    @Test
    void aLargeFanOutIsNamedAndRefusesNoCore() throws Exception {
        String source = CORE.replace("always @(posedge clk) result <= a + b;", """
                reg [1023:0] earlier;
                always @(posedge clk) {result, earlier} <= resetn ? {earlier, a + b} : 1056'd0;
                """);
        assertThat(check(source).advice()).singleElement().asString().containsPattern("resetn drives 1,1\\d\\d inputs");
    }

    @Test
    void aLoopOfLogicGetsNoEstimateAndDoesNotHang() throws Exception {
        String source = CORE.replace("always @(posedge clk) result <= a + b;", "always @* result = result + a ^ b;");

        assertThat(check(source, Rigour.ADVICE).summary()).contains("no estimate", "loop of logic");
    }

    @Test
    void whereYosysHasNoEstimateTheReportOfHlsCounts() throws Exception {
        String source = CORE.replace(
                        "module test_core",
                        "(* INFO=\"{HLS_SYN_MEM=41,HLS_SYN_DSP=0,HLS_SYN_LUT=9}\" *) module test_core")
                .replace("a + b;", "a + b + $urandom;");
        assertThat(check(source.replace("HLS_", ""), Rigour.ADVICE).summary()).contains("not known to fit");
        assertThat(check(source, Rigour.ADVICE).slots()).isEqualTo(2);

        Files.writeString(
                project.resolve(BuildFolder.SOURCES).resolve("test_core_csynth.xml"), "<DSP>96</DSP><DSP>220</DSP>");
        CoreReview.Verdict verdict = check(source, Rigour.ADVICE);

        assertThat(verdict.summary()).contains("96 DSPs (HLS's estimates)", "may fit no real region");
        assertThat(verdict.advice())
                .anyMatch(line -> line.contains("fits no region") && line.contains("Make it smaller"));
    }

    @Test
    void onlyWhatIsDeclaredIsACore() throws Exception {
        Path verilog =
                Files.createDirectories(project.resolve(BuildFolder.SOURCES).resolve("a folder"));
        Files.writeString(verilog.resolve("theirs_core.v"), "module theirs_core; endmodule");
        Files.writeString(verilog.resolve("any name.sv"), "module ours_core; endmodule");
        Path generated = Files.createDirectories(project.resolve(BuildFolder.GENERATED));
        Files.writeString(generated.resolve("Ours.core"), "name ours\ndefine A=1\n");
        Files.writeString(generated.resolve("Deleted.core"), "name deleted\n");
        Files.createFile(
                Files.createDirectories(project.resolve(BuildFolder.CLASSES)).resolve("Ours.class"));

        assertThat(CoreSource.in(new BuildFolder(project).sources()))
                .singleElement()
                .extracting(CoreSource::top, CoreSource::defines)
                .containsExactly("ours_core", List.of("A=1"));
    }

    private static String withMultipliers(int count) {
        return CORE.replace("always @(posedge clk) result <= a + b;", """
                reg [16*%d-1:0] chain;
                integer i;
                always @(posedge clk) begin
                    chain[15:0] <= a[15:0] * a[31:16];
                    for (i = 1; i < %1$d; i = i + 1) chain[16*i+:16] <= chain[16*i-16+:16] * b[15:0];
                    result <= {b[31:16], chain[16*%1$d-1-:16]};
                end
                """.formatted(count));
    }

    @Test
    void lintNamesTheLine() {
        assertThatThrownBy(() -> check(CORE.replace("a + b", "a + c")))
                .isInstanceOf(DesignException.class)
                .hasMessageContaining("src/main/verilog/test_core.v:8:");
    }

    @Test
    void portsThatAreNotTheSocketsAreNamed() {
        String source = """
                module test_core (
                    input wire [1:0] clk,
                    output wire led
                );
                    assign led = ^clk;
                endmodule
                """;

        assertThatThrownBy(() -> check(source))
                .hasMessageContainingAll(
                        "test_core.v:1: test_core lacks the socket's port output [63:0] m_axis_tdata",
                        "test_core.v:2: the socket has input clk, not input [1:0] clk",
                        "test_core.v:3: the socket has no port led");
    }

    @Test
    void aSlowPathIsNamedByItsLines() {
        assertThatThrownBy(() -> check(CORE.replace("a + b", "a * b + a")))
                .hasMessageContainingAll("test_core.v:3: test_core has", "100 MHz allows 5", "test_core.v:8: ");
    }

    @Test
    void aCoreGetsTheSlotsThatItNeedsOrIsRefused() throws Exception {
        assertThat(check(withMultipliers(41)).slots()).isEqualTo(2);
        assertThatThrownBy(() -> check(withMultipliers(81)))
                .hasMessageContainingAll("test_core.v:3: test_core fits no region", "81 DSPs");
    }
}
