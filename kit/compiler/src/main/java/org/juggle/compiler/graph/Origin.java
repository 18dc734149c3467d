package org.juggle.compiler.graph;

import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A line of source, and the calls that led to it.
 *
 * @param file its path within a source folder
 * @param line 0 if the class file has no lines
 */
public record Origin(
        String method, String file, int line, @Nullable Origin caller) implements Serializable {
    public static final Origin NOWHERE = new Origin("", "", 0, null);

    /** This, and then each caller. */
    public List<Origin> chain() {
        return Stream.iterate(this, Objects::nonNull, Origin::caller).toList();
    }

    /** For a line of the JDK, it names the line that called it. */
    @Override
    public String toString() {
        if (caller != null && (file.startsWith("java/") || file.startsWith("jdk/"))) {
            return caller.toString();
        }
        return line == 0 ? method : file.substring(file.lastIndexOf('/') + 1) + ":" + line;
    }
}
