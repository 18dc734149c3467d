package org.juggle.bitstreams.flow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CoreChecksTest {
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

    private CoreChecks.Verdict check(String source) throws Exception {
        Files.writeString(
                Files.createDirectories(project.resolve(Workshop.SOURCES)).resolve("test_core.v"), source);
        return CoreChecks.run(new Workshop(project), CoreSource.in(project).get(0));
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
                .isInstanceOf(FlowException.class)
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
