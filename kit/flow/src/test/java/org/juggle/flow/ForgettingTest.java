package org.juggle.flow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.juggle.flow.CoreReview.Rigour;
import org.juggle.flow.hdl.Design;
import org.juggle.flow.hdl.Tool;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ForgettingTest {
    private static final String SMALL_CORE = """
            module test_core (input clk, input resetn, input write, input [7:0] in, input [9:0] at, output [7:0] out);
                reg [10:0] count = 0;
                always @(posedge clk) count <= resetn ? 0 : count + 1;
                %s
            endmodule
            """;
    private static final String WIPED = "reg [7:0] m[0:%d]; assign out = m[at];"
            + " always @(posedge clk) if (!resetn) m[count] <= 0; else if (write) m[at] <= in;";

    @TempDir
    Path project;

    private void write(String source) throws Exception {
        Files.writeString(
                Files.createDirectories(project.resolve(BuildFolder.SOURCES)).resolve("test_core.v"), source);
    }

    private String doubtAbout(String body, Duration limit) throws Exception {
        write(SMALL_CORE.formatted(body.replace("\\n", "\n")));
        BuildFolder buildFolder = new BuildFolder(project);
        CoreSource core = CoreSource.in(buildFolder.sources()).get(0);
        Design design = new Design(buildFolder.sources(), core.top(), List.of(), BuildFolder.FOLDER.resolve("made"));
        return new Forgetting(buildFolder, core, design, limit)
                .doubt(buildFolder.digest())
                .orElse("forgets");
    }

    private String doubtAbout(String body) throws Exception {
        return doubtAbout(body, Tool.USUAL_LIMIT);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "reg [7:0] r; assign out = r; always @(posedge clk) if (!resetn) r <= 0; else if (write) r <= in;",
                "reg [7:0] r; assign out = r; always @(posedge clk, negedge resetn)"
                        + " if (!resetn) r <= 0; else r <= r + in;",
                "reg [7:0] a, b; assign out = b; always @(posedge clk) begin a <= in; b <= 3 * a; end",
                "reg [7:0] t[0:3], r; initial begin t[0] = 5; t[1] = 6; t[2] = 7; t[3] = 8; end assign out = r;"
                        + " always @(posedge clk) r <= t[at[1:0]];",
                "reg [7:0] fixed = 9, r; assign out = r; always @(posedge clk) r <= fixed + in;"
            })
    void whatIsResetOrDrainsOrIsConstantIsNotKept(String body) throws Exception {
        assertThat(doubtAbout(body)).isEqualTo("forgets");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "reg [7:0] r; assign out = r; always @(posedge clk) if (write) r <= in;",
                "reg [7:0] r = 0; assign out = r; always @(posedge clk) if (write) r <= in;",
                "reg [7:0] r; assign out = r; always @(posedge clk) if (!resetn) r[6:0] <= 0; else if (write) r <= in;",
                "reg [7:0] r; assign out = r; always @(posedge clk) if (r[0]) r <= r; else r <= in;",
                "reg [7:0] r; assign out = r; always @(posedge clk, posedge at[0])"
                        + " if (at[0]) r <= 0; else r <= r + in;",
                "reg [7:0] r; assign out = r; always @* if (write) r = in;",
                "reg [7:0] r[0:3]; integer i; initial for (i = 0; i < 4; i = i + 1) r[i] = 0; assign out = r[at[1:0]];"
                        + " always @(posedge clk) if (write) r[at[1:0]] <= in;",
                "reg [7:0] r[0:3]; assign out = r[at[1:0]];"
                        + " always @(posedge clk) if (write || !resetn && count < 3)"
                        + " r[write ? at[1:0] : count[1:0]] <= in;",
                "\\n`ifdef YOSYS\\nassign out = in;\\n`else\\n"
                        + "reg [7:0] r; assign out = r; always @(posedge clk) if (write) r <= in;\\n`endif\\n"
            })
    void whatALeakyCoreKeepsIsNamed(String body) throws Exception {
        assertThat(doubtAbout(body)).matches("keeps (r|out) through a reset");
    }

    @ParameterizedTest
    @CsvSource({"255, forgets", "199, forgets", "511, keeps m through a reset", "399, keeps m through a reset"})
    void aWipeMustEndWithinTheReset(int lastWord, String verdict) throws Exception {
        assertThat(doubtAbout(WIPED.formatted(lastWord))).isEqualTo(verdict);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "unknown box (in, out);",
                "reg [7:0] r; assign out = r; wire gated = clk & write; always @(posedge gated) r <= resetn ? in : 0;",
                "reg [7:0] r; assign out = r; always @(negedge clk) r <= in;",
                "assign out = out + in;",
                "class c; endclass"
            })
    void whatCannotBeSeenThroughIsNotKnown(String body) throws Exception {
        assertThat(doubtAbout(body)).startsWith("is not known to forget");
    }

    @Test
    void norIsWhatTakesTooLong() throws Exception {
        String endless = "function [7:0] f(input [7:0] x); begin f = x; while (f != 1) f = f + 2; end endfunction"
                + " localparam P = f(0); assign out = P;";

        assertThat(doubtAbout(endless, Duration.ZERO)).contains("is not known to forget", "did not end");
    }

    @Test
    void theBundleIsMarkedOnlyWhileTheCoreForgetsAndAFalseClaimFailsAStrictBuild() throws Exception {
        String clean = """
                `default_nettype none
                `include "axil.vh"
                // forgets: yes
                module test_core (
                `include "socket_ports.vh"
                );
                    wire [31:0] a, b;
                    reg  [31:0] total;
                    always @(posedge clk) total <= resetn ? total + a + b : 32'd0;
                    operand_registers #(.ADDR_B(4), .ADDR_RESULT(8)) registers (
                        .clk(clk), .resetn(resetn), `AXIL_SLAVE_PASS, .a(a), .b(b), .result(total)
                    );
                    `SOCKET_REGISTERS_ONLY
                endmodule
                """;
        Path mark = project.resolve(BuildFolder.CLASSES).resolve(CoreFlow.NOTES).resolve("test.forgets");
        write(clean);
        assertThat(build(Rigour.NONE)).noneMatch(line -> line.contains("forget"));
        assertThat(mark).hasContent("300");

        write(clean.replace("32'd0", "total"));
        assertThat(build(Rigour.ADVICE)).anyMatch(line -> line.matches("test_core: keeps .*total.* rewrites .*"));
        assertThat(mark).doesNotExist();
        assertThatThrownBy(() -> build(Rigour.STRICT)).hasMessageContaining("says that it forgets, but it keeps");
        assertThatThrownBy(() -> build(Rigour.WITHOUT_SYNTHESIS)).hasMessageContaining("says that it forgets");
        assertThat(mark).doesNotExist();
    }

    private List<String> build(Rigour rigour) throws Exception {
        List<String> said = new ArrayList<>();
        Path runtime = Path.of("target/native/libverilated.a").toAbsolutePath();
        CoreFlow.build(project, new CoreFlow.Options(rigour, false, runtime), said::add);
        return said;
    }
}
