package org.juggle.system.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Follows a page of the manual as its reader would. */
public final class Manual {
    private static final Pattern BLOCK = Pattern.compile("(?s)(?:`([\\w.]+)`:\n\n)?```(\\w+)\n(.*?)```");

    private Manual() {}

    /** A page's first block in this language. */
    public static String block(String page, String language) throws IOException {
        return blocksOf(page)
                .results()
                .filter(block -> block.group(2).equals(language))
                .findFirst()
                .orElseThrow()
                .group(3);
    }

    private static Matcher blocksOf(String page) throws IOException {
        return BLOCK.matcher(
                Files.readString(Run.JUGGLE.resolve("../../docs/" + page).normalize()));
    }

    /** Saves each block that follows a file's name, and runs each command of a console block. */
    public static void follow(String page, Path folder) throws Exception {
        for (Matcher block = blocksOf(page); block.find(); ) {
            if (block.group(2).equals("console")) {
                Stream<String> commands = Pattern.compile("(?m)^\\$ ")
                        .splitAsStream(block.group(3))
                        .filter(text -> !text.isEmpty());
                for (String command : commands.toList()) {
                    run(command.lines().toList(), folder);
                }
            } else if (block.group(1) != null) {
                Files.writeString(folder.resolve(block.group(1)), block.group(3));
            }
        }
    }

    /** The lines that are shown must come in order. Their figures may differ, and three dots stand for anything. */
    private static void run(List<String> lines, Path folder) throws Exception {
        Run run = Run.shell(folder, "exec 2>&1; " + lines.get(0));
        List<String> shown = lines.subList(1, lines.size());
        boolean fails = shown.stream().anyMatch(line -> line.startsWith("juggle: "));

        assertThat(run.exit()).as("%s printed:%n%s", lines.get(0), run.out()).isEqualTo(fails ? 1 : 0);
        String pattern = shown.stream()
                .flatMap(line -> Stream.of(line.split("[.]{3}")))
                .map(part -> Pattern.quote(plain(part)))
                .collect(Collectors.joining(".*"));
        assertThat(plain(run.out())).as(lines.get(0)).containsPattern(pattern);
    }

    private static String plain(String text) {
        return text.replaceAll("\\d[\\d,]*\\.\\d+|\\d{1,3}(,\\d{3})+|\\d{3,}", "N")
                .replaceAll("\\s+", " ")
                .strip();
    }
}
