package org.juggle.flow;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.juggle.flow.hdl.Design;
import org.juggle.flow.hdl.DesignException;
import org.juggle.flow.hdl.Tool;
import org.juggle.flow.residue.Residue;

/** Establishes that a core holds nothing after a reset. Whatever cannot be established counts against the core. */
final class Forgetting {
    /** How long the drivers must hold a reset. Wiping a block RAM of 256 words fits into it. */
    static final int RESET_CYCLES = 300;

    private static final int SHOWN_NAMES = 8;
    private static final String NOT_KNOWN = "is not known to forget in a reset, as ";
    private static final Pattern DEPENDS_ON_TOOL =
            Pattern.compile("(?i)`(ifn?def|elsif)\\s+(yosys|(system)?veril\\w*)\\b|translate_off");
    private static final Pattern CHANGES_THE_DESIGN = Pattern.compile("(-[DUGfFI]|-pvalue|\\+define|\\+incdir).*");

    private final BuildFolder buildFolder;
    private final CoreSource core;
    private final Design design;
    private final Duration limit;

    Forgetting(BuildFolder buildFolder, CoreSource core, Design design, Duration limit) {
        this.buildFolder = buildFolder;
        this.core = core;
        this.design = design;
        this.limit = limit;
    }

    /** Empty if the core forgets, and otherwise the rest of a sentence about it. It is kept for this digest. */
    Optional<String> doubt(String digest) throws IOException, InterruptedException {
        Path record = design.work().resolve("forgetting.checked");
        try {
            String key =
                    digest + " " + RESET_CYCLES + " " + limit + " " + Tool.run(design.root(), List.of("yosys", "-V"));
            Path file = buildFolder.project.resolve(record);
            List<String> lines = Files.exists(file) ? Files.readAllLines(file) : List.of();
            if (lines.size() != 2 || !lines.get(0).equals(key)) {
                lines = List.of(key, examine());
                buildFolder.writeLines(record, lines);
            }
            return Optional.of(lines.get(1)).filter(doubt -> !doubt.isEmpty());
        } catch (DesignException noYosys) {
            return Optional.of(NOT_KNOWN + noYosys.getMessage());
        }
    }

    private String examine() throws IOException, InterruptedException {
        if (!design.vendorBlocks().isEmpty()) {
            return NOT_KNOWN + "Xilinx's floating-point IP is a black box";
        } else if (core.flags().stream().anyMatch(CHANGES_THE_DESIGN.asMatchPredicate())) {
            return NOT_KNOWN + "its verilatorFlags change the design, and Yosys does not get them";
        }
        try {
            List<String> kept = residue(design.readingByYosys());
            if (kept.isEmpty()
                    && design.files().stream()
                            .anyMatch(
                                    file -> DEPENDS_ON_TOOL.matcher(file.text()).find())) {
                kept = residue(readingAsSimulated());
            }
            return kept.isEmpty() ? "" : "keeps " + listed(kept) + " through a reset";
        } catch (DesignException | IllegalArgumentException e) {
            return NOT_KNOWN + String.valueOf(e.getMessage()).replaceFirst("(?s)\n.*", "");
        }
    }

    private String listed(List<String> names) throws IOException {
        Path all = design.work().resolve("kept.txt");
        buildFolder.writeLines(all, names);
        return names.stream().limit(SHOWN_NAMES).collect(joining(", "))
                + (names.size() > SHOWN_NAMES
                        ? " and " + (names.size() - SHOWN_NAMES) + " more (see " + all + ")"
                        : "");
    }

    /** The virtual board runs what Verilator reads, which may be more than what synthesis does. */
    private List<String> readingAsSimulated() throws IOException, DesignException, InterruptedException {
        Path text = design.work().resolve("simulated.sv");
        buildFolder.writeLines(text, List.of(design.preprocessed()));
        return List.of("read_verilog -defer -sv " + text);
    }

    private List<String> residue(List<String> reading) throws IOException, DesignException, InterruptedException {
        Path netlist = design.work().resolve("netlist.btor");
        Path script = design.work().resolve("forgetting.ys");
        buildFolder.writeLines(
                script, Stream.concat(reading.stream(), lowering(netlist)).toList());
        Tool.Outcome yosys = Tool.attempt(
                design.root(), List.of("yosys", "-q", "-s", script.toString()), taken -> taken.compareTo(limit) > 0);
        if (!yosys.succeeded()) {
            String error = Synthesis.errorOf(yosys);
            throw new DesignException(
                    yosys.ranOutOfTime()
                            ? error
                            : error.contains("selection is not empty")
                                    ? "not all of it runs on the rising edge of clk"
                                    : "Yosys cannot read it: " + error);
        }
        try (Stream<String> lines = Files.lines(design.root().resolve(netlist), ISO_8859_1)) {
            return Residue.after(RESET_CYCLES, lines);
        }
    }

    /** Yosys refuses to write a black box, or a loop of logic. */
    private Stream<String> lowering(Path netlist) {
        String powersOfTwo = IntStream.rangeClosed(1, 22)
                .mapToObj(bits -> " r:SIZE=" + (1 << bits) + " %d")
                .collect(joining());
        return Stream.of(
                "hierarchy -check -top " + design.top(),
                "proc -noopt",
                "chformal -remove",
                "delete t:$print",
                "opt_expr -undriven -keepdc",
                "opt_clean",
                "setattr -mod -unset keep_hierarchy",
                "setattr -unset keep_hierarchy",
                "flatten",
                "opt_clean",
                // BTOR has one clock.
                "select -assert-none t:$*dff* t:$memwr* %u w:clk %co1:+[CLK] r:CLK_POLARITY>0 %i %d",
                "memory_collect",
                // It also has a word for each address, so other memories become registers.
                "memory_map t:$mem_v2" + powersOfTwo + " t:$mem_v2 r:OFFSET=0 %d %u",
                "async2sync",
                "dffunmap",
                "write_btor " + netlist);
    }
}
