package org.juggle.flow;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.juggle.flow.hdl.Design;
import org.juggle.flow.hdl.DesignException;
import org.juggle.flow.hdl.Sources;

/** The static design or a shipped core, with its limits. They are tighter than those of an author's core. */
record OwnDesign(String name, Design design, Area room, int mostPicos) {
    /** It is in every system, and must reach across the whole chip. */
    static final int STATIC_PICOS = 3_500;

    static final int CORE_PICOS = 4_000;

    /** A round of SHA-512 needs the sum of six words from the round before, so a register in it halves its speed. */
    private static final Map<String, Integer> SLOWER_CORES = Map.of("sha512", Synthesis.MAX_DELAY_PICOS);

    static OwnDesign staticIn(Path root, Path work, Map<String, String> parameters)
            throws IOException, DesignException, InterruptedException {
        Sources rtl = new Sources(root, List.of(Path.of("rtl")));
        Design design = new Design(rtl, "juggle_static", List.of(), parameters, work);
        return new OwnDesign("static", design, Area.STATIC, STATIC_PICOS);
    }

    /** {@code parameters} are those of the static design. */
    static List<OwnDesign> allIn(Path root, Path work, Map<String, String> parameters)
            throws IOException, DesignException, InterruptedException {
        List<OwnDesign> designs = new ArrayList<>(List.of(staticIn(root, work, parameters)));
        for (Path project : projectsIn(root.resolve("comodules"))) {
            Sources sources = new BuildFolder(project).sources();
            for (CoreSource core : CoreSource.in(sources)) {
                designs.add(new OwnDesign(
                        core.name(),
                        new Design(sources, core.top(), core.defines(), work.resolve(core.name())),
                        Area.SLOT.times(core.slots()),
                        SLOWER_CORES.getOrDefault(core.name(), CORE_PICOS)));
            }
        }
        return designs;
    }

    private static List<Path> projectsIn(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(project -> Files.isDirectory(project.resolve(BuildFolder.SOURCES)))
                    .sorted()
                    .toList();
        }
    }

    /** Ends the program, as for wrong usage, if a name is not known. */
    static void requireKnown(List<String> wanted, List<OwnDesign> designs) {
        List<String> known = designs.stream().map(OwnDesign::name).toList();
        if (!known.containsAll(wanted)) {
            System.err.println("juggle: the designs are " + String.join(", ", known));
            System.exit(2);
        }
    }

    /** Each limit that it is over. */
    List<String> objectionsTo(Synthesis result) {
        List<String> objections = new ArrayList<>();
        if (!result.area().fitsIn(room)) {
            objections.add("too large");
        }
        if (result.delayPicos() > mostPicos) {
            objections.add("slower than " + mostPicos / 1000.0 + " ns");
        }
        if (result.fanOut().isLarge()) {
            objections.add(result.fanOut().describe());
        }
        return objections;
    }
}
