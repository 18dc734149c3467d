package org.juggle.system.authoring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.juggle.system.authoring.ImportedProject.CORES;
import static org.juggle.system.authoring.ImportedProject.SAMPLES;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.juggle.system.support.Manual;
import org.juggle.system.support.Run;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Imports the cores in {@code src/test/resources/cores}, which are written as other people and tools write theirs. */
class ExistingCoreTest {
    @TempDir
    Path folder;

    private ImportedProject it;

    @BeforeEach
    void openTheProject() {
        it = new ImportedProject(folder);
    }

    @Test
    void theTutorialWorks() throws Exception {
        Manual.follow("existing-core.md", folder);

        Files.writeString(folder.resolve("wrong.txt"), "\uFEFF# saved on Windows\r\napply([1, 256])\r\n");
        it.juggle("check", "runs/target/runs.jar", "--samples", "wrong.txt")
                .failedInOneLine(1, "wrong.txt:2: 256 is no byte");
    }

    @Test
    void anArchiveFromHlsWithPointersAndFloatsPassesAndAStrayCoreDoesNot() throws Exception {
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(folder.resolve("ip.zip")));
                Stream<Path> files = Files.walk(CORES.resolve("hls"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                zip.putNextEntry(new ZipEntry(CORES.relativize(file).toString()));
                Files.copy(file, zip);
            }
        }
        assertThat(it.juggle("import", "ip.zip", "it").succeeded().out())
                .contains("the top module scale", "x is a pointer");
        it.writeInJava("""
                if (n < 0 || n > Math.min(x.length, y.length)) throw new IllegalArgumentException();
                for (int i = 0; i < n; i++) y[i] = a * x[i];
                return Float.intBitsToFloat(n + 1);""");
        it.edit("ItHardware.java", "@Pointer(X)", "@Pointer(value = X, length = \"n\")");

        Files.writeString(folder.resolve(SAMPLES), "tolerance 1e-7\napply([1, 1e-40], [0, 0], 1, 2)");

        assertThat(it.juggle("build", "it").succeeded().err())
                .contains("no estimate", "subnormal", "not known to forget");

        assertThat(it.check(
                                "apply([1, -2.5, 3e20, 0.1, 7, 1e38], 0*8, 3.3, 5)\napply(1.5*40, 0*40, -1, 40)",
                                "--tolerance",
                                1e-7)
                        .succeeded()
                        .out())
                .contains("agree on 120 calls", "no estimate");
        assertThat(it.juggle("run", "--deploy", "it/target", "-c", "juggle:list")
                        .out())
                .contains("not known to fit a real region");
        assertThat(it.check("apply([1, 1e-40], [0, 0], 1, 2)").out())
                .contains("argument2[1] is 1.0E-40 in Java, and 0.0 in hardware", "--tolerance");
        assertThat(it.check("apply(1*3, 0*2, 1, 3)").out())
                .contains(
                        "the core wrote outside its call's buffers, in a burst at byte 8 of buffer 2", "must decline");
    }

    @Tag("long")
    @Test
    void whateverACoreDoesInSimulationIsAFaultWithItsLine() throws Exception {
        Files.writeString(folder.resolve("rogue.sv"), """
                module rogue (input clk, input [2:0] mode, output [2:0] same);
                    wire swing = mode == 5 ? !swing : 1'b0;
                    reg [2:0] seen;
                    assign same = mode ^ {2'd0, swing};
                    always @(posedge clk) begin
                        if (mode == 1) $finish;
                        if (mode == 2) $stop;
                        if (mode == 3) $error("three is %0d", mode);
                        assert (mode != 4);
                        while (mode == 6) seen = seen + 1;
                        if (mode == 7 && seen != 7) $display("seven");
                        seen = mode;
                    end
                endmodule
                """);
        it.juggle("import", "rogue.sv", "it").succeeded();
        it.writeInJava("return mode;");
        it.buildWith("apply(0)");

        for (Map.Entry<Integer, String> fault : Map.of(
                        1, "rogue.sv:6: it ran $finish",
                        2, "rogue.sv:7: it ran $stop",
                        3, "three is 3",
                        4, "rogue.sv:9: Assertion failed",
                        5, "rogue.sv:2: its logic never settles",
                        6, "a loop never ends, at src/main/verilog/imported/rogue.sv:10")
                .entrySet()) {
            Run run = it.check("apply(" + fault.getKey() + ")");
            assertThat(run.exit()).isOne();
            assertThat(run.out()).contains(fault.getValue());
        }
        assertThat(it.check("apply(7)").succeeded().err()).containsPattern("core, cycle \\d+: seven");
    }

    @Tag("long")
    @Test
    void severalStreamsInSystemVerilogAndVhdlPass() throws Exception {
        assertThat(it.juggle("import", CORES.resolve("mixed"), "it", "--define", "OFFSET=5")
                        .succeeded()
                        .out())
                .contains("GHDL");
        it.writeInJava("""
                if (left.length != right.length || both.length != left.length) throw new IllegalArgumentException();
                int[] sums = new int[left.length];
                for (int i = 0; i < sums.length; i++) {
                    int[] halved = {left[i] >> 1, left[i] / 2, Math.floorMod(left[i], 7), (short) Math.abs(left[i])};
                    sums[i] = halved[right[i] & 3] + 5 + 3 * (right[i] >> 2 & 3) * (right[i] >> 2 & 3);
                    both[i] = (right[i] & 0xFF) << 16 | left[i] & 0xFFFF;
                }
                return sums;""");
        it.edit(
                "ItHardware.java",
                "right.length == left.length",
                "right.length == left.length && both.length == left.length");
        it.juggle("build", "it").succeeded();

        assertThat(it.check("").succeeded().out()).contains("agree", "GHDL");
    }

    @Tag("long")
    @Test
    void twoWideMastersWithLongBurstsPass() throws Exception {
        it.juggle("import", CORES.resolve("wide"), "it").succeeded();
        it.writeInJava("System.arraycopy(src, 0, dst, 0, 16 * count);");
        assertThat(it.buildWith("apply(random*64, random*64, 4)").err()).doesNotContain("UNOPTFLAT");

        it.check(Stream.of(1, 8, 128, 129, 256)
                        .map(count -> "apply(random*4096, random*4100, " + count + ")\n")
                        .reduce("", String::concat))
                .succeeded();
    }

    @Tag("long")
    @Test
    void theFloatingPointModelsComputeAsJavaDoesButForSubnormals() throws Exception {
        it.juggle("import", CORES.resolve("floats"), "it").succeeded();
        it.edit("ItInJava.java", "    @Override", """
                static float flush(float x) { return Math.abs(x) < Float.MIN_NORMAL ? Math.copySign(0, x) : x; }
                static double flush(double x) { return Math.abs(x) < Double.MIN_NORMAL ? Math.copySign(0, x) : x; }
                static int bits(float x) { return Float.floatToIntBits(flush(x)); }
                @Override""");
        it.writeInJava("""
                float x = flush(a), y = flush(b);
                double u = flush(Double.longBitsToDouble(c)), v = flush(Double.longBitsToDouble(d));
                long minus = Double.doubleToLongBits(flush(u - v)), over = Double.doubleToLongBits(flush(u / v));
                boolean nan = x != x || y != y;
                boolean[] holds = {nan, x < y, x == y, x <= y, x > y, x != y, x >= y, x == y};
                int code = (how & 7) < 7 ? 0 : (nan ? 8 : 0) | (x > y ? 4 : 0) | (x < y ? 2 : 0);
                return new int[] {bits((how & 1) == 0 ? x + y : x - y), bits(x * y), bits(x / y), bits((float) c),
                    bits((float) u), x != x ? Integer.MIN_VALUE : (int) Math.rint(x), (int) minus, (int) (minus >> 32),
                    (int) over, (int) (over >> 32), code | (holds[how & 7] ? 1 : 0)};""");
        it.juggle("build", "it").succeeded();

        it.juggle("check", "it/target/it.jar", "--calls", 12_000).succeeded();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "module a(input x); endmodule module b(input x); endmodule|1|choose one with --top: a, b",
                "module a(input x); BUFG buffer(x); endmodule|1|No source declares BUFG",
                "module a(input x; endmodule|1|core.v:1:",
                "no Verilog at all|1|has no module",
                "module a(inout pin, input x); endmodule|0|Not connected: pin, an inout",
                "module a(output [3:0] m_address0, input [7:0] m_q0); assign m_address0 = 0; endmodule"
                        + "|0|Not connected: m, the port of a RAM"
            })
    void whatCannotBeImportedIsNamed(String source, int exit, String message) throws Exception {
        Files.writeString(Files.createDirectory(folder.resolve("rtl")).resolve("core.v"), source);

        Run run = it.juggle("import", "rtl", "it");

        assertThat(run.out() + run.err()).contains(message);
        assertThat(List.of(run.exit(), Files.exists(folder.resolve("it")))).containsExactly(exit, exit == 0);
    }
}
