package org.juggle.system.authoring;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.juggle.system.support.Manual;
import org.juggle.system.support.Run;
import org.juggle.system.support.TestBundle;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The author's tools, from the distribution and in an empty folder. */
class AuthorsToolsTest {
    @TempDir
    Path temporary;

    private Path folder;

    @BeforeEach
    void makeAFolderWithASpace() throws IOException {
        folder = Files.createDirectory(temporary.resolve("my work"));
    }

    private static void edit(Path file, String text, String replacement) throws IOException {
        assertThat(Files.readString(file)).contains(text);
        Files.writeString(file, Files.readString(file).replace(text, replacement));
    }

    @Test
    void theTutorialByHandWorksAndCheckFindsStateThatIsNotDeclared() throws Exception {
        Manual.follow("by-hand.md", folder);

        try (FileSystem jar = FileSystems.newFileSystem(folder.resolve("scale/target/scale.jar"))) {
            assertThat(Files.readString(jar.getPath("META-INF/MANIFEST.MF")).replace("\r\n ", ""))
                    .contains("Provide-Capability: osgi.service;", "juggle.name=scale", "(osgi.extender=juggle)");
            assertThat(jar.getPath("META-INF/juggle/cores/scale.forgets")).exists();
            edit(jar.getPath(TestBundle.DESCRIPTOR), "<replay method=\"setOffset\" keep=\"latest\"/>", "");
            // A repeatable service's plain setters are replayed whether or not it names them.
            edit(jar.getPath(TestBundle.DESCRIPTOR), " repeatable=\"true\"", "");
        }
        Run run = Run.juggle(folder, "check", "scale/target/scale.jar");

        run.failedInOneLine(1, "scale failed the check");
        assertThat(run.out()).contains("setOffset(", "apply([0])", "declared in the descriptor");
        assertThat(Files.readString(folder.resolve("scale/target/scale.vcd"))).contains("$enddefinitions");
    }

    @Test
    void aRegistersProjectPassesAsItStandsAndMistakesNameTheirLines() throws Exception {
        Run.juggle(folder, "new", "My Sum", "--kind", "registers").succeeded();
        Run first = Run.juggle(folder, "build", "--test", "My Sum").succeeded();
        assertThat(first.out()).isEqualTo("My Sum/target/my-sum.jar\n");
        assertThat(first.err()).contains("forgets everything", "agree on 600 calls");
        assertThat(Files.readString(folder.resolve("My Sum/target/build.log"))).contains("Tests run: 1, Failures: 0");

        assertThat(Run.juggle(folder, "build", "My Sum").succeeded().err()).contains("Nothing has changed");

        edit(folder.resolve("My Sum/src/main/java/com/example/mysum/MySumInJava.java"), "3 *", "4 *");
        for (int again = 0; again < 2; again++) {
            Run wrong = Run.juggle(folder, "build", "My Sum");
            assertThat(wrong.exit()).isOne();
            assertThat(wrong.err()).contains("disagree", "there is no bundle");
            assertThat(folder.resolve("My Sum/target")).isDirectoryNotContaining("glob:**.jar");
        }
        assertThat(Run.juggle(folder, "check", "My Sum/target/my-sum.rejected").out())
                .contains("disagree");

        edit(folder.resolve("My Sum/src/main/resources/" + TestBundle.DESCRIPTOR), "MySumInJava", "MySumInJav");
        assertThat(Run.juggle(folder, "build", "My Sum").err())
                .contains("My Sum/src/main/resources/OSGI-INF/co-module.xml:5: there is no class");
        edit(folder.resolve("My Sum/src/main/java/com/example/mysum/MySumHardware.java"), "0x04", "0x00");
        assertThat(Run.juggle(folder, "build", "My Sum").err())
                .contains("My Sum/src/main/java/com/example/mysum/MySumHardware.java:15: B overlaps A");
        assertThat(folder.resolve("My Sum/target/my-sum.jar")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource({
        "new taken, 1, no empty folder",
        "new 3d, 1, must begin with a letter",
        "build taken, 1, has no pom.xml",
        "check taken, 1, is a folder",
        "check taken/notes, 1, cannot start as a bundle",
        "profile, 2, name a program"
    })
    void badUseGivesOneLineAndLosesNothing(String command, int exit, String cause) throws Exception {
        Files.writeString(Files.createDirectory(folder.resolve("taken")).resolve("notes"), "mine");

        Run.juggle(folder, command.split(" ")).failedInOneLine(exit, cause);

        assertThat(folder.resolve("taken").toFile().list()).containsExactly("notes");
        assertThat(folder.resolve("taken/notes")).hasContent("mine");
    }

    @Tag("long")
    @ParameterizedTest
    @ValueSource(
            strings = {
                "comodules/add",
                "comodules/aes",
                "comodules/tdes",
                "comodules/sha",
                "examples/fir",
                "examples/copy",
                "examples/median",
                "examples/ciphers",
                "examples/md5",
                "examples/mixcolumns",
                "examples/gcd"
            })
    void ourOwnCoModulesPassTheCheck(String project) throws Exception {
        try (Stream<Path> files = Files.list(Path.of(System.getProperty("juggle.root"), project, "target"))) {
            Path jar = files.filter(file -> file.toString().endsWith(".jar"))
                    .findFirst()
                    .orElseThrow();

            assertThat(Run.juggle(folder, "check", jar.toString(), "--waveform", "failed.vcd")
                            .succeeded()
                            .out())
                    .contains("agree");
        }
    }
}
