package org.juggle.system.crypto;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.juggle.system.support.Run;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No command destroys a file that it reads, or shows a secret to more readers than it was meant for. */
class OwnFilesTest {
    private static final String CIPHER = "enc -aes-128-ctr -K " + "5a".repeat(16) + " -iv " + "00".repeat(16);
    private static final String PRECIOUS = "the only copy\n";

    @TempDir
    Path folder;

    @BeforeEach
    void writeTheOnlyCopy() throws Exception {
        Files.writeString(folder.resolve("only"), PRECIOUS);
    }

    private Run shell(String line) throws Exception {
        return Run.shell(folder, "umask 022; " + line.replace("ENC", "juggle " + CIPHER));
    }

    private String modeOf(String name) throws Exception {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(folder.resolve(name)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ENC -d -in only -out only",
                "ln only hard; ENC -in only -out hard",
                "ln -s . here; ENC -in only -out here/only",
                "ENC -out only <only",
                "ENC -in only >>only",
                "ENC -in only -out /dev/fd/3 3>>only",
                "ENC -in only -P 1<>only",
                "juggle enc -aes128 -pass file:only -in /dev/null -out only",
                "juggle enc -aes128 -kfile only -in /dev/null --report only",
                "juggle enc -aes128 -pass fd:3 -in /dev/null --waveform only 3<only",
                "juggle enc -aes128 -pass stdin -in /dev/null -out only <only",
                "ENC -in /dev/null --trust-store only -out only",
                "JUGGLE_BOARD=only ENC -in /dev/null --report only",
                "ln -s new link; ENC -in only -out new --report link",
                "juggle dgst --report only <only",
                "juggle dgst only >>only",
                "juggle demo only --waveform only",
                "juggle inspect only >>only",
                "juggle board only >>only",
                "juggle stamp --static only only",
                "juggle check a.jar --samples only --waveform only",
                "juggle bench --trust-store only --waveform only",
                "juggle run --deploy . --waveform only",
                "juggle run --waveform only <only",
                "juggle java --report only Program",
                "juggle java --waveform only Program"
            })
    void anOutputOntoAnInputIsRefused(String line) throws Exception {
        shell(line).failedInOneLine(1, "would overwrite");

        assertThat(folder.resolve("only")).hasContent(PRECIOUS);
    }

    @Test
    void notEvenTheRefusalGoesIntoTheInput() throws Exception {
        assertThat(shell("ENC -in only >>only 2>&1").exit()).isOne();

        assertThat(folder.resolve("only")).hasContent(PRECIOUS);
    }

    @Test
    void aDeviceMayBeBothAndAnEarlierReportIsReplaced() throws Exception {
        shell("ENC -in /dev/null -out /dev/null --report r; juggle java --report r -version")
                .succeeded();
    }

    @ParameterizedTest
    @CsvSource({
        "true, rw-------",
        "install -m 644 sealed out, rw-------",
        "install -m 640 /dev/null out, rw-r-----",
        "ln -s later out, rw-------",
        "seq 1000 >other; ln other out, rw-------"
    })
    void plaintextIsPrivateOrKeepsTheReadersThatWereChosen(String before, String mode) throws Exception {
        shell("ENC -in only -out sealed; " + before + "; ENC -d -in sealed -out out")
                .succeeded();

        assertThat(folder.resolve("out")).hasContent(PRECIOUS);
        assertThat(modeOf("out")).isEqualTo(mode);
        assertThat(modeOf("sealed")).isEqualTo("rw-r--r--");
        assertThat(Files.isSymbolicLink(folder.resolve("out"))).isEqualTo(before.contains("ln -s"));
        if (before.contains("other")) {
            assertThat(folder.resolve("other")).hasContent(PRECIOUS);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"-e", "-d"})
    void anExistingOutputKeepsItsOwnerAndGroup(String direction) throws Exception {
        assumeTrue(Files.getAttribute(folder, "unix:uid").equals(0), "only root can give a file away");

        shell("install -m 600 -o 1234 -g 4321 only out; ENC -in only -out out " + direction)
                .succeeded();

        assertThat(Files.readAttributes(folder.resolve("out"), "unix:uid,gid"))
                .isEqualTo(Map.of("uid", 1234, "gid", 4321));
        assertThat(modeOf("out")).isEqualTo("rw-------");
        assertThat(Files.mismatch(folder.resolve("out"), folder.resolve("only")))
                .isNotNegative();
    }

    @Test
    void aKilledDecryptionLeavesNothing() throws Exception {
        Process enc =
                Run.command(folder, (CIPHER + " -d -out plain").split(" ")).start();
        try (OutputStream input = enc.getOutputStream()) {
            // Far more than a pipe holds, so most has been decrypted when this returns.
            input.write(new byte[8 << 20]);
            input.flush();
            enc.toHandle().destroyForcibly();
            enc.waitFor();
        }

        assertThat(folder.toFile().list()).containsExactly("only");
    }

    @Test
    void aWaveformIsHiddenFromThoseWhoCouldReadTheFileBeforeIt() throws Exception {
        shell("echo old >w.vcd").succeeded();
        try (InputStream earlierReader = Files.newInputStream(folder.resolve("w.vcd"))) {
            shell("ENC -in only -out sealed --waveform w.vcd").succeeded();

            assertThat(earlierReader).hasContent("old\n");
        }
        assertThat(modeOf("w.vcd")).isEqualTo("rw-------");
        assertThat(folder.resolve("w.vcd")).content().contains("$enddefinitions");
    }
}
