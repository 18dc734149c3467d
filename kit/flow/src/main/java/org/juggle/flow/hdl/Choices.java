package org.juggle.flow.hdl;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Picks one of several files that could be meant, and refuses where nothing tells those that differ apart. */
public final class Choices {
    private static final Pattern FOR_TESTS =
            Pattern.compile("(?i)(^|[/_.])(tbs?|tests?|testbench(es)?|bench|c?sim|simulation|formal|autotb)([/_.]|$)");

    /** Two candidates with equal content are as good as each other. */
    interface Content<T> {
        Object of(T candidate) throws IOException, DesignException;
    }

    private final List<Path> folders;
    private final List<Path> preferred;
    private final Map<Path, Set<Path>> passedOver = new LinkedHashMap<>();
    private final Set<String> guesses = new LinkedHashSet<>();

    Choices(List<Path> folders, List<Path> preferred) {
        this.folders = folders;
        this.preferred = preferred;
    }

    List<Path> preferred() {
        return preferred;
    }

    /** A project's own files hide the shared ones. */
    int rankOf(Path file) {
        return preferenceOf(file) <= preferred.size()
                ? 0
                : (int) folders.stream()
                        .takeWhile(folder -> !isWithin(file, folder))
                        .count();
    }

    /** A file that the author has named comes first, and then the named folders in their order. */
    int preferenceOf(Path file) {
        return preferred.contains(file)
                ? 0
                : 1
                        + (int) preferred.stream()
                                .takeWhile(folder -> !isWithin(file, folder))
                                .count();
    }

    private static boolean isWithin(Path file, Path folder) {
        return folder.toString().isEmpty() ? !file.startsWith("..") : file.startsWith(folder);
    }

    static boolean isForTests(Path file) {
        return FOR_TESTS.matcher(file.toString()).find();
    }

    static Comparator<Path> nearnessTo(Path user) {
        return Comparator.comparing((Path file) -> isForTests(file) && !isForTests(user))
                .thenComparingInt(file -> -sharedFolders(file, user))
                .thenComparing(file -> !file.resolveSibling("").equals(user.resolveSibling("")));
    }

    private static int sharedFolders(Path one, Path other) {
        int shared = 0;
        while (shared + 1 < Math.min(one.getNameCount(), other.getNameCount())
                && one.getName(shared).equals(other.getName(shared))) {
            shared++;
        }
        return shared;
    }

    /** The first of some candidates in this order. {@code what} is a phrase such as "the module fifo". */
    <T> T among(String what, List<T> candidates, Function<T, Path> pathOf, Comparator<T> order, Content<T> content)
            throws IOException, DesignException {
        T best = Collections.min(candidates, order);
        Path chosen = pathOf.apply(best);
        List<Path> tied = new ArrayList<>(List.of(chosen));
        for (T rival : candidates) {
            Path path = pathOf.apply(rival);
            if (path.equals(chosen) || rankOf(path) != rankOf(chosen)) {
                continue;
            }
            note(chosen, List.of(path));
            if (order.compare(best, rival) == 0 && !content.of(best).equals(content.of(rival))) {
                tied.add(path);
            } else if (order.compare(best, rival) != 0
                    && preferenceOf(path) == preferenceOf(chosen)
                    && path.toString().endsWith(endingOf(chosen))
                    && !content.of(best).equals(content.of(rival))) {
                guesses.add(what + " is that in " + chosen + ", not that in " + path);
            }
        }
        if (tied.size() > 1) {
            throw new DesignException(what + " is in several files, which differ: "
                    + tied.stream().map(Path::toString).collect(joining(", "))
                    + ". Name the right one with juggle import --use FILE, or in a project's src/main/verilog/"
                    + Sources.PREFERENCES);
        }
        return best;
    }

    void note(Path chosen, List<Path> rivals) {
        rivals.stream()
                .filter(rival -> !rival.equals(chosen))
                .forEach(passedOver.computeIfAbsent(chosen, key -> new LinkedHashSet<>())::add);
    }

    private static String endingOf(Path file) {
        return file.toString().replaceFirst("(?s).*\\.s?", "");
    }

    /** Where a file won only by the place where it lies, or as the other is a stub. */
    public List<String> guesses() {
        return List.copyOf(guesses);
    }

    /** Those of these files that were chosen over another of them. */
    public List<Path> winnersAmong(Collection<Path> files) {
        return files.stream()
                .filter(file -> !Collections.disjoint(passedOver.getOrDefault(file, Set.of()), files))
                .toList();
    }
}
