package org.juggle.system.boards;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.juggle.bitstreams.BitHeader;
import org.juggle.bitstreams.Bitstream;
import org.juggle.bitstreams.BitstreamWriter;
import org.juggle.bitstreams.ColumnRanges;
import org.juggle.bitstreams.Geometry;
import org.juggle.bitstreams.StaticDesign;
import org.juggle.board.file.BoardFile;
import org.juggle.system.support.Run;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The flow under tclsh, with {@code src/test/tcl/vivado.tcl} for Vivado; and its top level under other tools. */
class VivadoFlowTest {
    private static final Path ROOT = Path.of(System.getProperty("juggle.root"));
    private static final Geometry PART = Geometry.XC7Z020;
    private static final String PARTIALS = "src/main/resources/boards/pynq-z1";

    @TempDir
    Path folder;

    private Path out;
    private Path module;

    /** The frames of a pblock. A logic column of 36 frames holds two columns of slices, and a row is 50 high. */
    private static BitSet framesOf(String region) throws Exception {
        Matcher ranges = Pattern.compile("(?s)create_pblock " + region
                        + "\n.*?SLICE_X(\\d+)Y(\\d+):SLICE_X(\\d+)Y(\\d+)" + ".*?RAMB36_X(\\d+)Y\\d+:RAMB36_X(\\d+)")
                .matcher(Files.readString(ROOT.resolve("boards/vivado/regions.xdc")));
        assertThat(ranges.find()).isTrue();
        int[] at = IntStream.rangeClosed(1, 6)
                .map(group -> Integer.parseInt(ranges.group(group)))
                .toArray();
        int[] slices = IntStream.range(0, PART.columnCount(0, 0))
                .filter(column -> PART.columns(0, 0, column, column).cardinality() == 36)
                .toArray();
        BitSet frames = new BitSet();
        for (int row : PART.rowsFromBottom().subList(at[1] / 50, (at[3] + 1) / 50)) {
            frames.or(PART.columns(Geometry.LOGIC_BLOCK, row, slices[at[0] / 2], slices[at[2] / 2]));
            frames.or(PART.columns(Geometry.BRAM_BLOCK, row, at[4], at[5]));
        }
        return frames;
    }

    @BeforeEach
    void prepare() throws Exception {
        out = folder.resolve("the build");
        module = folder.resolve("my module");
        Path verilog = Files.createDirectories(module.resolve("src/main/verilog"));
        Files.writeString(verilog.resolve("small_core.v"), "module small_core ();");
        Files.writeString(verilog.resolve("larger_core.v"), "module larger_core ();");
        Files.writeString(verilog.resolve("very_wide_core.v"), "// slots: 2\nmodule very_wide_core ();");
        Files.writeString(folder.resolve("full.bit"), "the static design");
        Files.writeString(folder.resolve("full.bin"), "abcd1234");
        int[] addresses = PART.frameAddresses();
        for (String region : List.of("r01", "r2", "r3")) {
            BitSet frames = framesOf(region);
            BitstreamWriter partial = new BitstreamWriter(0x03727093);
            for (int at = frames.nextSetBit(0); at >= 0; at = frames.nextSetBit(frames.nextClearBit(at))) {
                partial.frames(addresses[at], new int[(frames.nextClearBit(at) - at) * Geometry.FRAME_WORDS]);
            }
            Files.write(folder.resolve(region + ".bit"), partial.finish(new BitHeader("top", "7z020", "", "")));
        }
    }

    private Run run(Path where, Map<String, String> environment, Object... command) throws Exception {
        ProcessBuilder builder =
                new ProcessBuilder(Stream.of(command).map(String::valueOf).toList()).directory(where.toFile());
        builder.environment().putAll(environment);
        return Run.of(builder, new byte[0]);
    }

    private Run flow(String mode, Map<String, String> environment) throws Exception {
        Files.deleteIfExists(folder.resolve("calls.txt"));
        Path vivado = ROOT.resolve("system-tests/src/test/tcl/vivado.tcl");
        Path script = ROOT.resolve("boards/vivado/build.tcl");
        return run(folder, environment, "tclsh", vivado, script, mode, out, Run.JUGGLE, module);
    }

    private String[] partials() {
        return module.resolve(PARTIALS).toFile().list();
    }

    @Test
    void buildsLocksVerifiesAndWritesWhatABoardNeeds() throws Exception {
        assertThat(flow("cores", Map.of()).err()).contains("there is no static design");
        flow("all", Map.of()).succeeded();
        assertThat(Files.readAllLines(folder.resolve("calls.txt")))
                .containsSubsequence(
                        "write_checkpoint -force static.dcp",
                        "read_checkpoint -cell r01 very_wide.core.dcp",
                        "read_checkpoint -cell r2 larger.core.dcp",
                        "read_checkpoint -cell r3 small.core.dcp",
                        "set_property RESET_AFTER_RECONFIG true r3",
                        "write_checkpoint -force first.dcp",
                        "write_bitstream -force -no_partial_bitfile -bin_file juggle.bit",
                        "lock_design -level routing",
                        "open_checkpoint locked.dcp",
                        "pr_verify first.dcp small_r2.dcp",
                        "write_bitstream -force -cell r2 small_r2.bit")
                .filteredOn(call -> call.startsWith("pr_verify"))
                .hasSize(7);
        assertThat(partials()).hasSize(7).contains("very_wide_r01.bit").doesNotContain("very_wide_r2.bit");
        assertThat(out.resolve("juggle.bin")).hasContent("dcba4321");
        assertThat(out.resolve("juggle.dtbo")).isNotEmptyFile();

        BoardFile board = BoardFile.read(out.resolve("pynq-z1.board"));
        assertThat(board.floorplan().staticDesign()).isEqualTo(StaticDesign.of(folder.resolve("full.bit")));
        assertThat(Files.readString(folder.resolve("calls.txt")))
                .contains("BUILD_ID="
                        + Integer.toUnsignedString(
                                board.expectation().orElseThrow().value()));
        for (String name : partials()) {
            Bitstream partial = Bitstream.parse(Files.readAllBytes(module.resolve(PARTIALS + "/" + name)));
            assertThat(name).endsWith("_" + board.floorplan().areaOf(partial).name() + ".bit");
        }

        Run failing = flow("cores", Map.of("TOO_SLOW", "small r3", "UNVERIFIED", "very_wide r01"));
        assertThat(failing.exit()).isEqualTo(1);
        assertThat(failing.err())
                .contains(
                        "small in r3: it misses timing by 0.25 ns, and 90.91 MHz would pass",
                        "./juggle vivado --mhz 90.91",
                        "very_wide in r01: stand-in",
                        "no region has a partial of very_wide\n");
        assertThat(partials()).hasSize(5).doesNotContain("small_r3.bit", "very_wide_r01.bit");
        assertThat(Files.readString(folder.resolve("calls.txt"))).doesNotContain("lock_design");
    }

    @Test
    void aBuiltCoreGoesToVivadoAsItsSourcesAreAndAnOlderStaticDesignKeepsItsPins() throws Exception {
        Files.writeString(module.resolve("a part.vhd"), "");
        Files.writeString(module.resolve("adder.tcl"), "create_ip -name floating_point");
        for (String name : List.of("small", "larger")) {
            Files.writeString(
                    Files.createDirectories(module.resolve("target/juggle/cores/" + name))
                            .resolve("sources.txt"),
                    "verilog src/main/verilog/" + name + "_core.v\nvhdl a part.vhd\nip adder.tcl\ndefine W=8\nmemory "
                            + name.equals("larger") + "\nslots 1\n");
        }

        flow("all", Map.of()).succeeded();
        assertThat(calls())
                .contains("create_ip -name floating_point")
                .anyMatch(call -> call.startsWith("read_vhdl"))
                .anyMatch(call -> call.matches("synth_design -top larger_core .* -verilog_define W=8"))
                .anyMatch(call -> call.matches("synth_design -top core_without_memory .*JUGGLE_CORE=small_core"));

        Files.delete(out.resolve("work/memory_port"));
        assertThat(flow("cores", Map.of()).err()).contains("larger: it has a memory port");
        assertThat(calls()).anyMatch(call -> call.startsWith("synth_design -top small_core"));
    }

    @Test
    @Tag("long")
    void theClockThatTheFlowNamesPassesAndReachesTheOverlayTheBoardFileAndLaterCores() throws Exception {
        Run slow = flow("all", Map.of("SLOW_STATIC", "11.5"));
        assertThat(slow.exit()).isEqualTo(1);
        assertThat(slow.err()).contains("too slow even without cores", "./juggle vivado --mhz 83.33,");

        flow("all", Map.of("SLOW_STATIC", "11.5", "JUGGLE_MHZ", "83.33")).succeeded();
        assertThat(partials()).hasSize(7);
        assertThat(out.resolve("juggle.dts")).content().contains("assigned-clock-rates = <83333333>");
        assertThat(BoardFile.read(out.resolve("pynq-z1.board")).hertz()).isEqualTo(83_333_333);

        Run later = flow("cores", Map.of("TOO_SLOW", "small r3", "EARLY", "small r2"))
                .succeeded();
        assertThat(later.err())
                .contains("building for 83.33 MHz", "small in r2: it misses a hold time")
                .doesNotContain("small in r3", "--mhz");
        assertThat(flow("cores", Map.of("JUGGLE_MHZ", "100")).err()).contains("the static design runs at 83.33 MHz");
        assertThat(flow("all", Map.of("JUGGLE_MHZ", "125")).err()).contains("from 20 to 100, and not '125'");
    }

    private List<String> calls() throws Exception {
        return Files.readAllLines(folder.resolve("calls.txt"));
    }

    /** Returns a PATH on which this tool comes first. */
    private String pathWith(String tool, String script) throws Exception {
        Path bin = Files.createDirectories(folder.resolve("vivado/" + tool));
        assertThat(Files.writeString(bin.resolve(tool), "#!/bin/sh\n" + script)
                        .toFile()
                        .setExecutable(true))
                .isTrue();
        return bin + ":" + System.getenv("PATH");
    }

    @Test
    void aToolThatFailsEndsTheFlowBeforeItsFirstLongStep() throws Exception {
        assertThat(flow("all", Map.of("PATH", pathWith("dtc", "exit 1"))).err()).contains("device-tree-compiler");
        assertThat(calls()).isEmpty();
    }

    @Test
    void vivadosOwnJavaAndOneSlowCoreDoNotEndTheFlowAndTheNextRunResumes() throws Exception {
        // The slow core is among those that the static design is routed around.
        String path = pathWith("java", "echo UnsupportedClassVersionError >&2; exit 1");
        Run first = flow("all", Map.of("PATH", path, "JAVA_HOME", "", "TOO_SLOW", "very_wide r01"));
        assertThat(first.err()).contains("very_wide in r01: it misses timing", "no region has a partial of very_wide");
        assertThat(partials()).hasSize(6);
        String board = Files.readString(out.resolve("pynq-z1.board"));

        Files.writeString(module.resolve("src/main/resources/unrelated.txt"), "no source of any core");
        flow("all", Map.of()).succeeded();
        assertThat(calls())
                .noneMatch(call -> call.startsWith("synth_design") || call.startsWith("lock_design"))
                .filteredOn(call -> call.startsWith("pr_verify"))
                .containsExactly("pr_verify first.dcp very_wide_r01.dcp");
        assertThat(partials()).hasSize(7);
        assertThat(out.resolve("pynq-z1.board")).hasContent(board);
        assertThat(out.resolve("juggle.bin")).hasContent("dcba4321");
    }

    @Test
    void theShippedBoardFilesHaveThePblocksColumns() throws Exception {
        for (String name : List.of("pynq-z1", "pynq-z2")) {
            for (BoardFile.Region region :
                    BoardFile.read(ROOT.resolve("boards/" + name + ".board")).regions()) {
                assertThat(ColumnRanges.parse(
                                        PART, region.footprint().orElseThrow().value())
                                .positions())
                        .isEqualTo(framesOf(region.name()));
            }
        }
    }

    @Test
    void eachOverlayCompilesAndHasTheDevicesOfItsBoardFile() throws Exception {
        for (String name : List.of("pynq-z1", "kv260")) {
            Path source = ROOT.resolve("boards/" + name + ".dts");
            run(folder, Map.of(), "dtc", "-q", "-@", "-o", "it.dtbo", source).succeeded();
            BoardFile board = BoardFile.read(ROOT.resolve("boards/" + name + ".board"));
            List<String> nodes =
                    new ArrayList<>(List.of(board.buffer().orElseThrow().value()));
            board.interrupts().forEach(interrupt -> nodes.add(interrupt.origin().value()));
            board.windows().forEach(window -> nodes.add("juggle-registers@%x".formatted(window.address() & -1 << 21)));
            assertThat(run(folder, Map.of(), "fdtget", "-l", "it.dtbo", "/fragment@1/__overlay__")
                            .out()
                            .lines())
                    .containsAll(nodes);
            int ofPynq = name.equals("kv260") ? 89 : 29;
            assertThat(Files.readString(source))
                    .contains("<0 " + (ofPynq + 1) + " 4>")
                    .doesNotContain("<0 " + ofPynq);
        }
    }

    @Test
    void theTopLevelElaboratesWithXilinxsPrimitives() throws Exception {
        String script = """
                read_verilog -lib +/xilinx/cells_sim.v +/xilinx/cells_xtra.v
                read_verilog -Irtl/common -Irtl/static rtl/common/*.v rtl/static/*.v rtl/static/zynq/*.v
                hierarchy -check -top zynq_top; proc; flatten; check -assert
                select -assert-count 1 t:ICAPE2; select -assert-count 1 t:PS7; select -assert-count 3 t:juggle_region
                """;
        run(ROOT, Map.of(), "yosys", "-q", "-s", Files.writeString(folder.resolve("top.ys"), script))
                .succeeded();
    }

    @Test
    void theTopLevelCarriesRegistersBurstsAndInterrupts() throws Exception {
        String script = "iverilog -g2012 -o \"$0\" -s zynq_top -Pzynq_top.BUILD_ID=2011 -Irtl/common "
                + "-Irtl/static -yrtl/common "
                + "-DJUGGLE_CORE=echo_core rtl/adapters/core_without_memory.v "
                + "-yrtl/static -yrtl/static/zynq system-tests/src/test/verilog/zynq_bench.v "
                + "drivers-jni/src/test/verilog/echo_core.v rtl/static/zynq/zynq_top.v && vvp \"$0\"";
        assertThat(run(ROOT, Map.of(), "sh", "-c", script, folder.resolve("bench"))
                        .succeeded()
                        .out())
                .contains("passed");
    }
}
