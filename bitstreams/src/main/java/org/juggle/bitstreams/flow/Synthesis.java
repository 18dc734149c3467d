package org.juggle.bitstreams.flow;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What Yosys makes of a design for the 7 series: its area, and its longest path without routing. */
public record Synthesis(Area area, int delayPicos) {
    /** Half of the 10 ns cycle; the rest is left for routing. */
    public static final int MAX_DELAY_PICOS = 5_000;

    // Older releases of Yosys print a cell's count after its type, newer ones before.
    private static final Pattern CELL = Pattern.compile("(?m)^ +(?:([A-Z$]\\S*) +(\\d+)|(\\d+) +([A-Z$]\\S*))$");
    private static final Pattern ARRIVAL = Pattern.compile("Latest arrival time in '.*' is (\\d+)");

    /**
     * Synthesizes the module that {@code source} is named after, finding others by name in {@code
     * libraries}. Paths are relative to {@code root} and hold no spaces. Logs stay in {@code work}.
     */
    public static Synthesis run(Path root, Path source, List<Path> libraries, Path work)
            throws IOException, InterruptedException {
        String top = source.getFileName().toString().replaceFirst("\\.v$", "");
        Path cells = work.resolve(top + ".cells");
        Path timing = work.resolve(top + ".timing");
        String synthesis = "synth_xilinx -noiopad -noclkbuf -top " + top;
        String script = String.join(
                "; ",
                "verilog_defaults -add"
                        + libraries.stream().map(path -> " -I" + path).collect(joining()),
                "read_verilog " + source,
                "hierarchy -check -top " + top
                        + libraries.stream().map(path -> " -libdir " + path).collect(joining()),
                // With the hierarchy kept each module is mapped once, which is faster and smaller.
                synthesis + " -run :map_dsp",
                // As in Vivado, a product with a small factor is made of adders, and not of a chain of DSPs.
                "alumacc r:A_WIDTH<=7 r:B_WIDTH<=7 %u t:$mul %i",
                synthesis + " -run map_dsp:",
                "flatten",
                // Yosys gives each flip-flop an inverter of its own for the one active-low reset.
                "opt_merge -share_all t:INV",
                "opt_clean",
                "tee -q -o " + cells + " stat",
                "read_verilog -lib -specify +/xilinx/cells_sim.v",
                "tee -q -o " + timing + " sta");
        Path log = Files.createDirectories(root.resolve(work)).resolve(top + ".log");
        Process yosys = new ProcessBuilder("yosys", "-q", "-p", script)
                .directory(root.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        if (yosys.waitFor() != 0) {
            throw new IOException(
                    "Yosys failed on " + source + ": " + Files.readString(log).strip());
        }
        return parse(Files.readString(root.resolve(cells)), Files.readString(root.resolve(timing)));
    }

    static Synthesis parse(String cells, String timing) throws IOException {
        Area area = Area.NONE;
        for (Matcher cell = CELL.matcher(cells); cell.find(); ) {
            boolean typeFirst = cell.group(1) != null;
            int count = Integer.parseInt(cell.group(typeFirst ? 2 : 3));
            area = area.plus(Area.ofCell(cell.group(typeFirst ? 1 : 4)).times(count));
        }
        Matcher arrival = ARRIVAL.matcher(timing);
        if (area.equals(Area.NONE) || !arrival.find()) {
            throw new IOException("Yosys reported no cells or no timing path");
        }
        return new Synthesis(area, Integer.parseInt(arrival.group(1)));
    }

    /** Whether it fits, and could run at 100 MHz. */
    public boolean meets(Area room) {
        return area.fitsIn(room) && delayPicos <= MAX_DELAY_PICOS;
    }
}
