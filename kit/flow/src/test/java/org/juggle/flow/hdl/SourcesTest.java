package org.juggle.flow.hdl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SourcesTest {
    private static final String MULTIPLIER = """
            create_ip -name floating_point -vendor xilinx.com -library ip -module_name times
            set_property -dict [list CONFIG.operation_type Multiply CONFIG.c_latency 2 \\
                CONFIG.flow_control NonBlocking CONFIG.a_precision_type Double] [get_ips times]
            """;

    @TempDir
    Path root;

    private void write(String file, String text) throws IOException {
        Files.createDirectories(root.resolve(file).getParent());
        Files.writeString(root.resolve(file), text);
    }

    private Sources sources() throws IOException {
        return new Sources(root, List.of(Path.of("")));
    }

    private Verilated verilate() throws Exception {
        return Verilated.from(new Design(sources(), "top", List.of(), Path.of(".work")), List.of(), Path.of(".model"));
    }

    @Test
    void aDesignGetsWhatItNeedsInOrderAndNothingElse() throws Exception {
        write("rtl/a top.sv", """
                `default_nettype none
                // module commented; unused x ();
                module top import outer::*; (input word_t a, output [`BITS-1:0] q__1);
                    part p (.a(a[0]), .q(q__1[0]));
                endmodule""");
        write("rtl/outer.sv", "package outer; typedef logic [inner::N-1:0] word_t; endpackage");
        write("rtl/z/inner.sv", "\uFEFFpackage inner;\r\nlocalparam N = 70; endpackage");
        Files.createSymbolicLink(root.resolve("rtl/loop"), root);
        write("rtl/macros.v", "`define BITS 3");
        write("rtl/part.v", "module part(input a, output q); assign implicit = a; assign #1 q = implicit; endmodule");
        write("old/part.v", "module part(broken");
        write("rtl/unused.v", "module unused(input x); broken");
        write("bench_of_it.v", "module bench; top t (); broken");

        assertThat(sources().tops()).containsExactly("top", "unused");
        assertThat(verilate().ports())
                .extracting(Port::declaration)
                .containsExactly("input [69:0] a", "output [2:0] q__1");
    }

    @Test
    void oldVerilogAndLongLoopsAreTaken() throws Exception {
        write("top.v", """
                module top(input clk, input [8:0] bit, output [7:0] logic);
                    reg [7:0] memory[0:511];
                    integer i;
                    always @(posedge clk) for (i = 0; i < 512; i = i + 1) memory[i] <= bit;
                    assign logic = memory[bit];
                endmodule""");

        assertThat(verilate().ports()).extracting(Port::name).containsExactly("clk", "bit", "logic");
    }

    @Test
    void floatingPointIpIsReadFromTclOrVhdlAndOthersAreNamed() throws Exception {
        write("top.v", "module top(input clk); times t (.aclk(clk)); endmodule");
        write("times.vhd", """
                LIBRARY floating_point_v7_1_10;
                ENTITY times IS END times;
                C_HAS_MULTIPLY => 1, C_A_WIDTH => 64, C_A_FRACTION_WIDTH => 53,
                C_LATENCY => 2, C_THROTTLE_SCHEME => 3""");
        FloatingPointIp archived =
                new FloatingPointIp(sources().declaring("times").orElseThrow(), "times");
        Files.delete(root.resolve("times.vhd"));
        write("times_ip.tcl", MULTIPLIER);

        assertThat(archived.toVerilog())
                .contains(".LATENCY(2)", ".WIDTH(64)")
                .isEqualTo(new FloatingPointIp(sources().declaring("times").orElseThrow(), "times").toVerilog());
        assertThat(archived.toTcl()).contains("-module_name times", "CONFIG.operation_type multiply");

        write("times_ip.tcl", MULTIPLIER.replace("Multiply", "Logarithm"));
        assertThatThrownBy(this::verilate).hasMessageContainingAll("times_ip.tcl:1:", "does logarithm");
    }

    @Test
    void mangledSourcesGiveADesignOrAReason() throws Exception {
        Random random = new Random(1);
        String top = "`include \"../x.vh\"\nmodule top(input a); /* times */ times t (); p::x y; `M endmodule";
        int designs = 0;
        for (int round = 0; round < 300; round++) {
            for (List<String> file : List.of(List.of("top.v", top), List.of("times.tcl", MULTIPLIER))) {
                char[] text = file.get(1).toCharArray();
                random.ints(random.nextInt(4), 0, text.length).forEach(at -> text[at] = (char) random.nextInt(128));
                write(file.get(0), new String(text));
            }
            try {
                sources().tops();
                assertThat(new Design(sources(), "top", List.of(), Path.of(".work")).manifest())
                        .anyMatch(line -> line.matches("verilog .*top.v"));
                designs++;
            } catch (DesignException refusal) {
                assertThat(refusal).hasMessageMatching("there is no module top|times.tcl:1: .*");
            }
        }
        assertThat(designs).isBetween(150, 299);
    }
}
