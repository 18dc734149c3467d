package org.juggle.flow;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.juggle.flow.hdl.Design;
import org.juggle.flow.hdl.DesignException;
import org.juggle.flow.hdl.Tool;

/** What Yosys makes of a design for the 7 series: its area, its longest path without routing, and its fan-out. */
public record Synthesis(Area area, int delayPicos, FanOut fanOut) {
    /** Half of the 10 ns cycle; the rest is left for routing. */
    public static final int MAX_DELAY_PICOS = 5_000;

    // Older releases of Yosys print a cell's count after its type, newer ones before.
    private static final Pattern CELL = Pattern.compile("(?m)^ +(?:([A-Z$]\\S*) +(\\d+)|(\\d+) +([A-Z$]\\S*))$");
    private static final Pattern ARRIVAL = Pattern.compile("Latest arrival time in '.*' is (\\d+)");

    /** What timing analysis may take, beyond as long as synthesis took. On a loop of logic it never ends. */
    private static final Duration TIMING_GRACE = Duration.ofSeconds(10);

    /**
     * Synthesizes a design. Its reports stay in the design's work folder, whose path holds no spaces.
     *
     * @throws DesignException with one line that says why there is no estimate
     */
    static Synthesis run(Design design, Duration limit) throws IOException, DesignException, InterruptedException {
        if (!design.vendorBlocks().isEmpty()) {
            throw new DesignException("only Vivado can synthesize Xilinx's floating-point IP");
        }
        Path cells = design.root().resolve(design.work()).resolve("cells.txt");
        Files.deleteIfExists(cells);
        Tool.Outcome yosys = Tool.attempt(
                design.root(), List.of("yosys", "-q", "-s", scriptFor(design).toString()), lateness(cells, limit));
        if (yosys.ranOutOfTime()) {
            throw new DesignException(
                    Files.exists(cells)
                            ? "Yosys's timing analysis did not end, as happens on a loop of logic without a register"
                            : "Yosys did not end in " + limit.toSeconds() + " s");
        } else if (!yosys.succeeded()) {
            throw new DesignException("Yosys cannot read it: " + errorOf(yosys));
        }
        Path netlist = design.root().resolve(netlistOf(design));
        try (Stream<String> lines = Files.lines(netlist, ISO_8859_1)) {
            String timing = Files.readString(design.root().resolve(timingOf(design)));
            return parse(Files.readString(cells), timing, FanOut.largestIn(lines));
        } finally {
            Files.deleteIfExists(netlist);
        }
    }

    private static Path netlistOf(Design design) {
        return design.work().resolve("netlist.blif");
    }

    static Path timingOf(Design design) {
        return design.work().resolve("timing.txt");
    }

    private static Predicate<Duration> lateness(Path cells, Duration limit) {
        Duration[] allowed = {limit};
        return elapsed -> {
            Duration enough = elapsed.multipliedBy(2).plus(TIMING_GRACE);
            if (Files.exists(cells) && enough.compareTo(allowed[0]) < 0) {
                allowed[0] = enough;
            }
            return elapsed.compareTo(allowed[0]) > 0;
        };
    }

    static String errorOf(Tool.Outcome yosys) {
        return yosys.output().lines().reduce("", (first, line) -> first.contains("ERROR") ? first : line);
    }

    private static Path scriptFor(Design design) throws IOException {
        List<String> script = new ArrayList<>(design.readingByYosys());
        String synthesis = "synth_xilinx -noiopad -noclkbuf -top " + design.top();
        script.addAll(List.of(
                "hierarchy -check -top " + design.top(),
                // Synthesis would begin by also reading the primitives that it never makes, which takes a second.
                "read_verilog -lib -specify +/xilinx/cells_sim.v",
                "hierarchy -check -top " + design.top(),
                // With the hierarchy kept each module is mapped once, which is faster and smaller.
                synthesis + " -run prepare:map_dsp",
                // As in Vivado, a product with a small factor is made of adders, and not of a chain of DSPs.
                "alumacc r:A_WIDTH<=7 r:B_WIDTH<=7 %u t:$mul %i",
                synthesis + " -run map_dsp:",
                "flatten",
                // Yosys gives each flip-flop an inverter of its own for the one active-low reset.
                "opt_merge -share_all t:INV",
                "opt_clean",
                "write_blif -noalias " + netlistOf(design),
                "tee -q -o " + design.work().resolve("cells.txt") + " stat",
                "read_verilog -lib -specify +/xilinx/cells_sim.v",
                "tee -q -o " + timingOf(design) + " sta"));
        Files.write(design.root().resolve(design.work()).resolve("synthesis.ys"), script);
        return design.work().resolve("synthesis.ys");
    }

    /** What the last run has counted, if it got so far. */
    static Optional<Area> areaAlone(Design design) throws IOException {
        Path cells = design.root().resolve(design.work()).resolve("cells.txt");
        try {
            return design.vendorBlocks().isEmpty() && Files.exists(cells)
                    ? Optional.of(areaOf(Files.readString(cells))).filter(area -> !area.equals(Area.NONE))
                    : Optional.empty();
        } catch (DesignException unknownCell) {
            return Optional.empty();
        }
    }

    private static Area areaOf(String cells) throws DesignException {
        Area area = Area.NONE;
        for (Matcher cell = CELL.matcher(cells); cell.find(); ) {
            boolean typeFirst = cell.group(1) != null;
            int count = Integer.parseInt(cell.group(typeFirst ? 2 : 3));
            area = area.plus(Area.ofCell(cell.group(typeFirst ? 1 : 4)).times(count));
        }
        return area;
    }

    static Synthesis parse(String cells, String timing, FanOut fanOut) throws DesignException {
        Area area = areaOf(cells);
        Matcher arrival = ARRIVAL.matcher(timing);
        if (area.equals(Area.NONE) || !arrival.find()) {
            throw new DesignException("Yosys reported no cells or no timing path");
        }
        return new Synthesis(area, Integer.parseInt(arrival.group(1)), fanOut);
    }

    /** Whether it fits, and could run at 100 MHz. */
    public boolean meets(Area room) {
        return area.fitsIn(room) && delayPicos <= MAX_DELAY_PICOS;
    }
}
