package org.juggle.kit.importer;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.juggle.flow.HlsReport;
import org.juggle.flow.hdl.Design;
import org.juggle.flow.hdl.Sources;
import org.juggle.kit.project.Scaffold;

/** Copies a design's files into a project, so that its build makes the same choices as the import. */
final class ImportedFiles {
    private static final Path VERILOG = Path.of("src/main/verilog");
    private static final Path IMPORTED = Path.of("imported");

    private ImportedFiles() {}

    static void copy(Design design, Sources sources, Optional<String> changedTop, Scaffold project) throws IOException {
        Set<Path> files = new LinkedHashSet<>(design.tables());
        design.files().forEach(file -> files.add(file.path()));
        Path root = design.root();
        Path common = commonFolderOf(
                files.stream().map(file -> root.resolve(file).normalize()).toList());
        Path into = project.folder().resolve(VERILOG).resolve(IMPORTED);
        for (Path file : files) {
            copy(
                    root.resolve(file),
                    into.resolve(common.relativize(root.resolve(file).normalize())));
        }
        if (changedTop.isPresent()) {
            Path top = into.resolve(
                    common.relativize(root.resolve(design.topFile().path()).normalize()));
            Files.move(top, top.resolveSibling(top.getFileName() + ".original"));
            Files.writeString(top, changedTop.get(), ISO_8859_1);
        }
        for (Path file : sources.others()) {
            if (file.toString().matches("(?i)(licen[sc]e|copying|notice)(\\.\\w+)?") && !files.contains(file)) {
                copy(root.resolve(file), into.resolve(file));
            }
        }
        String report = design.top() + HlsReport.ENDING;
        for (String folder : List.of("../report/", "../../syn/report/", "../../../../syn/report/")) {
            Path file = root.resolve(design.topFile().path()).resolveSibling(folder + report);
            if (Files.isRegularFile(file)) {
                copy(file, into.resolve(report));
            }
        }
        String winners = Stream.concat(sources.choices().winnersAmong(files).stream(), design.filesOfMacros().stream())
                .distinct()
                .map(file ->
                        IMPORTED.resolve(common.relativize(root.resolve(file).normalize())) + "\n")
                .collect(joining());
        if (!winners.isEmpty()) {
            project.write(
                    VERILOG.resolve(Sources.PREFERENCES).toString(),
                    "# These files win where several could be meant, and their macros hold for all.\n" + winners);
        }
    }

    private static Path commonFolderOf(List<Path> files) {
        Path common = files.get(0).resolveSibling("");
        for (Path file : files) {
            while (!file.startsWith(common)) {
                common = common.resolveSibling("");
            }
        }
        return common;
    }

    /** Without its permissions, as HLS's files may be read-only. */
    private static void copy(Path from, Path to) throws IOException {
        Files.createDirectories(to.getParent());
        Files.write(to, Files.readAllBytes(from));
    }
}
