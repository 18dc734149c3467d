package org.juggle.bitstreams.flow;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The top module of a core.
 *
 * @param file relative to its project
 * @param line of its {@code module}
 * @param slots what a line such as {@code // slots: 2} asks for, or 1
 */
record CoreSource(String name, Path file, int line, int slots) {
    private static final String ENDING = "_core.v";
    private static final Pattern SLOTS = Pattern.compile("(?m)^// slots: *(\\d{1,3})");

    static List<CoreSource> in(Path project) throws IOException {
        List<CoreSource> cores = new ArrayList<>();
        for (Path file : Workshop.filesIn(project.resolve(Workshop.SOURCES), ENDING)) {
            String text = Files.readString(file, ISO_8859_1);
            Matcher slots = SLOTS.matcher(text);
            long before = text.lines()
                    .takeWhile(line -> !line.strip().startsWith("module"))
                    .count();
            String name = file.getFileName().toString().replace(ENDING, "");
            cores.add(new CoreSource(
                    name,
                    project.relativize(file),
                    (int) before + 1,
                    slots.find() ? Integer.parseInt(slots.group(1)) : 1));
        }
        return cores;
    }

    String top() {
        return name + "_core";
    }

    /** The beginning of a message about it. */
    String place() {
        return file + ":" + line + ": ";
    }
}
