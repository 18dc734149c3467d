package org.juggle.flow;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.juggle.flow.hdl.DesignException;
import org.juggle.flow.hdl.SourceFile;
import org.juggle.flow.hdl.Sources;

/**
 * The top module of a core, and what its {@code @Core} says about building it.
 *
 * @param flags for Verilator
 */
record CoreSource(String name, SourceFile file, List<String> defines, List<String> flags) {
    private static final String ENDING = "_core.v";
    private static final Pattern SLOTS = Pattern.compile("(?m)^(?://|--) slots: *(\\d{1,3})");
    private static final Pattern FORGETS = Pattern.compile("(?m)^(?://|--) forgets: yes$");

    /**
     * What {@code @Core} names. A driver by hand need not have one, so a file {@code NAME_core.v} is a core too if the
     * descriptor names its bitstreams, or if nothing names any core.
     */
    static List<CoreSource> in(Sources sources) throws IOException, DesignException {
        Map<String, List<String>> declared = declarations(sources.root());
        StringBuilder descriptors = new StringBuilder();
        for (Path descriptor : BuildFolder.filesIn(sources.root().resolve("src/main/resources"), ".xml")) {
            descriptors.append(Files.readString(descriptor, ISO_8859_1));
        }
        List<String> byFileName = sources.files().stream()
                .map(SourceFile::path)
                .filter(file ->
                        file.startsWith(BuildFolder.SOURCES) && file.toString().endsWith(ENDING))
                .map(file -> file.getFileName().toString().replace(ENDING, ""))
                .filter(name -> name.matches("\\w+"))
                .toList();
        byFileName.stream()
                .filter(name -> Pattern.compile("[>/\\s]" + name + "_(r[\\d*?]|\\*)")
                        .matcher(descriptors)
                        .find())
                .forEach(name -> declared.putIfAbsent(name, List.of()));
        if (declared.isEmpty()) {
            byFileName.forEach(name -> declared.put(name, List.of()));
        }
        List<CoreSource> cores = new ArrayList<>();
        for (Map.Entry<String, List<String>> core : declared.entrySet()) {
            String name = core.getKey();
            SourceFile file = sources.declaring(name + "_core")
                    .orElseThrow(() -> new DesignException("the core " + name + " needs a module " + name
                            + "_core, and " + BuildFolder.SOURCES + " has none"));
            cores.add(
                    new CoreSource(name, file, valuesOf("define", core.getValue()), valuesOf("flag", core.getValue())));
        }
        return cores;
    }

    /** The generator leaves {@code CLASS.core} for each, and it stays when its class has gone. */
    private static Map<String, List<String>> declarations(Path project) throws IOException {
        Map<String, List<String>> declared = new TreeMap<>();
        for (Path file : BuildFolder.filesIn(project.resolve(BuildFolder.GENERATED), ".core")) {
            String type = file.getFileName().toString().replaceFirst("\\.core$", "");
            if (Files.exists(project.resolve(BuildFolder.CLASSES).resolve(type.replace('.', '/') + ".class"))) {
                List<String> lines = Files.readAllLines(file);
                valuesOf("name", lines).forEach(name -> declared.put(name, lines));
            }
        }
        return declared;
    }

    private static List<String> valuesOf(String key, List<String> lines) {
        return lines.stream()
                .filter(line -> line.startsWith(key + " "))
                .map(line -> line.substring(key.length() + 1))
                .toList();
    }

    String top() {
        return name + "_core";
    }

    /** What a line such as {@code // slots: 2} asks for, or 1. */
    int slots() {
        Matcher slots = SLOTS.matcher(file.text());
        return slots.find() ? Integer.parseInt(slots.group(1)) : 1;
    }

    /** Whether it has the line {@code // forgets: yes}. */
    boolean claimsToForget() {
        return FORGETS.matcher(file.text()).find();
    }

    /** The beginning of a message about it. */
    String place() {
        return file.placeOf(top()) + ": ";
    }
}
