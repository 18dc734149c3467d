package org.juggle.flow;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.juggle.compiler.Compilation;
import org.juggle.compiler.Target;
import org.juggle.compiler.bytecode.Classes;
import org.juggle.compiler.project.BundleFiles;
import org.juggle.compiler.project.MarkedClass;
import org.juggle.compiler.refusal.Refusal;
import org.juggle.flow.hdl.Design;
import org.juggle.flow.hdl.DesignException;

/** The first step of a build: it compiles the project's marked methods, and fits each core to Yosys's figures. */
final class CompiledCores {
    /** Lists the files of the last build, so that those of a class that is no longer marked can go. */
    private static final Path WRITTEN = BuildFolder.FOLDER.resolve("compiled.txt");

    private static final Path RESOURCES = Path.of("src/main/resources");
    private static final String DESCRIPTOR = "OSGI-INF/co-module.xml";
    private static final String SECOND_DESCRIPTOR = "OSGI-INF/compiled.xml";
    private static final int MOST_FITTINGS = 3;

    private final BuildFolder buildFolder;
    private final Consumer<String> progress;
    private final Map<MarkedClass, Compilation> services = new LinkedHashMap<>();
    private final Map<String, Synthesis> syntheses = new HashMap<>();
    private final Set<Path> written = new TreeSet<>();

    private CompiledCores(BuildFolder buildFolder, Consumer<String> progress) {
        this.buildFolder = buildFolder;
        this.progress = progress;
    }

    static CompiledCores build(
            BuildFolder buildFolder, List<String> classPath, CoreReview.Rigour rigour, Consumer<String> progress)
            throws IOException, DesignException, InterruptedException {
        CompiledCores cores = new CompiledCores(buildFolder, progress);
        Path classes = buildFolder.project.resolve(BuildFolder.CLASSES);
        try (URLClassLoader loader = Classes.loaderOf(
                Stream.concat(Stream.of(classes), classPath.stream().map(Path::of))
                        .toList())) {
            List<MarkedClass> all = MarkedClass.in(classes, new Classes(loader));
            for (MarkedClass marked : all) {
                cores.add(marked, cores.fitted(marked, rigour), new BundleFiles(all.get(0)));
            }
        } catch (Refusal refusal) {
            throw new DesignException(String.join("\n", refusal.lines(cores::sourceOf)));
        }
        cores.finish();
        return cores;
    }

    private String sourceOf(String file) {
        return Files.exists(buildFolder.project.resolve("src/main/java").resolve(file))
                ? "src/main/java/" + file
                : file;
    }

    /** The compiler's own estimates can be too kind. What it took to fit is kept while the core is the same. */
    private Compilation fitted(MarkedClass marked, CoreReview.Rigour rigour) throws IOException, InterruptedException {
        Compilation compilation = marked.compile(Target.USUAL);
        Path record = BuildFolder.FOLDER.resolve("fitted").resolve(marked.coreName() + ".txt");
        String version = String.valueOf(compilation.version());
        for (int fittings = 0; fittings <= MOST_FITTINGS; fittings++) {
            if (buildFolder.holds(record, (version + " " + fittings + "\n").getBytes(UTF_8))) {
                return fittings == 0 ? compilation : marked.compile(Target.USUAL.tightened(fittings));
            }
        }
        int fittings = 0;
        while (rigour.synthesizes() && !meetsItsLimits(marked, compilation, rigour) && fittings < MOST_FITTINGS) {
            progress.accept(marked.name()
                    + ": Yosys finds the core too slow or too large, so it is compiled again with more margin");
            compilation = marked.compile(Target.USUAL.tightened(++fittings));
        }
        if (syntheses.containsKey(marked.coreName())) {
            buildFolder.writeLines(record, List.of(version + " " + fittings));
        }
        return compilation;
    }

    /** Also true if Yosys gives no figures; the core's review then says why. */
    private boolean meetsItsLimits(MarkedClass marked, Compilation compilation, CoreReview.Rigour rigour)
            throws IOException, InterruptedException {
        writeVerilog(compilation);
        try {
            Design design = new Design(
                    buildFolder.sources(), marked.coreName() + "_core", List.of(), CoreFlow.workOf(marked.coreName()));
            syntheses.put(marked.coreName(), Synthesis.run(design, CoreReview.limitOf(rigour)));
            return requireNonNull(syntheses.get(marked.coreName())).meets(Area.SLOT.times(Target.USUAL.mostSlots()));
        } catch (DesignException noFigures) {
            syntheses.remove(marked.coreName());
            return true;
        }
    }

    /** What Yosys has said of a core in this build, so that it need not be asked again. */
    @Nullable
    Synthesis synthesisOf(String core) {
        return syntheses.get(core);
    }

    private void write(Path file, byte[] content) throws IOException {
        buildFolder.write(file, content);
        written.add(file);
    }

    private void writeVerilog(Compilation compilation) throws IOException {
        for (Map.Entry<String, String> module : compilation.modules().entrySet()) {
            write(
                    BuildFolder.COMPILED.resolve(module.getKey() + ".v"),
                    module.getValue().getBytes(UTF_8));
        }
    }

    private void writeIntoBundle(Map<String, byte[]> files) throws IOException {
        for (Map.Entry<String, byte[]> file : files.entrySet()) {
            write(BuildFolder.CLASSES.resolve(file.getKey()), file.getValue());
        }
    }

    private void add(MarkedClass marked, Compilation compilation, BundleFiles files) throws IOException {
        services.put(marked, compilation);
        writeVerilog(compilation);
        writeIntoBundle(files.driverOf(marked, compilation));
        writeIntoBundle(files.sharedClasses());
        write(
                BuildFolder.GENERATED.resolve(marked.driverName() + ".core"),
                ("name " + marked.coreName() + "\n").getBytes(UTF_8));
        Path javaClass = BuildFolder.CLASSES.resolve(marked.type().name + ".class");
        buildFolder.write(
                javaClass,
                files.javaClassOf(marked, compilation, Files.readAllBytes(buildFolder.project.resolve(javaClass))));
        for (int at = 0; at < marked.methods().size(); at++) {
            for (String kernel : compilation.describeCall(at)) {
                progress.accept(marked.methods().get(at).label() + ": " + kernel);
            }
        }
    }

    /** A service that the project's own descriptor names is described there alone. */
    private void finish() throws IOException {
        StringBuilder own = new StringBuilder();
        for (Path file : BuildFolder.filesIn(buildFolder.project.resolve(RESOURCES), ".xml")) {
            own.append(Files.readString(file, ISO_8859_1));
        }

        services.keySet().removeIf(marked -> own.indexOf(marked.driverName()) >= 0);
        boolean hasDescriptor =
                Files.exists(buildFolder.project.resolve(RESOURCES).resolve(DESCRIPTOR));
        if (!services.isEmpty()) {
            writeIntoBundle(Map.of(
                    hasDescriptor ? SECOND_DESCRIPTOR : DESCRIPTOR,
                    BundleFiles.descriptorOf(services).getBytes(UTF_8)));
        }
        Path list = buildFolder.project.resolve(WRITTEN);
        for (String earlier : Files.exists(list) ? Files.readAllLines(list) : List.<String>of()) {
            boolean isTheProjects = earlier.isEmpty() || (hasDescriptor && earlier.endsWith(DESCRIPTOR));
            if (!isTheProjects && !written.contains(Path.of(earlier))) {
                Files.deleteIfExists(buildFolder.project.resolve(earlier));
            }
        }
        buildFolder.writeLines(WRITTEN, written.stream().map(Path::toString).toList());
    }

    /** For bnd. */
    String headers() {
        return written.contains(BuildFolder.CLASSES.resolve(SECOND_DESCRIPTOR))
                ? "Co-Module: " + DESCRIPTOR + ", " + SECOND_DESCRIPTOR + "\n"
                : "";
    }
}
