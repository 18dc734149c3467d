package org.juggle.flow.hdl;

import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.juggle.flow.hdl.SourceFile.Language;

/** The files that a top's file needs, itself included, and what each name in them stands for. */
final class Needs {
    private final Sources sources;
    private final Set<SourceFile> all = new LinkedHashSet<>();
    private final Set<SourceFile> ofMacros = new LinkedHashSet<>();
    private final Set<SourceFile> ofPackages = new LinkedHashSet<>();
    private final Map<SourceFile, Map<String, SourceFile>> includes = new HashMap<>();
    private final Map<SourceFile, Map<String, Path>> tables = new LinkedHashMap<>();
    private final Map<String, SourceFile> homes = new LinkedHashMap<>();

    Needs(Sources sources, SourceFile top) throws IOException, DesignException {
        this.sources = sources;
        visit(top);
        addFilesOfMacros();
        findHomes();
    }

    private void visit(SourceFile file) throws IOException, DesignException {
        if (!all.add(file)) {
            return;
        }
        for (String name : file.includes()) {
            Optional<Path> found = sources.named().include(name, file.path());
            if (found.isPresent()) {
                SourceFile header = sources.header(found.get());
                includes.computeIfAbsent(file, key -> new HashMap<>()).put(name, header);
                visit(header);
            }
        }
        for (String name : file.tables()) {
            sources.named()
                    .table(name, file.path())
                    .ifPresent(table -> tables.computeIfAbsent(file, key -> new LinkedHashMap<>())
                            .put(name, table));
        }
        for (String name : file.used()) {
            if (!sources.candidatesFor(name, file.language()).isEmpty()
                    && included().stream().noneMatch(header -> header.declares(name))) {
                visit(sources.choose(name, file));
            }
        }
        for (String name : file.language() == Language.VHDL ? file.declared() : Set.<String>of()) {
            visitBodyOf(name, file);
        }
        if (file.hasPackage()) {
            ofPackages.add(file);
        }
    }

    private void visitBodyOf(String name, SourceFile head) throws IOException, DesignException {
        List<SourceFile> bodies =
                sources.files().stream().filter(other -> other.completes(name)).toList();
        if (!bodies.isEmpty()) {
            visit(nearest("the body of " + name, bodies, head));
        }
    }

    private SourceFile nearest(String what, List<SourceFile> candidates, SourceFile user)
            throws IOException, DesignException {
        Choices choices = sources.choices();
        Comparator<Path> order = Comparator.comparingInt(choices::rankOf)
                .thenComparingInt(choices::preferenceOf)
                .thenComparing(Choices.nearnessTo(user.path()));
        return choices.among(
                what, candidates, SourceFile::path, Comparator.comparing(SourceFile::path, order), SourceFile::essence);
    }

    /** Some projects compile a file of macros first, and include it nowhere. */
    private void addFilesOfMacros() throws IOException, DesignException {
        for (Path named : sources.choices().preferred()) {
            for (SourceFile file : sources.files()) {
                if (file.path().equals(named) && !all.contains(file) && definesForOthers(file)) {
                    addMacros(file);
                }
            }
        }
        for (SourceFile user : List.copyOf(all)) {
            for (String macro : user.macrosUsed()) {
                addDefinitionOf(macro, user, file -> true);
            }
            for (String macro : user.macrosTested()) {
                addDefinitionOf(macro, user, this::isCompiledByItself);
            }
        }
    }

    private void addDefinitionOf(String macro, SourceFile user, Predicate<SourceFile> counts)
            throws IOException, DesignException {
        List<SourceFile> defining = sources.files().stream()
                .filter(file -> file.modules().isEmpty() && file.macrosDefined().contains(macro))
                .filter(file -> !Choices.isForTests(file.path()) && counts.test(file))
                .toList();
        if (!defining.isEmpty()
                && all.stream().noneMatch(file -> file.macrosDefined().contains(macro))) {
            addMacros(nearest("the macro " + macro, defining, user));
        }
    }

    /** A header defines nothing until it is included. Nor does a file that the author's list of files leaves out. */
    private boolean isCompiledByItself(SourceFile file) {
        String name = file.path().getFileName().toString();
        return name.matches("(?i).*\\.s?v")
                && !sources.isLeftOut(file.path())
                && sources.files().stream()
                        .noneMatch(other -> other.includes().stream().anyMatch(include -> include.endsWith(name)));
    }

    private void addMacros(SourceFile file) throws IOException, DesignException {
        visit(file);
        ofMacros.add(file);
    }

    private boolean definesForOthers(SourceFile file) {
        return !file.macrosDefined().isEmpty()
                && all.stream()
                        .filter(other -> !other.equals(file))
                        .flatMap(other -> Stream.concat(other.macrosUsed().stream(), other.macrosTested().stream())
                                .filter(macro -> !other.macrosDefined().contains(macro)))
                        .anyMatch(file.macrosDefined()::contains);
    }

    /** A design has one module of each name, but its files may have more. */
    private void findHomes() throws IOException, DesignException {
        Map<String, List<SourceFile>> declaring = new LinkedHashMap<>();
        all.forEach(file -> file.declared()
                .forEach(name -> declaring
                        .computeIfAbsent(name, key -> new ArrayList<>())
                        .add(file)));
        for (Map.Entry<String, List<SourceFile>> name : declaring.entrySet()) {
            homes.put(name.getKey(), sources.chooseWithin(name.getKey(), name.getValue()));
        }
    }

    /** Each before those that it uses. */
    Set<SourceFile> all() {
        return Collections.unmodifiableSet(all);
    }

    private Set<SourceFile> included() {
        return includes.values().stream()
                .flatMap(headers -> headers.values().stream())
                .collect(toSet());
    }

    /** The Verilog files that a tool is to be given, in order. */
    List<SourceFile> compiled() {
        Set<SourceFile> ordered = new LinkedHashSet<>();
        ofMacros.stream().filter(file -> file.declared().isEmpty()).forEach(ordered::add);
        ordered.addAll(ofPackages);
        List<SourceFile> verilog =
                all.stream().filter(file -> file.language() == Language.VERILOG).toList();
        verilog.stream().filter(this::definesForOthers).forEach(ordered::add);
        ordered.addAll(verilog);
        Set<SourceFile> included = included();
        // A package that is included must still come before the others that import it.
        ordered.removeIf(file ->
                included.contains(file) && !(file.hasPackage() && file.code().contains("`ifndef")));
        return List.copyOf(ordered);
    }

    Set<SourceFile> filesOfMacros() {
        return ofMacros;
    }

    Map<String, SourceFile> includesOf(SourceFile file) {
        return includes.getOrDefault(file, Map.of());
    }

    Map<String, Path> tablesOf(SourceFile file) {
        return tables.getOrDefault(file, Map.of());
    }

    /** Its modules that another file's take the place of. */
    Set<String> hiddenIn(SourceFile file) {
        Set<String> hidden = new HashSet<>(file.modules());
        hidden.removeIf(module -> file.equals(homes.get(module)));
        return hidden;
    }

    /** The modules of which there is only a stub, each with its file. */
    Map<String, SourceFile> stubs() {
        Map<String, SourceFile> stubs = new LinkedHashMap<>(homes);
        stubs.entrySet().removeIf(home -> !home.getValue().isStub(home.getKey()));
        return stubs;
    }
}
