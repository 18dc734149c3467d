package org.juggle.kit.importer;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.juggle.flow.hdl.DesignException;
import org.juggle.flow.hdl.SavedText;

/** A simulator's list of files, {@code NAME.f}, with its include folders and macros. Other options are passed over. */
final class FileList {
    private static final Pattern WORD =
            Pattern.compile("(?s)//[^\n]*|#[^\n]*|/\\*.*?\\*/|((?:\"[^\"\n]*\"|[^\\s\"])++)");
    private static final Pattern VARIABLE = Pattern.compile("\\$[({]?(\\w+)[)}]?");

    /** Its files and folders, as absolute paths. */
    final List<Path> places = new ArrayList<>();

    final List<String> defines = new ArrayList<>();
    Optional<String> top = Optional.empty();

    private final Set<Path> lists = new HashSet<>();
    private final Path first;

    FileList(Path list) throws IOException, DesignException {
        first = list.toAbsolutePath().normalize();
        read(first);
    }

    static boolean isOne(Path file) {
        return file.toString().matches("(?is).*\\.(f|flist|vc)") && Files.isRegularFile(file);
    }

    private void read(Path list) throws IOException, DesignException {
        if (!lists.add(list)) {
            return;
        }
        Iterator<String> words = WORD.matcher(new String(SavedText.read(list).getBytes(ISO_8859_1), UTF_8))
                .results()
                .map(found -> found.group(1))
                .filter(Objects::nonNull)
                .iterator();
        while (words.hasNext()) {
            String word = words.next();
            if (word.matches("-[fFvy]|-incdir|--?top(-module)?")) {
                if (!words.hasNext()) {
                    throw new DesignException("the file list " + list + " ends after " + word);
                }
                take(word, words.next(), list);
            } else if (word.startsWith("+incdir+")) {
                for (String folder : valuesOf(word)) {
                    places.add(find(folder, list));
                }
            } else if (word.startsWith("+define+") || word.startsWith("-D")) {
                defines.addAll(word.startsWith("-D") ? List.of(word.substring(2)) : valuesOf(word));
            } else if (word.matches("-G.+|-pvalue.+")) {
                throw new DesignException(
                        "the file list " + list + " has " + word + "; give that with --parameter instead");
            } else if (word.startsWith("-I") || !word.matches("(?s)[-+].*")) {
                places.add(find(word.replaceFirst("^-I", ""), list));
            }
        }
    }

    private void take(String option, String value, Path list) throws IOException, DesignException {
        if (option.contains("top")) {
            top = Optional.of(value);
        } else if (option.equalsIgnoreCase("-f") && Files.isRegularFile(find(value, list))) {
            read(find(value, list));
        } else {
            places.add(find(value, list));
        }
    }

    private static List<String> valuesOf(String word) {
        return Stream.of(word.split("\\+")).skip(2).toList();
    }

    /** Paths count from the list's folder, or from one in which its author may have run the simulator. */
    private Path find(String word, Path list) throws DesignException {
        String name = VARIABLE.matcher(word.replace("\"", "").replace('\\', '/'))
                .replaceAll(variable -> Matcher.quoteReplacement(
                        Objects.requireNonNullElse(System.getenv(variable.group(1)), variable.group())));
        String missing = "the file list " + list + " names " + name + ", which does not exist"
                + (name.contains("$") ? "; set that variable" : "");
        try {
            return Stream.of(
                            list.resolveSibling(name),
                            first.resolveSibling(name),
                            Path.of(name).toAbsolutePath())
                    .filter(Files::exists)
                    .findFirst()
                    .orElseThrow(() -> new DesignException(missing))
                    .normalize();
        } catch (InvalidPathException e) {
            throw new DesignException(missing);
        }
    }
}
