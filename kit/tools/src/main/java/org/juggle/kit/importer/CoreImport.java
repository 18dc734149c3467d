package org.juggle.kit.importer;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.juggle.flow.hdl.Design;
import org.juggle.flow.hdl.DesignException;
import org.juggle.flow.hdl.SourceFile;
import org.juggle.flow.hdl.Sources;
import org.juggle.flow.hdl.Verilated;
import org.juggle.kit.check.Samples;
import org.juggle.kit.project.Scaffold;

/** What {@code juggle import} does. It writes nothing until it has read the whole core. */
public final class CoreImport {
    private static final Map<String, String> FILES = Map.of(
            "README.md", "README.md",
            "waivers.vlt", "src/main/verilog/waivers.vlt",
            "samples", "src/main/resources/" + Samples.IN_BUNDLE);
    private static final int SHOWN_TOPS = 12;

    /**
     * What to import.
     *
     * @param source a folder, an archive, a file list, or the top's file
     * @param defines each {@code NAME} or {@code NAME=VALUE}
     * @param parameters of the top, with values as Verilog writes them
     * @param preferred files and folders that win where several could be meant
     */
    public record Request(
            Path source,
            Optional<String> top,
            List<String> defines,
            Map<String, String> parameters,
            List<Path> preferred,
            Directions directions) {
        private Request with(FileList list) {
            return new Request(
                    source,
                    top.or(() -> list.top),
                    Stream.concat(list.defines.stream(), defines.stream()).toList(),
                    parameters,
                    Stream.concat(preferred.stream(), list.places.stream()).toList(),
                    directions);
        }

        private void check() throws DesignException {
            for (String define : defines) {
                if (!define.matches("[A-Za-z_]\\w*(=[!-~]*)?")) {
                    throw new DesignException("a define is NAME or NAME=VALUE, without spaces, not " + define);
                }
            }
            for (Map.Entry<String, String> parameter : parameters.entrySet()) {
                if (!parameter
                        .toString()
                        .matches("[A-Za-z_]\\w*=(-?\\d+(\\.\\d+)?|\\d*'s?[bodh][\\p{XDigit}_]+|\"[\\w ./-]*\")")) {
                    throw new DesignException(
                            "a parameter's value is a number such as 8 or 8'h5a, or a name in quotes, not "
                                    + parameter);
                }
            }
        }
    }

    private CoreImport() {}

    /** Returns what it found, guessed and could not connect. */
    public static List<String> run(Request given, Scaffold project)
            throws IOException, DesignException, InterruptedException {
        Request request = FileList.isOne(given.source) ? given.with(new FileList(given.source)) : given;
        request.check();
        try (SourceTree tree = new SourceTree(request.source)) {
            List<Path> preferred = new ArrayList<>();
            tree.namedFile().ifPresent(preferred::add);
            for (Path place : request.preferred) {
                preferred.add(tree.find(place));
            }
            Sources sources = new Sources(tree.root(), List.of(Path.of("")), preferred);
            if (FileList.isOne(request.source)) {
                sources.keepToTheNamedFiles();
            }
            String top = topOf(
                    sources,
                    request,
                    FileList.isOne(request.source)
                            ? preferred
                            : tree.namedFile().stream().toList());
            Design design = new Design(sources, top, request.defines, request.parameters, tree.work());
            Verilated model = Verilated.from(design, List.of(), tree.work().resolve("model"));
            String core = project.coreName();
            while (sources.declaring(core + "_core").isPresent()) {
                core += "_socket";
            }
            List<Path> headers = sources.others().stream()
                    .filter(file -> file.toString().endsWith(".h"))
                    .map(tree.root()::resolve)
                    .toList();
            Wrapping wrapping = Wrapping.of(design, model.ports(), headers, core, request.directions);
            sources.choices().guesses().forEach(guess -> wrapping.draft().guessed(guess + ". If not, give --use FILE"));
            design.filesOfMacros()
                    .forEach(file -> wrapping.draft().found("macros in " + file + ", which hold for all files"));
            wrapping.draft()
                    .found("the top module " + design.top() + ", in "
                            + design.topFile().path());
            write(project, core, wrapping, design, model);
            ImportedFiles.copy(design, sources, wrapping.changedTop(), project);
            return Stream.concat(
                            wrapping.draft().notes().stream(),
                            design.caveats().stream().map(caveat -> "Note: " + caveat + "."))
                    .toList();
        }
    }

    /** It lies in one of the named files, if there are any. */
    private static String topOf(Sources sources, Request request, List<Path> named) throws DesignException {
        List<SourceFile> files = sources.files().stream()
                .filter(file -> named.contains(file.path()))
                .toList();
        List<String> tops = named.isEmpty() ? sources.tops() : Sources.topsAmong(files);
        if (request.top.isPresent() && sources.declaring(request.top.get()).isPresent()) {
            return request.top.get();
        }
        List<String> ofHls = tops.stream()
                .filter(top -> sources.declaring(top)
                        .filter(file -> file.text().contains("hls_ip_"))
                        .isPresent())
                .toList();
        if (request.top.isEmpty() && (tops.size() == 1 || ofHls.size() == 1)) {
            return (tops.size() == 1 ? tops : ofHls).get(0);
        } else if (tops.isEmpty()) {
            throw new DesignException(request.source + " has no module in Verilog, SystemVerilog or VHDL. Of an HLS "
                    + "project, give the solution's folder after synthesis, or the exported IP");
        }
        throw new DesignException(request.source
                + request.top.map(top -> " has no module " + top).orElse(" has several top modules")
                + "; choose one with --top: " + tops.stream().limit(SHOWN_TOPS).collect(joining(", "))
                + (tops.size() > SHOWN_TOPS ? " and " + (tops.size() - SHOWN_TOPS) + " more" : ""));
    }

    private static void write(Scaffold project, String core, Wrapping wrapping, Design design, Verilated model)
            throws IOException {
        project.set("core", core);
        project.set("top", design.top());
        // Java and a vendor's floating point need not round alike.
        project.set("repeatable", String.valueOf(wrapping.draft().floatingBits == 0));
        project.set(
                "defines",
                design.defines().isEmpty()
                        ? ""
                        : design.defines().stream()
                                .map(define ->
                                        '"' + define.replace("\\", "\\\\").replace("\"", "\\\"") + '"')
                                .collect(joining(", ", ", defines = {", "}")));
        wrapping.draft().values().forEach((key, value) -> project.set(key, project.fill(value)));
        project.set(
                "notes",
                wrapping.draft().notes().stream().map(note -> "- " + note).collect(joining("\n")));
        // A loop of logic is left to warn: if it never settles, the fault names that line.
        TreeSet<String> rules = new TreeSet<>();
        model.warnings().forEach(warning -> rules.add(warning.replaceFirst("(?s)%Warning-(\\w+).*", "$1")));
        rules.removeIf(rule -> rule.equals("UNOPTFLAT") || !rule.matches("\\w+"));
        project.set(
                "waivers",
                rules.stream()
                        .map(rule -> "lint_off -rule " + rule + " -file \"*/imported/*\"\n")
                        .collect(joining()));
        project.writeTemplatesByHand("imported", FILES);
        project.write("src/main/verilog/" + core + "_core.v", wrapping.verilog());
    }
}
