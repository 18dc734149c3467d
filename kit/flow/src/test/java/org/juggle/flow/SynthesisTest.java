package org.juggle.flow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.juggle.flow.hdl.Design;
import org.juggle.flow.hdl.Sources;
import org.juggle.flow.hdl.Tool;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SynthesisTest {
    private static final FanOut FEW = new FanOut("a", 2);

    @Test
    void countsLutRamAsLutsInBothOfYosyssLayouts() throws Exception {
        String timing = "Latest arrival time in 'top' is 4240:";
        Synthesis expected = new Synthesis(new Area(10 + 2 * 4, 7, 2, 0), 4240, FEW);
        assertThat(Synthesis.parse("     LUT6   10\n     RAM64M   2\n     FDRE  7\n     RAMB36E1 1\n", timing, FEW))
                .isEqualTo(expected);
        assertThat(Synthesis.parse("   10 LUT6\n   2 RAM64M\n   7 FDRE\n   1 RAMB36E1\n", timing, FEW))
                .isEqualTo(expected);
    }

    @Test
    void aDesignThatIsTooSlowOrTooLargeFails(@TempDir Path folder) throws Exception {
        Files.writeString(folder.resolve("slow.v"), """
                module slow(input clk, input [11:0] a, b, output reg [11:0] q);
                    reg [11:0] x, y;
                    always @(posedge clk) begin x <= a; y <= b; q <= x / y; end
                endmodule
                """);
        Synthesis divider = Synthesis.run(
                new Design(new Sources(folder, List.of(Path.of(""))), "slow", List.of(), Path.of("work")),
                Tool.USUAL_LIMIT);
        assertThat(divider.area().flipFlops()).isEqualTo(36);
        assertThat(divider.area().fitsIn(Area.SLOT)).isTrue();
        assertThat(divider.meets(Area.SLOT)).isFalse();

        assertThat(new Synthesis(Area.SLOT, 5000, FEW).meets(Area.SLOT)).isTrue();
        assertThat(new Synthesis(new Area(10_001, 1, 0, 0), 5000, FEW).meets(Area.SLOT))
                .isFalse();
    }

    @Test
    void fanOutCountsThroughAnInverterAndLeavesOutClocksAndConstants() {
        String netlist = """
                .subckt INV I=resetn O=$1
                .subckt FDRE C=clk CE=$true D=$2 Q=a R=$1
                .subckt FDRE C=clk CE=$true D=$2 Q=b R=$1
                .subckt FDRE C=clk CE=$true D=a Q=c R=$false
                .subckt RAM32M WCLK=clk WE=$true DOA[0]=$3
                .subckt LUT2 I0=resetn I1=$3 O=$2
                """;
        assertThat(FanOut.largestIn(netlist.lines())).isEqualTo(new FanOut("resetn", 3));
        assertThat(FanOut.largestIn(netlist.replace("$true", "$2").lines()))
                .isEqualTo(new FanOut("a signal into a", 6));
    }

    @Test
    void ourOwnDesignsAreHeldToTheirDelayAndFanOut(@TempDir Path folder) throws Exception {
        OwnDesign own = new OwnDesign("static", wire(folder), Area.SLOT, OwnDesign.STATIC_PICOS);
        assertThat(own.objectionsTo(new Synthesis(Area.SLOT, 3500, new FanOut("resetn", 1000))))
                .isEmpty();
        assertThat(own.objectionsTo(new Synthesis(Area.SLOT.times(2), 3501, new FanOut("resetn", 1001))))
                .containsExactly("too large", "slower than 3.5 ns", "resetn drives 1,001 inputs");
    }

    @Test
    void theStaticDesignIsWithinItsLimits() throws Exception {
        Path root = Path.of(System.getProperty("juggle.root"));
        OwnDesign own = OwnDesign.staticIn(root, Path.of("kit/flow/target/area"), Map.of());

        assertThat(own.objectionsTo(Synthesis.run(own.design(), Tool.USUAL_LIMIT)))
                .isEmpty();
    }

    private static Design wire(Path folder) throws Exception {
        Files.writeString(folder.resolve("top.v"), "module top(input a, output b); assign b = a; endmodule");
        return new Design(new Sources(folder, List.of(Path.of(""))), "top", List.of(), Path.of("work"));
    }

    @Test
    void onlyAClockFromAfterRoutingCounts() throws Exception {
        String placed = "Info: Max frequency for clock 'clk': 140.10 MHz (PASS at 100.00 MHz)\n";
        String routed =
                "Info: Routing complete.\nWarning: Max frequency for clock 'clk': 92.50 MHz (FAIL at 100.00 MHz)";
        assertThat(Routing.parse(placed + routed)).isEqualTo(92.5);
        assertThatThrownBy(() -> Routing.parse(placed)).hasMessageContaining("no clock after routing");
    }
}
