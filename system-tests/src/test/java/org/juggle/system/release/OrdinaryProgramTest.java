package org.juggle.system.release;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.juggle.system.support.Run;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real projects outside the checkout, with {@code org.juggle:juggle} and co-modules as their dependencies. */
class OrdinaryProgramTest {
    private static final Path HOME = Path.of(System.getProperty("juggle.home"));
    private static final Path PROGRAM = Path.of("src/test/resources/program").toAbsolutePath();
    private static final Path RELEASED = Path.of(System.getProperty("juggle.shared"), "released");
    /** A local repository with the usual one's downloads, and with Juggle's jars from this build alone. */
    private static final String MAVEN = """
            mkdir -p local/org
            for group in "$USUAL"/* "$USUAL"/org/*; do
                case $group in */org | */org/juggle) ;; *) ln -s "$group" "local/${group#"$USUAL"/}" ;; esac
            done
            cp -R "$SHIPPED/org/juggle" local/org
            trap 'find local -maxdepth 2 -type l -delete' EXIT
            MAVEN_OPTS=-XX:TieredStopAtLevel=1 mvn -B -q -Dmaven.repo.local=local -Djuggle.version="$VERSION" package
            """;

    private static final String IN_JAVA = "add 42 java\nmul 80 java\n";
    private static final String IN_HARDWARE = "add 42 fpga\nmul 80 fpga\n";

    @TempDir
    static Path built;

    private static String shell(Path folder, String script) throws Exception {
        ProcessBuilder shell = new ProcessBuilder("sh", "-ec", script).directory(folder.toFile());
        shell.environment()
                .putAll(Map.of(
                        "USUAL", System.getProperty("localRepository"),
                        "SHIPPED", HOME.resolve("repository").toString(),
                        "EXAMPLES", HOME.resolve("examples").toString(),
                        "PROGRAM", PROGRAM.toString(),
                        "RELEASED", RELEASED.toString(),
                        "VERSION", System.getProperty("juggle.version"),
                        "JAVA",
                                Path.of(System.getProperty("java.home"), "bin", "java")
                                        .toString()));
        return Run.of(shell, new byte[0]).succeeded().out();
    }

    @BeforeAll
    static void buildWithMaven() throws Exception {
        shell(built, "cp -R \"$PROGRAM\"/. .\n" + MAVEN);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-cp 'target/program.jar:target/lib/*' program.Main",
                "-p target/program.jar:target/lib -m program/program.Main",
                "-jar target/shaded.jar"
            })
    void itRunsInJavaUnlessABoardIsNamed(String arguments) throws Exception {
        assertThat(shell(built, "\"$JAVA\" " + arguments + " 2>&1")).isEqualTo(IN_JAVA);
        assertThat(shell(built, "JUGGLE_BOARD=virtual \"$JAVA\" " + arguments)).isEqualTo(IN_HARDWARE);
    }

    @Test
    void theDependencyIsSmallAndLeavesNothingBehind() throws Exception {
        assertThat(Long.parseLong(shell(built, "cat target/lib/* | wc -c").strip()))
                .isBetween(1_000_000L, 8_000_000L);
        assertThat(shell(built, "mkdir tmp; \"$JAVA\" -Djava.io.tmpdir=tmp -jar target/shaded.jar; ls -A tmp"))
                .isEqualTo(IN_JAVA);
    }

    @Test
    void coModulesOfEarlierReleasesAreFound() throws Exception {
        assumeTrue(Files.isDirectory(RELEASED), RELEASED + " is absent");
        assumeTrue(System.getProperty("os.arch").equals("amd64"), "their bitstreams are for x86-64");

        assertThat(shell(built, """
                        old=$RELEASED/3dd9f49/bundles/oldstream.jar:$RELEASED/497b318/bundles/oldruns.jar
                        JUGGLE_BOARD=virtual "$JAVA" -cp "target/shaded.jar:$old" program.Main oldstream oldruns
                        """)).isEqualTo(IN_HARDWARE + "oldstream [3, 6] fpga\noldruns fpga\n");
    }

    @Test
    void theSpringExampleRunsFromItsFatJar(@TempDir Path folder) throws Exception {
        String output = shell(
                folder,
                "cp -R \"$EXAMPLES\"/spring/. .\n" + MAVEN + "JUGGLE_BOARD=virtual \"$JAVA\" -jar target/spring.jar");

        assertThat(output).contains("40 + 2 = 42, on the board virtual");
    }

    @Test
    @Tag("long")
    void gradleBuildsItToo(@TempDir Path folder) throws Exception {
        assumeTrue(shell(folder, "command -v gradle || true").contains("gradle"), "gradle is not installed");

        assertThat(shell(folder, "cp -R \"$PROGRAM\"/. .; JUGGLE_BOARD=virtual gradle --no-daemon -q run"))
                .isEqualTo(IN_HARDWARE);
    }
}
