package org.juggle.flow.hdl;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.juggle.flow.hdl.SourceFile.Language;

/**
 * Copies of the Verilog files that the tools would not all read alike. A copy has only what synthesis sees, and names
 * each include and table beyond doubt. Its lines keep their places, so messages name the author's file.
 */
final class PreparedSources {
    private final Sources sources;
    private final Needs needs;
    private final Path folder;
    private final Map<SourceFile, Path> copies = new HashMap<>();
    private final Map<Path, Path> tableCopies = new LinkedHashMap<>();

    PreparedSources(Sources sources, Needs needs, Path folder) throws IOException, DesignException {
        this.sources = sources;
        this.needs = needs;
        this.folder = folder;
        for (SourceFile file : filesToCopy()) {
            copies.put(file, placeFor(copies.size(), file.path()));
            for (Path table : needs.tablesOf(file).values()) {
                // Vivado's read_mem knows a table by its ending.
                tableCopies.putIfAbsent(table, Path.of(placeFor(tableCopies.size(), table) + ".mem"));
            }
        }
        for (Map.Entry<Path, Path> table : tableCopies.entrySet()) {
            String values = SavedText.ofTable(sources.root().resolve(table.getKey()));
            if (SynthesisView.withoutComments(values, Language.VERILOG).isBlank()) {
                throw new DesignException("the table " + table.getKey() + " has no values");
            }
            write(table.getValue(), values);
        }
        for (Map.Entry<SourceFile, Path> copy : copies.entrySet()) {
            write(copy.getValue(), textOf(copy.getKey(), false));
            if (!tableCopies.isEmpty()) {
                write(pathForVivado(copy.getKey()), textOf(copy.getKey(), true));
            }
        }
    }

    private Path placeFor(int number, Path file) {
        return folder.resolve(number + "_" + file.getFileName().toString().replaceAll("[^\\w.]", "_"));
    }

    private void write(Path file, String text) throws IOException {
        Files.createDirectories(sources.root().resolve(folder));
        Files.writeString(sources.root().resolve(file), text, ISO_8859_1);
    }

    /** A copy includes only copies, and only a copy can include one. */
    private Set<SourceFile> filesToCopy() {
        Set<SourceFile> chosen = new LinkedHashSet<>();
        for (int before = -1; before != chosen.size(); ) {
            before = chosen.size();
            for (SourceFile file : needs.all()) {
                if (chosen.contains(file)
                        || (file.language() == Language.VERILOG && isUnclear(file))
                        || !Collections.disjoint(chosen, needs.includesOf(file).values())) {
                    chosen.add(file);
                    needs.all().stream()
                            .filter(needs.includesOf(file)::containsValue)
                            .forEach(chosen::add);
                }
            }
        }
        return chosen;
    }

    private boolean isUnclear(SourceFile file) {
        return !file.isAsSaved()
                || !needs.hiddenIn(file).isEmpty()
                || !needs.tablesOf(file).isEmpty()
                || needs.includesOf(file).entrySet().stream()
                        .anyMatch(include -> !sources.named()
                                .isPlain(include.getKey(), include.getValue().path()));
    }

    private String textOf(SourceFile file, boolean forVivado) {
        Map<String, Path> headers = new HashMap<>();
        needs.includesOf(file)
                .forEach((name, header) -> headers.put(name, forVivado ? pathForVivado(header) : pathOf(header)));
        Map<String, Path> tables = new HashMap<>();
        needs.tablesOf(file).forEach((name, table) -> {
            Path copy = tableCopies.getOrDefault(table, table);
            tables.put(name, forVivado ? copy.getFileName() : copy);
        });
        String text = renamed(file.textWithout(needs.hiddenIn(file)), SourceFile.INCLUDE, headers);
        return "`line 1 \"" + file.path().toString().replaceAll("[^!-~]|[\"\\\\]", "_") + "\" 0\n"
                + renamed(text, SourceFile.TABLE, tables) + "\n";
    }

    private static String renamed(String text, Pattern naming, Map<String, Path> files) {
        return naming.matcher(text)
                .replaceAll(found -> Matcher.quoteReplacement(
                        files.containsKey(found.group(1))
                                ? text.substring(found.start(), found.start(1))
                                        + files.get(found.group(1))
                                        + text.substring(found.end(1), found.end())
                                : found.group()));
    }

    Path pathOf(SourceFile file) {
        return copies.getOrDefault(file, file.path());
    }

    /** Vivado knows a table that it has been given by its name alone, and an include may name one too. */
    Path pathForVivado(SourceFile file) {
        return tableCopies.isEmpty() || !copies.containsKey(file)
                ? pathOf(file)
                : folder.resolve("vivado_" + pathOf(file).getFileName());
    }

    List<Path> tables() {
        return List.copyOf(tableCopies.values());
    }

    /** The folders in which the tools find each include. */
    List<Path> includeFolders() {
        Set<Path> found = new LinkedHashSet<>();
        for (SourceFile user : needs.all()) {
            needs.includesOf(user)
                    .forEach((name, header) -> found.add(
                            copies.containsKey(user)
                                    ? Path.of(".")
                                    : folderOf(header.path(), Path.of(name).getNameCount())));
            // A macro may name the file.
            if (user.code().contains("`include")) {
                found.add(folderOf(user.path(), 1));
            }
        }
        return List.copyOf(found);
    }

    private static Path folderOf(Path file, int levelsUp) {
        int kept = file.getNameCount() - levelsUp;
        return kept > 0 ? file.subpath(0, kept) : Path.of(".");
    }
}
