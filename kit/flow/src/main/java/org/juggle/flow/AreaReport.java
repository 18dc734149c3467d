package org.juggle.flow;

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
import org.juggle.flow.hdl.Design;
import org.juggle.flow.hdl.DesignException;
import org.juggle.flow.hdl.Sources;
import org.juggle.flow.hdl.Tool;

/** {@code AreaReport CHECKOUT [NAME...]}: synthesizes the static design and the cores, and fails past a limit. */
public final class AreaReport {
    /** Table 2 of Rellermeyer and Küpfer (Middleware 2011), on a Virtex-II Pro. */
    private static final Map<String, Integer> PAPER_FLIP_FLOPS =
            Map.of("add", 176, "mul", 144, "des", 513, "tdes", 1527);

    private static final String ROW = "%-10s %7s %7s %9s %7s %5s %8s  %s%n";

    private record Entry(String name, Design design, Area room) {}

    private AreaReport() {}

    public static void main(String[] args) throws IOException, DesignException, InterruptedException {
        Path root = Path.of(args[0]).toAbsolutePath();
        List<String> wanted = List.of(args).subList(1, args.length);
        List<Entry> designs = designs(root);
        List<String> known = designs.stream().map(Entry::name).toList();
        if (!known.containsAll(wanted)) {
            System.err.println("juggle: the designs are " + String.join(", ", known));
            System.exit(2);
        }
        ExecutorService workers =
                Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
        Map<Entry, Future<Synthesis>> results = new LinkedHashMap<>();
        for (Entry design : designs) {
            if (wanted.isEmpty() || wanted.contains(design.name)) {
                results.put(design, workers.submit(() -> Synthesis.run(design.design, Tool.USUAL_LIMIT)));
            }
        }
        workers.shutdown();
        System.exit(print(results) ? 0 : 1);
    }

    private static boolean print(Map<Entry, Future<Synthesis>> results) throws InterruptedException {
        System.out.println("Yosys estimates for the 7 series, without place and route. Delay is logic only.");
        System.out.printf(ROW, "design", "LUT", "FF", "paper FF", "BRAM36", "DSP", "delay", "");
        boolean allMet = true;
        for (Map.Entry<Entry, Future<Synthesis>> entry : results.entrySet()) {
            Entry design = entry.getKey();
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

    private static List<Entry> designs(Path root) throws IOException, DesignException, InterruptedException {
        List<Entry> designs = new ArrayList<>();
        Path work = Path.of("target/area");
        Sources rtl = new Sources(root, List.of(Path.of("rtl")));
        designs.add(new Entry("static", new Design(rtl, "juggle_static", List.of(), work), Area.STATIC));
        for (Path module : list(root, Path.of("comodules"))) {
            Path project = root.resolve(module);
            if (Files.isDirectory(project.resolve(BuildFolder.SOURCES))) {
                Sources sources = new BuildFolder(project).sources();
                for (CoreSource core : CoreSource.in(sources)) {
                    Design design = new Design(sources, core.top(), core.defines(), work.resolve(core.name()));
                    designs.add(new Entry(core.name(), design, Area.SLOT.times(core.slots())));
                }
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
