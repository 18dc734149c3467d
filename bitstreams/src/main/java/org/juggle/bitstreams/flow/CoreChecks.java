package org.juggle.bitstreams.flow;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.juggle.bitstreams.virtual.VirtualRegion;

/** Lint, ports, area and delay. A core that has passed is not checked again until a source changes. */
final class CoreChecks {
    private static final int MOST_SLOTS = Stream.of(VirtualRegion.values())
            .mapToInt(region -> region.slots().size())
            .max()
            .orElseThrow();
    private static final Pattern SIGNAL_ON_PATH = Pattern.compile("(?m)^ {11}\\\\(?:\\S*\\.)?(\\w+)\\b");

    private static final Pattern LINE_ON_PATH =
            Pattern.compile("\\$(\\w+)\\$(" + Workshop.SOURCES + "/[\\w/.]+:[1-9]\\d*)");

    /** What a core takes. */
    record Verdict(int slots, String summary) {}

    private CoreChecks() {}

    static Verdict run(Workshop workshop, CoreSource core) throws IOException, FlowException, InterruptedException {
        Path record = Workshop.FOLDER.resolve(core.name() + ".checked");
        String digest = workshop.digestOfSources();
        List<String> last = Files.exists(workshop.project.resolve(record))
                ? Files.readAllLines(workshop.project.resolve(record))
                : List.of();
        if (last.size() == 3 && last.get(0).equals(digest)) {
            return new Verdict(Integer.parseInt(last.get(1)), last.get(2));
        }
        lint(workshop, core);
        SocketCheck.check(workshop, core);
        Verdict verdict = synthesize(workshop, core);
        workshop.write(record, (digest + "\n" + verdict.slots + "\n" + verdict.summary + "\n").getBytes(UTF_8));
        return verdict;
    }

    private static void lint(Workshop workshop, CoreSource core)
            throws IOException, FlowException, InterruptedException {
        List<String> command = new ArrayList<>(List.of("verilator", "--lint-only", "-Wall"));
        workshop.libraries().forEach(folder -> command.addAll(List.of("-y", folder.toString())));
        Workshop.filesIn(workshop.project.resolve(Workshop.SOURCES), ".vlt")
                .forEach(waivers -> command.add(waivers.toString()));
        command.add(core.file().toString());
        workshop.run(command.toArray(String[]::new));
    }

    private static Verdict synthesize(Workshop workshop, CoreSource core)
            throws IOException, FlowException, InterruptedException {
        Synthesis result;
        try {
            result = Synthesis.run(workshop.project, core.file(), workshop.libraries(), Workshop.FOLDER);
        } catch (IOException | IllegalArgumentException e) {
            throw new FlowException(core.place() + e.getMessage());
        }
        int slots = core.slots();
        while (slots <= MOST_SLOTS && !result.area().fitsIn(Area.SLOT.times(slots))) {
            slots++;
        }
        if (slots > MOST_SLOTS) {
            throw new FlowException(core.place() + core.top() + " fits no region: it takes "
                    + result.area().describe() + ", and the largest has " + MOST_SLOTS + " slots, with "
                    + Area.SLOT.times(MOST_SLOTS).describe());
        }
        String delay = String.format(Locale.ROOT, "%.2f ns of logic delay", result.delayPicos() / 1000.0);
        if (result.delayPicos() > Synthesis.MAX_DELAY_PICOS) {
            throw new FlowException(core.place() + core.top() + " has " + delay
                    + ", and 100 MHz allows 5; put a register into its longest path" + longestPath(workshop, core));
        }
        return new Verdict(slots, result.area().describe() + ", " + delay + " (Yosys's estimates)");
    }

    /** A line for each of the author's signals and operators on the path, which the report lists from its end. */
    private static String longestPath(Workshop workshop, CoreSource core) throws IOException {
        Path report = Workshop.FOLDER.resolve(core.top() + ".timing");
        String path = Files.readString(workshop.project.resolve(report));
        Set<String> signals = SIGNAL_ON_PATH
                .matcher(path)
                .results()
                .map(signal -> signal.group(1))
                .collect(Collectors.toCollection(LinkedHashSet::new));
        Deque<String> places = new ArrayDeque<>();
        for (String signal : signals) {
            Pattern assignment = Pattern.compile("\\b" + signal + "\\b(\\[[^]]*])* *<?=[^=]");
            for (Path file : Workshop.filesIn(workshop.project.resolve(Workshop.SOURCES), ".v")) {
                List<String> lines = Files.readAllLines(file, ISO_8859_1);
                IntStream.range(0, lines.size())
                        .filter(line -> assignment.matcher(lines.get(line)).find())
                        .max()
                        .ifPresent(line -> places.push("\n" + workshop.project.relativize(file) + ":" + (line + 1)
                                + ": " + signal + " is on that path"));
            }
        }
        LINE_ON_PATH
                .matcher(path)
                .results()
                .forEach(cell -> places.push("\n" + cell.group(2) + ": a " + cell.group(1) + " here is on that path"));
        return places.stream().distinct().collect(joining()) + "\n" + report + " has the whole path";
    }
}
