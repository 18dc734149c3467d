package org.juggle.bitstreams.flow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.juggle.bitstreams.BitstreamException;
import org.juggle.bitstreams.virtual.VirtualRegion;

/**
 * {@code CoreFlow [--check=false] [--runtime=LIBRARY]}: turns each core of the project in the current folder into a
 * virtual bitstream for each region that it fits. A co-module's build runs it between compiling and packing.
 */
public final class CoreFlow {
    /** Begins each line that is meant for the author, among all of Maven's. */
    public static final String PREFIX = "[juggle] ";

    private static final Path INTO = Path.of("target/classes");
    private static final Path MODELS = Workshop.FOLDER.resolve("cores");

    private CoreFlow() {}

    public static void main(String[] arguments) throws InterruptedException {
        Path runtime = Stream.of(arguments)
                .filter(argument -> argument.startsWith("--runtime="))
                .map(argument -> Path.of(argument.substring(argument.indexOf('=') + 1)))
                .findFirst()
                .orElse(null);
        try {
            build(
                    Path.of("").toAbsolutePath(),
                    !List.of(arguments).contains("--check=false"),
                    runtime,
                    line -> System.out.println(PREFIX + line));
        } catch (FlowException | IOException | BitstreamException e) {
            String message = e instanceof IOException ? e.toString() : String.valueOf(e.getMessage());
            message.lines().forEach(line -> System.out.println(PREFIX + line));
            System.exit(1);
        }
    }

    static void build(Path project, boolean check, @Nullable Path runtime, Consumer<String> progress)
            throws IOException, FlowException, InterruptedException, BitstreamException {
        List<CoreSource> cores = CoreSource.in(project);
        if (cores.isEmpty()) {
            throw new FlowException(Workshop.SOURCES + " has no file NAME_core.v");
        }
        Workshop workshop = new Workshop(project);
        removeCoresOtherThan(cores, project);
        // Make goes by times, which miss a file that is put back or lies in a subfolder.
        Path inputs = Workshop.FOLDER.resolve("sources.digest");
        workshop.write(inputs, (workshop.digestOfSources() + "\n").getBytes(UTF_8));
        for (CoreSource core : cores) {
            CoreChecks.Verdict verdict = check
                    ? CoreChecks.run(workshop, core)
                    : new CoreChecks.Verdict(core.slots(), "area and delay not checked");
            workshop.provideRuntime(runtime);
            Path folder = MODELS.resolve(core.name());
            Path library = folder.resolve("core.so");
            workshop.make("core.mk", "NAME=" + core.name(), "OUT=" + folder, "INPUTS=" + inputs, library.toString());
            pack(project.resolve(library), project.resolve(INTO), core.name(), verdict.slots());
            progress.accept(core.top() + ": " + verdict.summary() + "; for "
                    + PackCore.regionsOf(verdict.slots()).stream()
                            .map(VirtualRegion::label)
                            .collect(joining(", ")));
            if (verdict.slots() > core.slots()) {
                progress.accept(core.place() + "for Vivado's flow, add the line: // slots: " + verdict.slots());
            }
        }
    }

    /** Or a renamed core would stay in the bundle, and hide that the descriptor still names it. */
    private static void removeCoresOtherThan(List<CoreSource> cores, Path project) throws IOException {
        for (Path library : Workshop.filesIn(project.resolve(MODELS), "core.so")) {
            String name = project.resolve(MODELS).relativize(library).getName(0).toString();
            if (cores.stream().noneMatch(core -> core.name().equals(name))) {
                PackCore.remove(project.resolve(INTO), name);
            }
        }
    }

    private static void pack(Path library, Path into, String name, int slots) throws IOException, BitstreamException {
        for (VirtualRegion region : VirtualRegion.values()) {
            Path file = PackCore.fileOf(into, name, region);
            boolean isFresh = Files.exists(file)
                    && Files.getLastModifiedTime(file).compareTo(Files.getLastModifiedTime(library)) > 0;
            if (isFresh != PackCore.regionsOf(slots).contains(region)) {
                PackCore.pack(library, into, name, slots);
                return;
            }
        }
    }
}
