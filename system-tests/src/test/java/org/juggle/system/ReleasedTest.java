package org.juggle.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import org.juggle.board.file.BoardFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The cores, projects and board files that users made with a release keep working unchanged. */
class ReleasedTest {
    private static final Path RELEASED = Path.of(System.getProperty("juggle.shared"), "released/3dd9f49");

    @TempDir
    Path folder;

    @BeforeEach
    void findThem() {
        assumeTrue(Files.isDirectory(RELEASED), RELEASED + " is absent");
    }

    @ParameterizedTest
    @ValueSource(strings = {"oldregisters", "oldstream", "fir"})
    void aBundlePassesTheCheck(String name) throws Exception {
        assumeTrue(System.getProperty("os.arch").equals("amd64"), "its bitstreams are for x86-64");
        String jar = RELEASED.resolve("bundles/" + name + ".jar").toString();

        assertThat(Run.juggle(folder, "check", jar, "--calls", "60", "--waveform", "failed.vcd")
                        .succeeded()
                        .out())
                .contains("agree");
    }

    @Test
    void aProjectBuildsAndPassesItsTest() throws Exception {
        Run.of(
                        new ProcessBuilder(
                                "cp", "-r", "--no-preserve=mode", RELEASED + "/oldstream", folder.toString()),
                        new byte[0])
                .succeeded();

        Run.juggle(folder, "build", "--test", "--strict", "oldstream").succeeded();

        assertThat(folder.resolve("oldstream/target/build.log")).content().contains("Tests run: 1, Failures: 0");
    }

    @Test
    void anImportedProjectBuildsAndIsNotMarkedAsForgetting() throws Exception {
        Path project = RELEASED.resolveSibling("497b318/oldruns");
        Run.of(new ProcessBuilder("cp", "-r", "--no-preserve=mode", project.toString(), folder.toString()), new byte[0])
                .succeeded();

        assertThat(Run.juggle(folder, "build", "oldruns").succeeded().err()).contains("keeps", "agree");

        assertThat(folder.resolve("oldruns/target/classes/META-INF/juggle/cores"))
                .isDirectoryNotContaining("glob:**.forgets");
    }

    @Test
    void aBoardFileIsReadAndGivesNoRegionAMemoryPort() throws Exception {
        assertThat(BoardFile.read(RELEASED.resolve("pynq-z1.board")).regions())
                .hasSize(3)
                .allMatch(region -> region.memoryBytes() == 0);
    }
}
