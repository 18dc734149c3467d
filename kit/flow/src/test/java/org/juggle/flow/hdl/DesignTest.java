package org.juggle.flow.hdl;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.juggle.flow.hdl.SourceFile.Language;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The tools get the design that synthesis would, or none. */
class DesignTest {
    private static final String TOP = "module top(output [7:0] y); part p (.y(y)); endmodule";
    private static final String PART = "module part(output [7:0] y); assign y = %s; endmodule\n";

    @TempDir
    Path folder;

    private Path root() {
        return folder.resolve("root");
    }

    private void write(String file, String text) throws IOException {
        Path path = root().resolve(file).normalize();
        Files.createDirectories(path.getParent());
        Files.writeString(path, text, ISO_8859_1);
    }

    private Design design(String... preferred) throws Exception {
        Sources sources = new Sources(
                root(), List.of(Path.of("")), Stream.of(preferred).map(Path::of).toList());
        return new Design(sources, "top", List.of(), Path.of(".work"));
    }

    private String read(String... preferred) throws Exception {
        return design(preferred).preprocessed();
    }

    @Test
    void modulesThatDifferAreRefusedUntilOneIsNamed() throws Exception {
        write("top.v", TOP);
        write("a/part.v", PART.formatted("11"));
        write("b/deep/other.v", "// A copy\n" + PART.formatted("11"));
        assertThat(read()).contains("y = 11");

        write("b/deep/other.v", PART.formatted("22"));
        assertThatThrownBy(this::design)
                .hasMessageContainingAll("the module part", "a/part.v, b/deep/other.v", "--use");
        assertThat(read("b/deep/other.v")).contains("y = 22").doesNotContain("y = 11");
        assertThat(read("a")).contains("y = 11");
    }

    @Test
    void topsThatAreAlikeDifferByTheirParts() throws Exception {
        for (String version : List.of("1", "2")) {
            write("v" + version + "/top.v", TOP);
            write("v" + version + "/part.v", PART.formatted(version));
        }

        assertThatThrownBy(this::design).hasMessageContaining("v1/top.v, v2/top.v");
        assertThat(read("v2/top.v")).contains("y = 2");
    }

    @Test
    void aModuleThatComesAlongWithAnotherDoesNotTakeItsPlace() throws Exception {
        write("top.v", "module top(output [7:0] y); helper h (); part p (.y(y)); endmodule");
        write("lib/all.v", "module helper; endmodule\n" + PART.formatted("11"));
        write("part.v", PART.formatted("22"));

        assertThatThrownBy(this::design).hasMessageContainingAll("lib/all.v", "part.v");
        assertThat(read("part.v")).contains("helper;", "y = 22").doesNotContain("y = 11");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "module part(y) /* synthesis syn_black_box */; output [7:0]y; endmodule",
                "(* black_box *) module part #(parameter N = 1) (output wire [7:0] y); endmodule",
                "module part(output [7:0] y);\n// synthesis translate_off\nassign y = 1;\n// "
                        + "synthesis translate_on\nendmodule"
            })
    void aStubYieldsToAModelAndIsRefusedAlone(String stub) throws Exception {
        write("top.v", TOP);
        write("part.v", stub);
        assertThatThrownBy(this::design).hasMessageContaining("part.v:1: part is a stub");

        write("sim/model.v", PART.formatted("33"));
        assertThat(read()).contains("y = 33");
    }

    @Test
    void aStubThatAMacroLeavesOutDoesNoHarm() throws Exception {
        write("top.v", "module top(output [7:0] y);\n`ifdef IP\npart p (y);\n`else\nassign y = 4;\n`endif\nendmodule");
        write("part_stub.v", "module part(output [7:0] y); endmodule");

        assertThat(read()).contains("y = 4");
    }

    @Test
    void anIncludeIsSoughtBesideItsFileFirstWhereverThatLeads() throws Exception {
        write("top.v", "`include \"..\\outside\\k.inc\"\nmodule top; one a (); two b (); localparam Z = `K; endmodule");
        write("../outside/k.inc", "`include \"Inner.H\"\n");
        write("deep/inner.h", "`define K 77\n");
        for (String module : List.of("one", "two")) {
            write(module + "/m.v", "module " + module + ";\n`include \"p.vh\"\nendmodule");
            write(module + "/p.vh", "localparam OF_" + module + " = 1;\n");
        }

        assertThat(read()).containsSubsequence("Z = 77", "module one", "OF_one", "module two", "OF_two");
    }

    @Test
    void includesAndMacrosThatDifferAreRefusedUntilOneIsNamed() throws Exception {
        write("a/k.vh", "`define K 11\n");
        write("b/k.vh", "`define K 22\n");
        for (String head : List.of("`include \"k.vh\"\n", "")) {
            write("top.v", head + "module top(output [7:0] y); assign y = `K; endmodule");

            assertThatThrownBy(this::design).hasMessageContaining("a/k.vh, b/k.vh");
            assertThat(read("b", "a")).contains("y = 22");
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "// synthesis translate_off|//synthesis translate_on",
                "/* synopsys translate_off */|/* synopsys translate_on */",
                "// pragma TRANSLATE_OFF|// pragma translate_on",
                "`ifndef SYNTHESIS|`endif",
                "`ifdef VERILATOR|`endif"
            })
    void whatSynthesisDropsIsNotSimulatedAndLinesKeepTheirPlaces(String off, String on) throws Exception {
        write("top.v", "module top(output reg y);\n" + off + "\ninitial y = 1;\n" + on + "\nwire kept = ;\nendmodule");

        assertThat(read()).contains("kept").doesNotContain("initial");
        assertThatThrownBy(() -> Verilated.from(design(), List.of(), Path.of(".model")))
                .hasMessageContaining(": top.v:5:");
    }

    @Test
    void aSourceOfMacrosCountsAndAHeaderThatNothingIncludesDoesNot() throws Exception {
        write("top.v", "module top;\n`ifdef A\nwire a;\n`endif\n`ifdef B\nwire b;\n`endif\nendmodule");
        write("z.v", "`define A\n");
        write("z.vh", "`define B\n");

        assertThat(read()).contains("wire a").doesNotContain("wire b");
    }

    @Test
    void sourcesAndTablesAreReadAsEditorsSaveThem() throws Exception {
        String top = "\uFEFFmodule top(output [7:0] y); // Größe\rreg [7:0] m[0:1];\r"
                + "initial $readmemh(\"D:\\\\work\\\\data\\\\T.mem\", m); assign y = m[1]; endmodule";
        write("rtl/top.v", new String(top.getBytes(UTF_16LE), ISO_8859_1));
        write("data/t.mem", "\u00EF\u00BB\u00BF5a\r5b");
        write("old/t.mem", "00\n00\n");

        Design design = design();

        assertThat(design.tables()).containsExactly(Path.of("data/t.mem"));
        assertThat(root().resolve(design.preparedTables().get(0))).hasBinaryContent("5a\n5b\n".getBytes(ISO_8859_1));
        assertThat(design.preprocessed())
                .contains("$readmemh(\"" + design.preparedTables().get(0));

        write("data/t.mem", "// none\n");
        assertThatThrownBy(this::design).hasMessage("the table data/t.mem has no values");

        write("new/data/t.mem", "01\n01\n");
        assertThatThrownBy(this::design).hasMessageContainingAll("the table", "data/t.mem, new/data/t.mem");
    }

    /** Yosys stands in for Vivado, which runs in a folder of its own, and knows the tables by their names alone. */
    @Test
    void whatVivadoIsGivenIsTheSameDesign() throws Exception {
        write("rtl/top.v", """
        module top(output [31:0] y);
        `include "k.vh"
        `include "load.vh"
        reg [7:0] m[0:1];
        initial $readmemh("C:\\\\data\\\\t.hex", m);
        assign y[23:0] = {K, n[1], m[1]};
        part p (.y(y[31:24]));
        endmodule
        """);
        write("rtl/k.vh", "localparam [7:0] K = 8'h33;");
        write("inc/load.vh", "reg [7:0] n[0:1]; initial $readmemh(\"other/t.hex\", n);");
        write(
                "lib/part.v",
                "module part(output [7:0] y);\n`include \"k.vh\"\nassign y = K\n"
                        + "// synthesis translate_off\n+ 1\n// synthesis translate_on\n; endmodule");
        write("lib/k.vh", "localparam [7:0] K = 8'h44;");
        write("data/t.hex", "00 11");
        write("other/t.hex", "00 22");
        Path elsewhere = Files.createDirectory(folder.resolve("vivado"));
        StringBuilder reading = new StringBuilder("read_verilog");
        StringBuilder files = new StringBuilder();

        for (String line : design().manifest()) {
            Path path = root().resolve(line.substring(line.indexOf(' ') + 1));
            if (line.startsWith("table ")) {
                assertThat(path).hasExtension("mem");
                Files.copy(path, elsewhere.resolve(path.getFileName()));
            } else {
                (line.startsWith("include ") ? reading.append(" -I") : files.append(' ')).append(path);
            }
        }

        assertThat(Tool.run(
                        elsewhere,
                        List.of(
                                "yosys",
                                "-p",
                                reading + "" + files + "; prep -flatten -top top; memory; opt; eval -show y")))
                .contains("y = " + 0x44332211);
    }

    @Test
    void aComponentInVhdlIsTheModuleInVerilogOrIsMissed() throws Exception {
        write("top.vhd", """
                library ieee; use ieee.std_logic_1164.all;
                entity top is port (y : out std_logic_vector(7 downto 0)); end;
                architecture rtl of top is
                    component part is port (y : out std_logic_vector(7 downto 0)); end component;
                begin u : part port map (y); end;
                """);
        assertThatThrownBy(() -> Verilated.from(design(), List.of(), Path.of(".model")))
                .hasMessageContaining("No source declares part");

        write("other.v", PART.formatted("44"));
        assertThat(read()).containsOnlyOnce("module part").contains("y = 44");
    }

    @Test
    void vhdlTakesGenericsAndAnUnusedVendorLibrary() throws Exception {
        write("top.vhd", """
                library ieee; use ieee.std_logic_1164.all;
                library UNISIM; use UNISIM.VComponents.all;
                entity top is generic (N : integer := 2); port (y : out std_logic_vector(N - 1 downto 0)); end;
                architecture rtl of top is begin y <= (others => '1'); end;
                """);
        Design design = new Design(
                new Sources(root(), List.of(Path.of(""))), "top", List.of(), Map.of("N", "5"), Path.of(".work"));

        assertThat(Verilated.from(design, List.of(), Path.of(".model")).ports())
                .extracting(Port::declaration)
                .containsExactly("output [4:0] y");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "always @(posedge clk) if (!reset) y <= 0; else y <= y + x;|true",
                "always @(posedge clk) if (reset) y <= y + x; else y <= 0;|true",
                "always @(posedge clk) y <= reset ? 0 : y + x;|false",
                "reg r; always @(posedge clk) r <= ~reset; always @(posedge clk, posedge r) if (r) "
                        + "y <= 3; else y <= x;|true",
                "always @(posedge clk) y <= x;|"
            })
    void aResetsLevelIsFoundFromTheLogic(String body, Boolean isLow) throws Exception {
        write("top.v", "module top(input clk, reset, input [7:0] x, output reg [7:0] y); " + body + " endmodule");

        assertThat(ResetLevels.isActiveLow(design(), "reset")).isEqualTo(Optional.ofNullable(isLow));
    }

    @Test
    void withoutYosysTheTextTellsAResetsLevel() {
        assertThat(ResetLevels.byText("if (rst == 1'b0) begin y <= '0; end", "rst"))
                .contains(true);
        assertThat(ResetLevels.byText("if (rst) state <= IDLE;", "rst")).contains(false);
        assertThat(ResetLevels.byText("if (rst) y <= x;", "rst")).isEmpty();
    }

    @Test
    void blankingKeepsEveryPlace() {
        Random random = new Random(1);
        List<String> pieces = List.of(
                "// synthesis translate_off",
                "/* pragma translate_on */",
                "-- pragma translate_off",
                "\"",
                "\\",
                "\n",
                "/*",
                "*/",
                "module m(output y);",
                "endmodule",
                "(*",
                "'");
        for (int round = 0; round < 2000; round++) {
            String text = String.join(
                    "", random.ints(12, 0, pieces.size()).mapToObj(pieces::get).toList());
            SourceFile file = new SourceFile(Path.of("f"), round % 2 == 0 ? Language.VERILOG : Language.VHDL, text);

            assertThat(file.code().replaceAll("[^\n]", " ")).isEqualTo(text.replaceAll("[^\n]", " "));
            assertThat(file.isStub("m") && !file.code().contains("output")).isFalse();
        }
    }
}
