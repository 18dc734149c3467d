package org.juggle.system.release;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.juggle.board.file.BoardFile;
import org.juggle.controller.Side;
import org.juggle.system.support.Ciphers;
import org.juggle.system.support.Rig;
import org.juggle.system.support.Run;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The cores, projects and board files that users made with a release keep working unchanged. */
class ReleasedTest {
    private static final Path RELEASED = Path.of(System.getProperty("juggle.shared"), "released/3dd9f49");
    private static final Path SECOND = RELEASED.resolveSibling("497b318");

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

    @ParameterizedTest
    @ValueSource(strings = {"copy", "oldruns"})
    void aBundleOfTheSecondReleasePassesTheCheck(String name) throws Exception {
        assumeTrue(System.getProperty("os.arch").equals("amd64"), "its bitstreams are for x86-64");
        // A copy, as a failed check leaves its waveform beside the bundle.
        String jar = Files.copy(SECOND.resolve("bundles/" + name + ".jar"), folder.resolve(name + ".jar"))
                .toString();

        assertThat(Run.juggle(folder, "check", jar, "--calls", "60").succeeded().out())
                .contains("agree");
    }

    @Test
    void aStateRestoresItsPinsAndItsControllerAndItsBundlesServeVouchedCalls() throws Exception {
        assumeTrue(System.getProperty("os.arch").equals("amd64"), "its bitstreams are for x86-64");
        Files.copy(SECOND.resolve("state/state.json"), folder.resolve("state.json"));
        try (Rig rig = new Rig(launcher -> launcher.withState(folder))) {
            rig.framework.deploy(SECOND.resolve("bundles"));
            rig.framework.awaitRestored();
            assertThat(rig.floor()).isEqualTo(Map.of("r0", "tdes", "r1", "oldruns"));
            assertThat(rig.juggler().snapshot().controller().name()).isEqualTo("adaptive");

            rig.juggler().juggle("copy");
            Class<?> type = rig.bundle("copy").loadClass("org.juggle.examples.copy.Copy");
            Object copier = rig.session(type, "copy").service();
            for (int call = 0; call < 3; call++) {
                byte[] source = Ciphers.bytes(new Random(call), 64);
                byte[] target = new byte[source.length];
                type.getMethods()[0].invoke(copier, source, target);
                assertThat(target).isEqualTo(source);
                rig.juggler().injectFault("wrong-answers", "r2", call == 0 ? 1 << 30 : 0);
            }
            assertThat(List.of(rig.calls("copy", Side.FPGA), rig.status("copy").faults()))
                    .containsExactly(2L, 1L);
        }
    }

    @ParameterizedTest
    @CsvSource({"3dd9f49, -aes-256-cbc", "497b318, -aes-256-ctr"})
    void anEncryptedFileDecryptsAsOpensslDoesIt(String release, String cipher) throws Exception {
        String[] arguments = {
            "enc",
            "-d",
            cipher,
            "-pbkdf2",
            "-a",
            "-pass",
            "pass:released",
            "-in",
            RELEASED.resolveSibling(release + "/note.enc").toString()
        };
        List<String> openssl =
                Stream.concat(Stream.of("openssl"), Stream.of(arguments)).toList();

        assertThat(Run.juggle(folder, arguments).succeeded().out())
                .isNotEmpty()
                .isEqualTo(Run.of(new ProcessBuilder(openssl), new byte[0])
                        .succeeded()
                        .out());
    }

    @Test
    void theSecondReleasesBoardFilesAreRead() throws Exception {
        assertThat(BoardFile.read(SECOND.resolve("pynq-z1.board")).regions())
                .hasSize(3)
                .allMatch(region -> region.memoryBytes() > 0);
        assertThat(BoardFile.read(SECOND.resolve("fixed.board")).regions())
                .isNotEmpty()
                .allMatch(core -> !core.services().isEmpty());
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
        assertThat(folder.resolve("oldstream/pom.xml.0.1.0"))
                .hasSameBinaryContentAs(RELEASED.resolve("oldstream/pom.xml"));
    }

    @Test
    void anImportedProjectBuildsAndIsNotMarkedAsForgetting() throws Exception {
        Path project = SECOND.resolve("oldruns");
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
