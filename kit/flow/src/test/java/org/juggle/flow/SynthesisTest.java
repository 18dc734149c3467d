package org.juggle.flow;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.juggle.flow.hdl.Design;
import org.juggle.flow.hdl.Sources;
import org.juggle.flow.hdl.Tool;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SynthesisTest {
    @Test
    void countsLutRamAsLutsInBothOfYosyssLayouts() throws Exception {
        String timing = "Latest arrival time in 'top' is 4240:";
        Synthesis expected = new Synthesis(new Area(10 + 2 * 4, 7, 2, 0), 4240);
        assertThat(Synthesis.parse("     LUT6   10\n     RAM64M   2\n     FDRE  7\n     RAMB36E1 1\n", timing))
                .isEqualTo(expected);
        assertThat(Synthesis.parse("   10 LUT6\n   2 RAM64M\n   7 FDRE\n   1 RAMB36E1\n", timing))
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

        assertThat(new Synthesis(Area.SLOT, 5000).meets(Area.SLOT)).isTrue();
        assertThat(new Synthesis(new Area(10_001, 1, 0, 0), 5000).meets(Area.SLOT))
                .isFalse();
    }
}
