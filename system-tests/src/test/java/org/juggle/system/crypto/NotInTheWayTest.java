package org.juggle.system.crypto;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.juggle.system.support.Run;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What surrounds a command: its board, options, locale, Java and output. Each is a line for the shell. */
class NotInTheWayTest {
    private static final String PROGRAMS =
            " -cp '" + Path.of("target/test-classes").toAbsolutePath() + "' org.juggle.programs.";
    private static final String ACCENT = "accent=$(printf 'gr\\303\\274n'); ";

    @TempDir
    Path folder;

    private Run shell(String line) throws Exception {
        return Run.shell(folder, line);
    }

    private JsonObject report() throws IOException {
        return JsonParser.parseString(Files.readString(folder.resolve("report.json")))
                .getAsJsonObject();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "java --report report.json CLASS",
                "dgst --report report.json in",
                "enc -des3 -k x -pbkdf2 -in in --report report.json"
            })
    void withNoBoardNothingIsSimulatedUnlessTheEnvironmentNamesOne(String command) throws Exception {
        Files.write(folder.resolve("in"), new byte[1003]);
        String line = "juggle " + command.replace("CLASS", PROGRAMS + "HashTwice juggle-start");
        shell("JUGGLE_OPTS=-Xlog:class+load:file=classes " + line).succeeded();
        assertThat(Files.readString(folder.resolve("classes"))).doesNotContain("org.apache.felix");
        assertThat(report().get("simulated").getAsBoolean()).isFalse();
        assertThat(report().get("note").getAsString()).contains("nothing was simulated");
        assertThat(report().get("bytes").getAsLong()).isEqualTo(1003);
        assertThat(report().get("javaCalls").getAsLong()).isPositive();

        shell("JUGGLE_BOARD=virtual-single " + line).succeeded();
        assertThat(report().get("board").getAsString()).isEqualTo("virtual-single");
    }

    @ParameterizedTest
    @ValueSource(strings = {"lock", "framework/bundle2", "framework/bundle9"})
    void aProgramThatEndsWhileTheFrameworkStartsLeavesNoTrace(String file) throws Exception {
        Run run = shell("mkdir tmp; juggle java --on auto -Djava.io.tmpdir=tmp" + PROGRAMS + "EarlyExit " + file);
        assertThat(run.succeeded().out() + run.err()).isEqualTo("result\n");
        assertThat(folder.resolve("tmp")).isEmptyDirectory();
    }

    @ParameterizedTest
    @ValueSource(strings = {"--on auto", "--on flip", "--on auto -Djuggle.native.dir=missing"})
    void theProgramChoosesItsLogManager(String options) throws Exception {
        Run run = shell("juggle java " + options + PROGRAMS + "LateLogManager").succeeded();
        assertThat(run.out()).endsWith("Chosen\n");
        assertThat(run.err().contains("juggle: ")).as(run.err()).isEqualTo(options.contains("missing"));
    }

    @Test
    void theClassPathForEmbeddingHasNoLoggingLibrary() {
        assertThat(Run.JUGGLE.resolveSibling("../lib").toFile().list())
                .isNotEmpty()
                .noneMatch(name -> name.contains("slf4j"));
    }

    @ParameterizedTest
    @CsvSource({
        "java -Xmx64m --trust-store=c.pem App, 2, --trust-store must come before",
        "java -cp . --on fpga App, 2, --on must come before",
        "java --trust-store= App, 2, empty value",
        "java --trust-store c.pem App, 1, no such file",
        "dgst --trust-store c.pem, 1, no such file",
        "--version >/dev/full, 1, cannot write standard output",
        "run -c juggle:list >/dev/full, 1, cannot write standard output",
        "dgst >/dev/full, 1, cannot write standard output"
    })
    void aMistakeIsAnError(String command, int exit, String cause) throws Exception {
        shell("juggle " + command).failedInOneLine(exit, cause);
    }

    @Test
    void theJvmRefusesWhatItDoesNotKnowAndTheProgramKeepsItsOwnOptions() throws Exception {
        Run run = shell("juggle java -XX:+UseG2GC -version");
        assertThat(run.exit()).isOne();
        assertThat(run.err()).contains("UseG2GC");
        shell("juggle java" + PROGRAMS + "HashTwice --on gpu").succeeded();
    }

    @ParameterizedTest
    @ValueSource(strings = {"LC_ALL=C", "LC_ALL= LANG=xx_XX.UTF-8", "LC_ALL= LANG=C.UTF-8 LC_TIME=xx_XX"})
    void namesWithAnAccentWorkInAnyLocale(String locale) throws Exception {
        Run run = shell(ACCENT + "trap 'rm -r gr*' EXIT; cp -r '" + Run.JUGGLE.resolveSibling("..")
                + "' $accent; cd $accent; "
                + "latin=$(printf 'l\\351'); echo text >$accent; echo text >$latin; export " + locale
                + "; bin/juggle dgst $accent $latin >ours; openssl dgst $accent $latin | cmp - ours; "
                + "rm $accent; bin/juggle java --report $accent" + PROGRAMS
                + "HashTwice; grep -q simulated $accent; cd ..");
        assertThat(run.succeeded().out()).startsWith("Juggle ");
    }

    @Test
    void anOldJavaIsPassedOver() throws Exception {
        Run run = shell(
                "mkdir -p old/bin; printf '#!/bin/sh\\necho openjdk version \\\\\"11.0.2\\\\\" >&2' >old/bin/java; "
                        + "chmod +x old/bin/java; JAVA_HOME=$PWD/old PATH=$PWD/old/bin:$PATH:'"
                        + System.getProperty("java.home")
                        + "/bin' juggle --version");
        assertThat(run.succeeded().out()).startsWith("juggle ");
    }

    @Test
    void aKilledDecryptionLeavesNothingAndAKilledEncryptionsDraftIsRemovedLater() throws Exception {
        String enc = "juggle enc -aes-128-ctr -K " + "0".repeat(32) + " -iv " + "0".repeat(32);
        String killed =
                " -in pipe -out out/file & exec 3>pipe; head -c 2000000 /dev/zero >&3; kill -9 $!; wait; exec 3>&-; ";
        shell("mkdir out; mkfifo pipe; " + enc + " -d" + killed).succeeded();
        assertThat(folder.resolve("out")).isEmptyDirectory();
        shell(enc + killed).succeeded();
        assertThat(folder.resolve("out")).isNotEmptyDirectory();
        shell(enc + " -out out/next").succeeded();
        assertThat(folder.resolve("out").toFile().list()).containsOnly("next");
    }
}
