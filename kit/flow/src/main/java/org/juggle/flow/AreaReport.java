package org.juggle.flow;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.juggle.flow.hdl.DesignException;
import org.juggle.flow.hdl.Tool;

/** {@code AreaReport CHECKOUT [NAME...]}: synthesizes the static design and the cores, and fails past a limit. */
public final class AreaReport {
    /** Table 2 of Rellermeyer and Küpfer (Middleware 2011), on a Virtex-II Pro. */
    private static final Map<String, Integer> PAPER_FLIP_FLOPS =
            Map.of("add", 176, "mul", 144, "des", 513, "tdes", 1527);

    private static final String ROW = "%-10s %7s %7s %9s %7s %5s %8s %8s  %s%n";

    private AreaReport() {}

    public static void main(String[] args) throws IOException, DesignException, InterruptedException {
        Path root = Path.of(args[0]).toAbsolutePath();
        List<String> wanted = List.of(args).subList(1, args.length);
        List<OwnDesign> designs = OwnDesign.allIn(root, Path.of("target/area"), Map.of());
        OwnDesign.requireKnown(wanted, designs);
        ExecutorService workers =
                Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
        Map<OwnDesign, Future<Synthesis>> results = new LinkedHashMap<>();
        for (OwnDesign design : designs) {
            if (wanted.isEmpty() || wanted.contains(design.name())) {
                results.put(design, workers.submit(() -> Synthesis.run(design.design(), Tool.USUAL_LIMIT)));
            }
        }
        workers.shutdown();
        System.exit(print(results) ? 0 : 1);
    }

    private static boolean print(Map<OwnDesign, Future<Synthesis>> results) throws InterruptedException {
        System.out.println("Yosys estimates for the 7 series, without place and route. Delay is logic only.");
        System.out.printf(ROW, "design", "LUT", "FF", "paper FF", "BRAM36", "DSP", "delay", "fan-out", "");
        boolean allMet = true;
        for (Map.Entry<OwnDesign, Future<Synthesis>> entry : results.entrySet()) {
            OwnDesign design = entry.getKey();
            try {
                Synthesis result = entry.getValue().get();
                List<String> objections = design.objectionsTo(result);
                String verdict = objections.isEmpty() ? "ok" : "OVER THE LIMIT: " + String.join("; ", objections);
                printRow(
                        design.name(),
                        result.area(),
                        result.delayPicos(),
                        result.fanOut().loads(),
                        verdict);
                allMet &= objections.isEmpty();
            } catch (ExecutionException e) {
                System.out.println(
                        design.name() + ": " + requireNonNull(e.getCause()).getMessage());
                allMet = false;
            }
        }
        printRow("one slot", Area.SLOT, OwnDesign.CORE_PICOS, FanOut.LARGE, "limit of a core, for each of its slots");
        printRow("the rest", Area.STATIC, OwnDesign.STATIC_PICOS, FanOut.LARGE, "limit of the static design");
        return allMet;
    }

    private static void printRow(String name, Area area, int delayPicos, int loads, String verdict) {
        String paper =
                PAPER_FLIP_FLOPS.containsKey(name) ? PAPER_FLIP_FLOPS.get(name).toString() : "-";
        String delay = String.format(Locale.ROOT, "%.2f ns", delayPicos / 1000.0);
        System.out.printf(
                ROW,
                name,
                area.luts(),
                area.flipFlops(),
                paper,
                (area.bram18() + 1) / 2,
                area.dsps(),
                delay,
                loads,
                verdict);
    }
}
