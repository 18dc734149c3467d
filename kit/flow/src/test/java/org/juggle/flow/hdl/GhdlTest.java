package org.juggle.flow.hdl;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** GHDL's simulator runs IEEE's own code, so it is the judge of what GHDL's synthesizer and our mends make. */
class GhdlTest {
    private static final int FORMS = 39;
    private static final int DIGITS = 12;
    private static final String VHDL_BENCH = """
            library ieee; use ieee.std_logic_1164.all, std.textio.all;
            entity bench is end;
            architecture run of bench is
              signal clk : std_logic := '0';
              signal a, b : std_logic_vector(39 downto 0) := (others => '0');
              signal y : std_logic_vector(%d downto 0);
            begin
              tested : entity work.forms port map (clk, a, b, y);
              process
                variable text : line;
                procedure step(left, right : std_logic_vector) is begin
                  a <= left; b <= right; wait for 1 ns;
                  hwrite(text, y); writeline(output, text);
                  clk <= '1'; wait for 1 ns; clk <= '0';
                end;
              begin %s wait; end process;
            end;
            """;
    private static final String VERILOG_BENCH = """
            module bench;
                reg clk = 0;
                reg [39:0] a, b;
                wire [%d:0] y;
                forms tested (clk, a, b, y);
                task step(input [39:0] left, right);
                    begin a = left; b = right; #1 $display("%%h", y); clk = 1; #1 clk = 0; end
                endtask
                initial begin %s end
            endmodule
            """;

    @TempDir
    Path folder;

    private String translate(String entity, String vhdl) throws Exception {
        Path file = Path.of(entity + ".vhd");
        Files.writeString(folder.resolve(file), vhdl);
        Files.createDirectories(folder.resolve("work"));
        return Ghdl.translate(
                folder, List.of(SourceFile.read(folder, file).orElseThrow()), entity, List.of(), Path.of("work"));
    }

    private List<String> run(String command) throws Exception {
        return Tool.run(folder, List.of(command.split(" "))).lines().toList();
    }

    /** Each of these forms has the arrays translated in another way, so it is also tried without them. */
    @ParameterizedTest
    @ValueSource(strings = {"grid", "slices", "grid|slices"})
    void theTranslationComputesWhatTheVhdlDoes(String without) throws Exception {
        String vhdl = Files.readString(Path.of("src/test/resources/vhdl/forms.vhd"))
                .replaceAll(".*-- (" + without + ")\n", "");
        Random random = new Random(1);
        List<List<String>> steps = Stream.generate(() -> Stream.generate(
                                () -> String.format("%010x", random.nextLong() >> random.nextInt(60) & (1L << 40) - 1))
                        .limit(2)
                        .toList())
                .limit(100)
                .toList();
        int top = 4 * DIGITS * FORMS - 1;
        Files.writeString(folder.resolve("forms.v"), translate("forms", vhdl));
        Files.writeString(folder.resolve("bench.vhd"), VHDL_BENCH.formatted(top, calls(steps, "x\"%s\"")));
        Files.writeString(folder.resolve("bench.v"), VERILOG_BENCH.formatted(top, calls(steps, "40'h%s")));

        List<String> meant = run("ghdl -c --std=08 forms.vhd bench.vhd -r bench --ieee-asserts=disable");
        run("iverilog -g2012 -o bench bench.v forms.v");
        List<String> made = run("vvp -n bench");

        assertThat(meant).hasSameSizeAs(steps);
        SoftAssertions.assertSoftly(each -> IntStream.range(0, FORMS)
                .forEach(form -> each.assertThat(resultsOf(form, made))
                        .as("r(%d)", form)
                        .isEqualToIgnoringCase(resultsOf(form, meant))));
    }

    private static String calls(List<List<String>> steps, String literal) {
        return steps.stream()
                .map(step -> step.stream().map(literal::formatted).collect(joining(", ", "step(", ");\n")))
                .collect(joining());
    }

    private static String resultsOf(int form, List<String> lines) {
        int end = DIGITS * (FORMS - form);
        return lines.stream().map(line -> line.substring(end - DIGITS, end)).collect(joining(" "));
    }

    @Test
    void olderVhdlGetsTheMendsTooAndAMistakeNamesTheAuthorsFile() throws Exception {
        String source = """
                library ieee; use ieee.numeric_std.all;
                entity old is port (default : in unsigned(7 downto 0); y : out boolean); end;
                architecture rtl of old is begin y <= default < 256; end;
                """;

        assertThat(translate("old", source)).contains("100000000");
        assertThatThrownBy(() -> translate("old", source.replace("default", "a").replace("256", "b")))
                .hasMessageStartingWith("old.vhd:3:");
    }
}
