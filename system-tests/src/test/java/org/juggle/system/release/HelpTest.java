package org.juggle.system.release;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.juggle.system.support.Run;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HelpTest {
    private static final Path HOME = Path.of(System.getProperty("juggle.home"));

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "sh, shell",
        "run --sta, --state",
        "run --framework eq, equinox",
        "java --log-level w, warning",
        "enc -pbk, -pbkdf2",
        "run --deploy my, my-folder"
    })
    void bashCompletes(String typed, String completion) throws Exception {
        Files.createDirectory(folder.resolve("my-folder"));
        ProcessBuilder bash = new ProcessBuilder(
                "bash",
                "-c",
                """
                . "$1"
                COMP_LINE="juggle $2" && read -ra COMP_WORDS <<<"$COMP_LINE" && COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
                $(complete -p juggle | sed 's/.* -F \\([^ ]*\\).*/\\1/')
                echo "${COMPREPLY[@]}"
                """,
                "bash",
                HOME.resolve("share/bash-completion/completions/juggle").toString(),
                typed);

        assertThat(Run.of(bash.directory(folder.toFile()), new byte[0]).out()).isEqualTo(completion + "\n");
    }

    @Test
    void theManPageHasEveryCommandAndItsOptions() throws Exception {
        Path page = HOME.resolve("share/man/man1/juggle.1");
        List<String> commands = Pattern.compile("(?m)^  ([a-z]+) ")
                .matcher(Run.juggle(folder, "--help").out())
                .results()
                .map(found -> ".SS " + found.group(1))
                .toList();
        assertThat(Files.readAllLines(page))
                .containsAll(commands)
                .contains(".SS run", "\\fB\\-\\-state\\fR \\fIDIR\\fR");

        Run shown =
                Run.of(new ProcessBuilder("groff", "-man", "-ww", "-Tascii", "-P-cbou", page.toString()), new byte[0]);
        assertThat(shown.succeeded().err()).isEmpty();
        assertThat(shown.out()).contains("-c 'CMD; CMD'", "JUGGLE_SOCKET");
    }

    @Test
    void eachMessageOnTheTroubleshootingPageIsInTheSources() throws Exception {
        StringBuilder sources = new StringBuilder();
        for (String module : List.of(
                "bitstreams",
                "cli",
                "console",
                "crypto/commands",
                "drivers-jni",
                "extender",
                "framework",
                "kit/flow")) {
            try (Stream<Path> files = Files.walk(Path.of(System.getProperty("juggle.root"), module, "src/main"))) {
                for (Path file : files.filter(Files::isRegularFile).toList()) {
                    sources.append(new String(Files.readAllBytes(file), UTF_8).replaceAll("\"\\s+\\+ \"", ""));
                }
            }
        }
        // What varies is in capitals, or three dots.
        Stream<String> fixedParts = Files.readAllLines(HOME.resolve("docs/troubleshooting.md")).stream()
                .filter(line -> line.startsWith("| `"))
                .flatMap(row -> Pattern.compile("`([^`]+)`")
                        .matcher(row.split("\\|", -1)[1])
                        .results())
                .flatMap(message -> Stream.of(message.group(1).split("\\b[A-Z]+\\b|\\.{3}")))
                .map(String::strip);

        assertThat(fixedParts).hasSizeGreaterThan(50).allMatch(part -> sources.indexOf(part) >= 0);
    }
}
