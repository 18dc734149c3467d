package org.juggle.flow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.juggle.bitstreams.BitstreamException;
import org.juggle.bitstreams.virtual.VirtualRegion;
import org.juggle.flow.CoreReview.Rigour;
import org.juggle.flow.hdl.Design;
import org.juggle.flow.hdl.DesignException;
import org.juggle.flow.hdl.Sources;
import org.juggle.flow.hdl.Verilated;

/**
 * {@code CoreFlow [--check=true|false|without-synthesis] [--runtime=LIBRARY]}: compiles the marked methods of the
 * project in the current folder, and turns each of its cores into a virtual bitstream for each region that it fits. A
 * co-module's build runs it between compiling and packing, so it also writes the bundle's {@link ServiceHeaders}.
 *
 * <p>Without {@code --check}, area, delay and style are advice, and the core keeps its inner signals for waveforms.
 * {@code juggle build} cannot add arguments to a project's pom, so it speaks through {@link #ENVIRONMENT}.
 */
public final class CoreFlow {
    /** Begins each line that is meant for the author, among all of Maven's. */
    public static final String PREFIX = "[juggle] ";

    /** Is {@code strict} or {@code advice} under {@code juggle build}. */
    public static final String ENVIRONMENT = "JUGGLE_BUILD";

    /**
     * In a bundle, {@code NAME.txt} here has a core's estimate, and then a line for each caveat. {@code NAME.forgets}
     * is here exactly if the core is known to hold nothing after a reset, and has that reset's length in cycles.
     */
    public static final String NOTES = "META-INF/juggle/cores";

    /** In a project, this lists what it was compiled against. Its check may need the bundles among those. */
    public static final Path LIBRARIES = BuildFolder.FOLDER.resolve("libraries.txt");

    /** In a project, this holds the Verilog that was compiled from Java. */
    public static final Path COMPILED = BuildFolder.COMPILED;

    private static final Path MODELS = BuildFolder.FOLDER.resolve("cores");

    record Options(
            Rigour rigour,
            boolean withInnerSignals,
            @Nullable Path runtime) {}

    private final BuildFolder buildFolder;
    private final CompiledCores compiled;
    private final Sources sources;
    private final Options options;
    private final Consumer<String> progress;

    private CoreFlow(Path project, Options options, Consumer<String> progress)
            throws IOException, DesignException, InterruptedException {
        this.buildFolder = new BuildFolder(project);
        this.compiled = CompiledCores.build(buildFolder, classPath(), options.rigour, progress);
        this.sources = buildFolder.sources();
        this.options = options;
        this.progress = progress;
    }

    public static void main(String[] arguments) throws InterruptedException {
        List<String> given = List.of(arguments);
        Path runtime = given.stream()
                .filter(argument -> argument.startsWith("--runtime="))
                .map(argument -> Path.of(argument.substring(argument.indexOf('=') + 1)))
                .findFirst()
                .orElse(null);
        String asked = System.getenv(ENVIRONMENT);
        Rigour rigour = rigourOf(asked, given);
        try {
            build(
                    Path.of("").toAbsolutePath(),
                    new Options(rigour, asked != null || rigour == Rigour.ADVICE, runtime),
                    line -> System.out.println(PREFIX + line));
        } catch (DesignException | IOException | BitstreamException e) {
            String message = e instanceof IOException ? e.toString() : String.valueOf(e.getMessage());
            message.lines().forEach(line -> System.out.println(PREFIX + line));
            System.exit(1);
        }
    }

    private static Rigour rigourOf(@Nullable String asked, List<String> arguments) {
        if ("strict".equals(asked) || arguments.contains("--check=true")) {
            return Rigour.STRICT;
        } else if (arguments.contains("--check=without-synthesis")) {
            return Rigour.WITHOUT_SYNTHESIS;
        }
        return arguments.contains("--check=false") ? Rigour.NONE : Rigour.ADVICE;
    }

    static void build(Path project, Options options, Consumer<String> progress)
            throws IOException, DesignException, InterruptedException, BitstreamException {
        CoreFlow flow = new CoreFlow(project, options, progress);
        List<CoreSource> cores = CoreSource.in(flow.sources);
        if (cores.isEmpty()) {
            throw new DesignException("no method has @Accelerate, no class has @Core, and " + BuildFolder.SOURCES
                    + " has no file NAME_core.v");
        }
        flow.buildFolder.write(
                ServiceHeaders.FILE, (ServiceHeaders.of(project, progress) + flow.compiled.headers()).getBytes(UTF_8));
        flow.buildFolder.writeLines(LIBRARIES, classPath());
        ServiceHeaders.copyDescriptors(flow.buildFolder, cores.get(0).name());
        flow.removeCoresOtherThan(cores);
        VerilatorRuntime.provide(flow.buildFolder, options.runtime);
        for (CoreSource core : cores) {
            flow.build(core);
        }
    }

    private static List<String> classPath() {
        return List.of(System.getProperty("java.class.path").split(File.pathSeparator, -1));
    }

    /** Where the tools that examine a core leave their files. */
    static Path workOf(String core) {
        return MODELS.resolve(core).resolve("made");
    }

    private void build(CoreSource core) throws IOException, DesignException, InterruptedException, BitstreamException {
        Path folder = MODELS.resolve(core.name());
        Files.deleteIfExists(buildFolder.project.resolve(markOf(core.name())));
        Design design = new Design(sources, core.top(), core.defines(), workOf(core.name()));
        // By content, as times miss a file that is put back.
        String digest =
                buildFolder.digest() + " " + design.digest() + core.defines() + core.flags() + options.withInnerSignals;
        Verilated model = null;
        if (!buildFolder.holds(folder.resolve("compiled"), digest.getBytes(UTF_8))) {
            Files.deleteIfExists(buildFolder.project.resolve(folder).resolve("compiled"));
            model = verilate(core, design, folder.resolve("model"));
            List<String> manifest = new ArrayList<>(design.manifest());
            manifest.add("memory " + SocketCheck.hasMemoryPort(model.ports()));
            manifest.add("slots " + core.slots());
            buildFolder.writeLines(folder.resolve("sources.txt"), manifest);
            buildFolder.write(
                    folder.resolve("core_facts.h"),
                    CoreFacts.of(design, model, options.withInnerSignals).getBytes(UTF_8));
        }
        Path record = folder.resolve(options.rigour + ".checked");
        CoreReview.Verdict verdict = CoreReview.Verdict.read(buildFolder, record, digest);
        if (verdict == null) {
            List<String> warnings = options.rigour == Rigour.NONE
                    ? List.of()
                    : (model != null ? model : verilate(core, design, folder.resolve("lint"))).warnings();
            verdict = new CoreReview(buildFolder, core, design, options.rigour)
                    .run(warnings, compiled.synthesisOf(core.name()));
            verdict.write(buildFolder, record, digest);
        }
        Path library = folder.resolve("core.so");
        buildFolder.make("core.mk", "NAME=" + core.name(), "OUT=" + folder, "VERILATED=1", library.toString());
        buildFolder.write(folder.resolve("compiled"), digest.getBytes(UTF_8));
        pack(buildFolder.project.resolve(library), core.name(), verdict.slots());
        report(core, design, verdict);
        markIfItForgets(core, design, digest);
    }

    /** A build without checks, as a checkout's is by default, takes a core's word. A strict one holds it to that. */
    private void markIfItForgets(CoreSource core, Design design, String digest)
            throws IOException, DesignException, InterruptedException {
        boolean forgets = core.claimsToForget();
        if (options.rigour != Rigour.NONE) {
            Duration limit = CoreReview.limitOf(options.rigour);
            Optional<String> doubt = new Forgetting(buildFolder, core, design, limit).doubt(digest);
            if (doubt.isPresent() && forgets && options.rigour.refuses()) {
                throw new DesignException(core.place() + core.top() + " says that it forgets, but it " + doubt.get());
            }
            forgets = doubt.isEmpty();
            progress.accept(core.top() + ": "
                    + doubt.map(why -> why + ". So Juggle rewrites its region whenever it passes to another session")
                            .orElse("forgets everything in a reset, so sessions can share it"));
        }
        if (forgets) {
            buildFolder.writeLines(markOf(core.name()), List.of(String.valueOf(Forgetting.RESET_CYCLES)));
        }
    }

    private Verilated verilate(CoreSource core, Design design, Path into)
            throws IOException, DesignException, InterruptedException {
        List<String> flags = new ArrayList<>(options.withInnerSignals ? List.of("--trace") : List.of());
        flags.addAll(core.flags());
        sources.others().stream()
                .map(Path::toString)
                .filter(file -> file.endsWith(".vlt"))
                .forEach(flags::add);
        Verilated model = Verilated.from(design, flags, into);
        SocketCheck.check(buildFolder, core, model.ports());
        return model;
    }

    private void report(CoreSource core, Design design, CoreReview.Verdict verdict) throws IOException {
        progress.accept(core.top() + ": " + verdict.summary() + "; for "
                + PackCore.regionsOf(verdict.slots()).stream()
                        .map(VirtualRegion::label)
                        .collect(joining(", ")));
        verdict.advice().forEach(progress);
        sources.choices().guesses().forEach(guess -> progress.accept(core.top() + ": " + guess));
        design.caveats().forEach(caveat -> progress.accept(core.top() + ": " + caveat));
        if (verdict.slots() > core.slots()) {
            progress.accept(core.place() + "for Vivado's flow, add the line: // slots: " + verdict.slots());
        }
        buildFolder.writeLines(
                notesOf(core.name()),
                Stream.concat(Stream.of(verdict.summary()), design.caveats().stream())
                        .toList());
    }

    private static Path notesOf(String name) {
        return BuildFolder.CLASSES.resolve(NOTES).resolve(name + ".txt");
    }

    private static Path markOf(String name) {
        return BuildFolder.CLASSES.resolve(NOTES).resolve(name + ".forgets");
    }

    /** Or a renamed core would stay in the bundle, and hide that the descriptor still names it. */
    private void removeCoresOtherThan(List<CoreSource> cores) throws IOException {
        Path models = buildFolder.project.resolve(MODELS);
        for (Path library : BuildFolder.filesIn(models, "core.so")) {
            String name = models.relativize(library).getName(0).toString();
            if (cores.stream().noneMatch(core -> core.name().equals(name))) {
                PackCore.remove(buildFolder.project.resolve(BuildFolder.CLASSES), name);
                Files.deleteIfExists(buildFolder.project.resolve(notesOf(name)));
                Files.deleteIfExists(buildFolder.project.resolve(markOf(name)));
                Files.deleteIfExists(library.resolveSibling("sources.txt"));
                Files.deleteIfExists(library.resolveSibling("compiled"));
            }
        }
    }

    private void pack(Path library, String name, int slots) throws IOException, BitstreamException {
        Path into = buildFolder.project.resolve(BuildFolder.CLASSES);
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
