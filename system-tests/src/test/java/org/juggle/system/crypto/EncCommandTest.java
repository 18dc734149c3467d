package org.juggle.system.crypto;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.juggle.system.support.Ciphers;
import org.juggle.system.support.Run;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EncCommandTest {
    private static final String KEY = "00112233445566778899aabbccddeeff0123456789ABCDEF";

    @TempDir
    Path folder;

    private byte[] write(String name, int size) throws IOException {
        byte[] data = Ciphers.bytes(new Random(size), size);
        Files.write(folder.resolve(name), data);
        return data;
    }

    private byte[] read(String name) throws IOException {
        return Files.readAllBytes(folder.resolve(name));
    }

    private ProcessBuilder command(String options) {
        return Run.command(
                folder, ("enc -des-ede3-ecb -K " + KEY + " " + options).strip().split(" +"));
    }

    private Run enc(String options) throws Exception {
        return Run.of(command(options), new byte[0]);
    }

    private byte[] openssl(String options) throws Exception {
        String[] command = ("openssl enc -des-ede3-ecb -K " + KEY + " " + options).split(" +");
        return Run.of(new ProcessBuilder(command).directory(folder.toFile()), new byte[0])
                .succeeded()
                .stdout();
    }

    @ParameterizedTest
    @CsvSource({
        "0, flip, ''",
        "7, fpga, ''",
        "262144, fpga, ''",
        "262144, java, -nopad",
        "100001, flip, ''",
        "600000, auto, ''",
        "0, fpga, -nopad"
    })
    void agreesWithOpensslBothWays(int size, String on, String padding) throws Exception {
        byte[] plain = write("plain", size);
        assertThat(enc("-in plain -out sealed --on " + on + " " + padding)
                        .succeeded()
                        .err())
                .isEmpty();
        assertThat(read("sealed")).isEqualTo(openssl("-in plain " + padding));
        assertThat(Run.of(command("-d --on " + on + " " + padding), read("sealed"))
                        .succeeded()
                        .stdout())
                .isEqualTo(plain);
    }

    private JsonObject report(String on) throws Exception {
        write("plain", 1_000_000);
        enc("-in plain -out sealed --report report.json --on " + on).succeeded();
        JsonObject report = JsonParser.parseString(Files.readString(folder.resolve("report.json")))
                .getAsJsonObject();
        assertThat(report.get("bytes").getAsLong()).isEqualTo(1_000_000);
        return report;
    }

    @Test
    void theReportSaysWhereCallsRan() throws Exception {
        JsonObject java = report("java");
        assertThat(Stream.of("fpgaCalls", "juggles", "callCycles")
                        .map(name -> java.get(name).getAsLong()))
                .containsOnly(0L);
        JsonObject fpga = report("fpga");
        assertThat(fpga.get("javaCalls").getAsLong()).isZero();
        assertThat(1_000_000.0 / fpga.get("callCycles").getAsLong()).isBetween(7.2, 8.0);
        JsonObject flip = report("flip");
        assertThat(Stream.of("fpgaCalls", "javaCalls", "juggles")
                        .map(name -> flip.get(name).getAsLong()))
                .allMatch(count -> count >= 5);
    }

    @ParameterizedTest
    @CsvSource({
        "-in missing -out new, 1, cannot read missing: no such file", "-in . -out new, 1, it is a folder",
                "-in odd -out no/new, 1, cannot write no/new",
        "-in odd -out new -nopad, 1, 1001 bytes are no whole number", "-d -in odd -out new, 1, wrong length",
                "-d -out new, 1, it is empty",
        "-d -in even -out new --on fpga, 1, bad padding", "-d -in even -out odd, 1, bad padding",
                "-in odd --report odd, 1, would overwrite odd",
        "-in odd -out new --board pynq, 1, no board 'pynq'", "-in odd -out new -z, 2, unknown option -z",
                "-in odd --on gpu, 2, --on"
    })
    void badInputGivesOneLineAndLeavesTheFolderAsItWas(String options, int exit, String cause) throws Exception {
        byte[] odd = write("odd", 1001);
        byte[] even = write("even", 300_008);
        enc(options).failedInOneLine(exit, cause);
        assertThat(folder.toFile().list()).containsOnly("odd", "even");
        assertThat(List.of(read("odd"), read("even"))).containsExactly(odd, even);
    }

    @ParameterizedTest
    @CsvSource({
        "-K, 0123456789abcdef0123, 1, has 20 hexadecimal digits",
        "-K, 0123456789abcdefg, 1, not hexadecimal",
        "-K=00, 0123456789abcdef0123, 2, belongs to no option"
    })
    void aBadKeyIsNamedButNeverShown(String flag, String key, int exit, String cause) throws Exception {
        Run run = Run.juggle(folder, "enc", "-des-ede3-ecb", flag, key);
        run.failedInOneLine(exit, cause);
        assertThat(run.err()).doesNotContain("0123456789");
    }

    @Test
    void aFileFarLargerThanTheHeapStreams() throws Exception {
        write("large", 48 << 20);
        ProcessBuilder command = command("-in large -out sealed --on java");
        Run.addJvmOptions(command, "-Xmx32m");
        Run.of(command, new byte[0]).succeeded();
        assertThat(Files.size(folder.resolve("sealed"))).isEqualTo((48 << 20) + 8);
    }

    @Test
    void withoutTheNativeLibraryOnlyFpgaFails() throws Exception {
        write("plain", 100);
        ProcessBuilder inJava = command("-in plain");
        ProcessBuilder inHardware = command("-in plain -out sealed --on fpga");
        Stream.of(inJava, inHardware).forEach(command -> Run.addJvmOptions(command, "-Djuggle.native.dir=missing"));
        assertThat(Run.of(inJava, new byte[0]).succeeded().stdout()).isEqualTo(openssl("-in plain"));
        Run.of(inHardware, new byte[0]).failedInOneLine(1, "no hardware");
        assertThat(folder.resolve("sealed")).doesNotExist();
    }
}
