package org.juggle.bitstreams.flow;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;

/** {@code AreaReport CHECKOUT [NAME...]}: synthesizes the static design and the cores, and fails past a limit. */
public final class AreaReport {
    /** Table 2 of Rellermeyer and Küpfer (Middleware 2011), on a Virtex-II Pro. */
    private static final Map<String, Integer> PAPER_FLIP_FLOPS =
            Map.of("add", 176, "mul", 144, "des", 513, "tdes", 1527);

    private static final String ROW = "%-10s %7s %7s %9s %7s %5s %8s  %s%n";

    private record Design(String name, Path project, Path source, List<Path> libraries, Area room) {}

    private AreaReport() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Path root = Path.of(args[0]).toAbsolutePath();
        List<String> wanted = List.of(args).subList(1, args.length);
        List<Design> designs = designs(root);
        List<String> known = designs.stream().map(Design::name).toList();
        if (!known.containsAll(wanted)) {
            System.err.println("juggle: the designs are " + String.join(", ", known));
            System.exit(2);
        }
        ExecutorService workers =
                Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
        Map<Design, Future<Synthesis>> results = new LinkedHashMap<>();
        for (Design design : designs) {
            if (wanted.isEmpty() || wanted.contains(design.name)) {
                results.put(
                        design,
                        workers.submit(() -> Synthesis.run(
                                design.project, design.source, design.libraries, Path.of("target/area"))));
            }
        }
        workers.shutdown();
        System.exit(print(results) ? 0 : 1);
    }

    private static boolean print(Map<Design, Future<Synthesis>> results) throws InterruptedException {
        System.out.println("Yosys estimates for the 7 series, without place and route. Delay is logic only.");
        System.out.printf(ROW, "design", "LUT", "FF", "paper FF", "BRAM36", "DSP", "delay", "");
        boolean allMet = true;
        for (Map.Entry<Design, Future<Synthesis>> entry : results.entrySet()) {
            Design design = entry.getKey();
            try {
                Synthesis result = entry.getValue().get();
                boolean met = result.meets(design.room);
                printRow(design.name, result.area(), result.delayPicos(), met ? "ok" : "OVER THE LIMIT");
                allMet &= met;
            } catch (ExecutionException e) {
                System.out.println(
                        design.name + ": " + requireNonNull(e.getCause()).getMessage());
                allMet = false;
            }
        }
        printRow("one slot", Area.SLOT, Synthesis.MAX_DELAY_PICOS, "limit of a core, for each slot that it asks for");
        printRow("the rest", Area.STATIC, Synthesis.MAX_DELAY_PICOS, "limit of the static design");
        return allMet;
    }

    private static void printRow(String name, Area area, int delayPicos, String verdict) {
        String paper =
                PAPER_FLIP_FLOPS.containsKey(name) ? PAPER_FLIP_FLOPS.get(name).toString() : "-";
        String delay = String.format(Locale.ROOT, "%.2f ns", delayPicos / 1000.0);
        System.out.printf(
                ROW, name, area.luts(), area.flipFlops(), paper, (area.bram18() + 1) / 2, area.dsps(), delay, verdict);
    }

    private static List<Design> designs(Path root) throws IOException {
        List<Design> designs = new ArrayList<>();
        designs.add(new Design(
                "static", root, Path.of("rtl/static/juggle_static.v"), list(root, Path.of("rtl")), Area.STATIC));
        for (Path module : list(root, Path.of("comodules"))) {
            Path project = root.resolve(module);
            for (CoreSource core : CoreSource.in(project)) {
                designs.add(new Design(
                        core.name(),
                        project,
                        core.file(),
                        new Workshop(project).libraries(),
                        Area.SLOT.times(core.slots())));
            }
        }
        return designs;
    }

    private static List<Path> list(Path root, Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(root.resolve(folder))) {
            return entries.filter(Files::isDirectory)
                    .map(root::relativize)
                    .sorted()
                    .toList();
        }
    }
}
