package org.juggle.flow;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.juggle.bitstreams.virtual.VirtualRegion;
import org.juggle.flow.hdl.Design;
import org.juggle.flow.hdl.DesignException;
import org.juggle.flow.hdl.SourceFile;
import org.juggle.flow.hdl.Tool;

/** Judges a core's style, area and delay. */
final class CoreReview {
    private static final int MOST_SLOTS = Stream.of(VirtualRegion.values())
            .mapToInt(region -> region.slots().size())
            .max()
            .orElseThrow();
    private static final Pattern SIGNAL_ON_PATH = Pattern.compile("(?m)^ {11}\\\\(?:\\S*\\.)?(\\w+)\\b");

    private static final Pattern LINE_ON_PATH =
            Pattern.compile("\\$(\\w+)\\$(" + BuildFolder.SOURCES + "/[\\w/.]+:[1-9]\\d*)");

    /** An author waits for advice, so it gets less time than a gate. */
    private static final Duration ADVICE_LIMIT = Duration.ofMinutes(2);

    private static final int SHOWN_WARNINGS = 3;

    /** Whether they are left out, reported, or a reason to refuse a core. */
    enum Rigour {
        NONE,
        ADVICE,
        STRICT,
        /** Strict about style and the claim to forget. It leaves out synthesis, which is most of a build's time. */
        WITHOUT_SYNTHESIS;

        boolean refuses() {
            return this == STRICT || this == WITHOUT_SYNTHESIS;
        }

        boolean synthesizes() {
            return this == STRICT || this == ADVICE;
        }
    }

    /** What a core takes, and what its author should know. */
    record Verdict(int slots, String summary, List<String> advice) {
        /** Null unless it was written for this digest. */
        static @Nullable Verdict read(BuildFolder buildFolder, Path record, String digest) throws IOException {
            Path file = buildFolder.project.resolve(record);
            List<String> lines = Files.exists(file) ? Files.readAllLines(file) : List.of();
            return lines.size() >= 3 && lines.get(0).equals(digest)
                    ? new Verdict(Integer.parseInt(lines.get(1)), lines.get(2), lines.subList(3, lines.size()))
                    : null;
        }

        void write(BuildFolder buildFolder, Path record, String digest) throws IOException {
            buildFolder.writeLines(
                    record,
                    Stream.concat(Stream.of(digest, String.valueOf(slots), summary), advice.stream())
                            .toList());
        }
    }

    private final BuildFolder buildFolder;
    private final CoreSource core;
    private final Design design;
    private final Rigour rigour;
    private final List<String> advice = new ArrayList<>();

    CoreReview(BuildFolder buildFolder, CoreSource core, Design design, Rigour rigour) {
        this.buildFolder = buildFolder;
        this.core = core;
        this.design = design;
        this.rigour = rigour;
    }

    static Duration limitOf(Rigour rigour) {
        return rigour.refuses() ? Tool.USUAL_LIMIT : ADVICE_LIMIT;
    }

    /** Takes Verilator's warnings, and Yosys's figures if there are some already. */
    Verdict run(List<String> warnings, @Nullable Synthesis known)
            throws IOException, DesignException, InterruptedException {
        judgeStyle(warnings.stream()
                .filter(warning -> !warning.lines().findFirst().orElse("").contains(design.work() + "/"))
                .toList());
        if (!rigour.synthesizes()) {
            return new Verdict(core.slots(), "area and delay not checked", List.of());
        }
        Synthesis result;
        try {
            result = known != null ? known : Synthesis.run(design, limitOf(rigour));
        } catch (DesignException e) {
            if (rigour.refuses()) {
                throw new DesignException(core.place() + e.getMessage());
            }
            return judgeAreaAlone(String.valueOf(e.getMessage()));
        }
        return judge(result);
    }

    private void judgeStyle(List<String> warnings) throws IOException, DesignException {
        if (warnings.isEmpty()) {
            return;
        } else if (rigour.refuses()) {
            throw new DesignException(String.join("\n", warnings));
        }
        Path all = design.work().resolve("warnings.txt");
        buildFolder.writeLines(all, warnings);
        warnings.stream().limit(SHOWN_WARNINGS).forEach(warning -> advice.add(warning.replaceFirst("(?s)\n.*", "")));
        advice.add(core.top() + ": " + all + " has Verilator's warnings, " + warnings.size() + " in all");
    }

    private Verdict judgeAreaAlone(String obstacle) throws IOException, DesignException {
        Optional<Area> counted = Synthesis.areaAlone(design);
        Optional<Area> reported = counted.isPresent() ? counted : HlsReport.areaOf(design);
        if (reported.isEmpty()) {
            return new Verdict(
                    core.slots(),
                    "no estimate of area and delay, so it is not known to fit any real region, as " + obstacle,
                    advice);
        }
        return new Verdict(
                Math.min(slotsFor(reported.get()), MOST_SLOTS),
                reported.get().describe() + (counted.isPresent() ? " (Yosys's estimates)" : " (HLS's estimates)")
                        + objectionToSize(reported.get()) + "; no estimate of delay, as " + obstacle,
                advice);
    }

    private int slotsFor(Area area) {
        int slots = core.slots();
        while (slots <= MOST_SLOTS && !area.fitsIn(Area.SLOT.times(slots))) {
            slots++;
        }
        return slots;
    }

    /** Returns what the summary is to say of it. */
    private String objectionToSize(Area area) throws DesignException {
        if (slotsFor(area) <= MOST_SLOTS) {
            return "";
        }
        object(core.top() + " fits no region: it takes " + area.describe() + ", and the largest has " + MOST_SLOTS
                + " slots, with " + Area.SLOT.times(MOST_SLOTS).describe() + ". Make it smaller, by its parameters or "
                + "by less unrolling in HLS, or run it as a fixed core in a design of your own");
        return ", so it may fit no real region";
    }

    private Verdict judge(Synthesis result) throws IOException, DesignException {
        String delay = String.format(Locale.ROOT, "%.2f ns of logic delay", result.delayPicos() / 1000.0);
        String summary =
                result.area().describe() + ", " + delay + " (Yosys's estimates)" + objectionToSize(result.area());
        if (result.delayPicos() > Synthesis.MAX_DELAY_PICOS) {
            object(core.top() + " has " + delay + ", and 100 MHz allows 5; "
                    + (rigour.refuses()
                            ? "put a register into its longest path" + longestPath()
                            : "Vivado may still meet it. " + Synthesis.timingOf(design) + " has the longest path"));
            summary += ", so it may not reach 100 MHz";
        }
        if (result.fanOut().isLarge()) {
            advice.add(core.top() + ": " + result.fanOut().describe() + ", and its wires may take most of a cycle. If "
                    + "Vivado misses timing there, take it off what does not need it, or register it as a tree");
        }
        return new Verdict(Math.min(slotsFor(result.area()), MOST_SLOTS), summary, advice);
    }

    private void object(String problem) throws DesignException {
        if (rigour.refuses()) {
            throw new DesignException(core.place() + problem);
        }
        advice.add(core.place() + problem);
    }

    /** A line for each of the author's signals and operators on the path, which the report lists from its end. */
    private String longestPath() throws IOException {
        Path report = Synthesis.timingOf(design);
        String path = Files.readString(buildFolder.project.resolve(report));
        Set<String> signals = SIGNAL_ON_PATH
                .matcher(path)
                .results()
                .map(signal -> signal.group(1))
                .collect(Collectors.toCollection(LinkedHashSet::new));
        Deque<String> places = new ArrayDeque<>();
        for (String signal : signals) {
            Pattern assignment = Pattern.compile("\\b" + signal + "\\b(\\[[^]]*])* *<?=[^=]");
            for (SourceFile file : design.files()) {
                List<String> lines = file.path().startsWith(BuildFolder.FOLDER)
                        ? List.of()
                        : file.code().lines().toList();
                IntStream.range(0, lines.size())
                        .filter(line -> assignment.matcher(lines.get(line)).find())
                        .max()
                        .ifPresent(line -> places.push(
                                "\n" + file.path() + ":" + (line + 1) + ": " + signal + " is on that path"));
            }
        }
        LINE_ON_PATH
                .matcher(path)
                .results()
                .forEach(cell -> places.push("\n" + cell.group(2) + ": a " + cell.group(1) + " here is on that path"));
        return places.stream().distinct().collect(joining()) + "\n" + report + " has the whole path";
    }
}
