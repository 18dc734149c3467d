package org.juggle.flow.hdl;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the includes and tables that a source names, by a path that may be from Windows or from another machine. */
record NamedFiles(Path root, List<Path> all, Choices choices) {
    Optional<Path> include(String name, Path user) throws IOException, DesignException {
        return find(
                "the include", name, user, isAbsolute(name) ? 1 : partsOf(name).size());
    }

    /** A table's path counts from the folder in which its author ran the tools, so only its end tells anything. */
    Optional<Path> table(String name, Path user) throws IOException, DesignException {
        return find("the table", name, user, 1);
    }

    /** Whether every tool finds this file under this name, in whatever order it searches. */
    boolean isPlain(String name, Path file) {
        return name.matches("\\w[\\w./-]*")
                && file.endsWith(name)
                && all.stream().noneMatch(other -> !other.equals(file) && other.endsWith(name));
    }

    private static String withSlashes(String name) {
        return name.replaceAll("\\\\+", "/").replaceAll("[^ -~]", "?");
    }

    private static boolean isAbsolute(String name) {
        return withSlashes(name).matches("([A-Za-z]:)?/.*");
    }

    private static List<String> partsOf(String name) {
        return Stream.of(withSlashes(name).split("/"))
                .filter(part -> !part.matches("\\.{0,2}"))
                .toList();
    }

    /** As Vivado does: beside the file that names it, and then in the folders that the author has named. */
    private Optional<Path> find(String kind, String name, Path user, int fewestParts)
            throws IOException, DesignException {
        List<Path> places = new ArrayList<>(List.of(user.resolveSibling("")));
        places.addAll(choices.preferred());
        Optional<Path> exact = places.stream()
                .map(folder -> root.relativize(
                        root.resolve(folder).resolve(withSlashes(name)).normalize()))
                .filter(file -> Files.isRegularFile(root.resolve(file)))
                .findFirst();
        List<String> parts = partsOf(name);
        List<Path> candidates = all.stream()
                .filter(file -> sharedParts(file, parts) >= Math.max(1, fewestParts))
                .toList();
        if (candidates.isEmpty() || (exact.isPresent() && !isAbsolute(name))) {
            if (exact.isPresent() && !exact.get().resolveSibling("").equals(user.resolveSibling(""))) {
                choices.note(exact.get(), candidates);
            }
            return exact;
        }
        return Optional.of(choices.among(
                kind + " " + name,
                candidates,
                file -> file,
                Comparator.comparingInt(choices::rankOf)
                        .thenComparingInt(file -> -sharedParts(file, parts))
                        .thenComparingInt(choices::preferenceOf)
                        .thenComparing(file -> !file.endsWith(parts.get(parts.size() - 1)))
                        .thenComparing(Choices.nearnessTo(user)),
                file -> SavedText.read(root.resolve(file)).replace("\r", "")));
    }

    /** Windows does not tell capitals from small letters. */
    private static int sharedParts(Path file, List<String> parts) {
        int shared = 0;
        while (shared < Math.min(parts.size(), file.getNameCount())
                && file.getName(file.getNameCount() - 1 - shared)
                        .toString()
                        .equalsIgnoreCase(parts.get(parts.size() - 1 - shared))) {
            shared++;
        }
        return shared;
    }
}
