package org.juggle.system.crypto;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.juggle.system.support.Ciphers;
import org.juggle.system.support.Run;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code enc} and {@code dgst} against OpenSSL itself. Each command is a line for the shell. */
class OpensslFilesTest {
    private static final String KEY = "000102030405060708090a0b0c0d0e0f1011121314151617";
    private static final String IV = "ffffffffffffffffffffffffffffff00";

    @TempDir
    Path folder;

    private byte[] plain;

    @BeforeEach
    void writeFiles() throws IOException {
        plain = Ciphers.bytes(new Random(1), 100_000 - 1);
        Files.write(folder.resolve("plain"), plain);
        Files.writeString(folder.resolve("windows.txt"), "\uFEFFsecret\r\nsecond line\r\n");
    }

    private Run shell(String line) throws Exception {
        return Run.shell(folder, line);
    }

    @ParameterizedTest
    @CsvSource({
        "flip, -aes-192-ctr -K " + KEY + " -iv " + IV,
        "fpga, -aes-256-cbc -pbkdf2 -pass env:SECRET -a",
        "java, -aes128 -iter 7 -md sha512 -pass file:windows.txt -a -A",
        "java, -aes-128-ecb -md md5 -pass pass:$SECRET",
        "none, -des-ede-cbc -iter 3 -md sha3-256 -k -e9Zq -provider legacy -bufsize 8k",
        "none, -aes-192-ctr -md sha512-224 -k x -k -- --pbkdf2",
        "none, -des-ecb -md sha1 -pass pass:",
        "auto, -des3 -kfile windows.txt -S 0011223344556677",
        "fpga, -des-cbc -nosalt -md sha1 -pass fd:3 3<windows.txt"
    })
    void encReadsAndWritesOpensslsFiles(String on, String options) throws Exception {
        String secret = "export SECRET=$(printf 'gr\\303\\274n\\377'); ";
        String openssl = "openssl enc -provider legacy -provider default " + options;
        String juggle = "juggle enc " + side(on) + options;

        assertThat(shell(secret + juggle + " -in plain | " + openssl + " -d")
                        .succeeded()
                        .stdout())
                .isEqualTo(plain);
        assertThat(shell(secret + openssl + " -in plain | " + juggle + " -d")
                        .succeeded()
                        .stdout())
                .isEqualTo(plain);
    }

    @Test
    void base64ComesOutAsOpensslsAndGoesInAsWindowsSavedIt() throws Exception {
        String options = " enc -des-ede -a -K " + KEY.substring(16);
        shell("openssl" + options + " -in plain -out sealed").succeeded();
        String text = Files.readString(folder.resolve("sealed"));
        Files.writeString(folder.resolve("saved"), text.strip().replace("\n", "\r\n"));

        assertThat(shell("juggle" + options + " -in plain").succeeded().out()).isEqualTo(text);
        assertThat(shell("juggle" + options + " -d -in saved").succeeded().stdout())
                .isEqualTo(plain);
    }

    @Test
    void thePasswordCanComeBeforeTheDataOnStandardInput() throws Exception {
        String options = " enc -aes256 -pbkdf2 ";

        assertThat(shell("(echo secret; cat plain) | juggle" + options + "-pass stdin | openssl" + options
                                + "-d -k secret")
                        .succeeded()
                        .stdout())
                .isEqualTo(plain);
    }

    @Test
    void aTerminalAsksTwiceAndShowsNothing() throws Exception {
        ProcessBuilder script = new ProcessBuilder(
                        "script", "-qec", "\"$JUGGLE\" enc -aes256 -pbkdf2 <plain >sealed", "/dev/null")
                .directory(folder.toFile());
        script.environment().put("JUGGLE", Run.JUGGLE.toString());
        Process terminal = script.start();
        try {
            StringBuilder shown = new StringBuilder();
            for (int next = terminal.getInputStream().read();
                    next >= 0;
                    next = terminal.getInputStream().read()) {
                if (shown.append((char) next).toString().endsWith("password:")) {
                    terminal.getOutputStream().write("secret\n".getBytes(US_ASCII));
                    terminal.getOutputStream().flush();
                }
            }

            assertThat(terminal.waitFor()).isZero();
            assertThat(shown)
                    .contains("Verifying - enter AES-256-CBC encryption password:")
                    .doesNotContain("secret");
            assertThat(shell("openssl enc -d -aes256 -pbkdf2 -k secret -in sealed")
                            .stdout())
                    .isEqualTo(plain);
        } finally {
            terminal.destroyForcibly();
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "-d -in sealed -pass pass:wrong -S 0000000000000000; 1; password is wrong",
                "-d -in cut -pass pass:secret -nosalt; 1; cut short",
                "-d -in plain -pass pass:secret; 1; does not begin with a salt",
                "-d -in plain -pass pass:secret -a; 1; not base64",
                "-in plain -pass secret; 1; -pass takes pass:TEXT",
                "-in plain -pass fd:3; 1; it is not open",
                "-in plain -pass file:/dev/zero; 1; begins with a zero byte",
                "-in plain -ksecret; 2; unknown option -k...",
                "-in plain -iter secret; 2; takes a number",
                "-in plain -k x -provider fips; 2; -provider takes",
                "-in plain -pass:secret; 2; unknown option -pass",
                "-in plain -pass env:UNSET; 1; no variable UNSET",
                "-in plain -pass pass:two secret; 2; belongs to no option",
                "-in plain -k secret -md md4; 1; not md4",
                "-in plain -K " + IV + "; 1; needs -iv",
                "-in plain -k secret -aes-128-gcm; 2; no GCM",
                "-in plain -k secret -rc4; 2; unknown option -rc4"
            })
    void badInputGivesOneLineAndNoFile(String options, int exit, String cause) throws Exception {
        shell("openssl enc -aes128 -pbkdf2 -k secret -S 0000000000000000 -in plain -out sealed; head -c "
                        + "1000 sealed >cut")
                .succeeded();

        Run run = shell("juggle enc -aes128 -pbkdf2 -out new " + options);

        run.failedInOneLine(exit, cause);
        assertThat(run.err()).doesNotContain("secret");
        assertThat(folder.resolve("new")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource({
        "flip, -sha256 plain windows.txt",
        "fpga, -sha1 -r plain 'two words'",
        "fpga, -sha512-224 -hmac key plain 'two words'",
        "java, -sha384 -c -hmac $(printf %0200d 1) <plain",
        "none, -sha256 -mac hmac -macopt hexkey:00fF plain",
        "none, -sha1 -mac HMAC -macopt key:-r -provider default plain",
        "none, -hmac -r - <plain",
        "auto, -sha224 -binary <plain"
    })
    void dgstPrintsWhatOpensslDoes(String on, String options) throws Exception {
        Files.write(folder.resolve("two words"), new byte[0]);

        assertThat(shell("juggle dgst " + side(on) + options).succeeded().stdout())
                .isEqualTo(shell("openssl dgst " + options).succeeded().stdout());
    }

    @Test
    void dgstTakesANameOutsideAsciiInTheCLocaleAndAddsToARedirectedStream() throws Exception {
        String prepare = "name=$(printf 'gr\\303\\274n'); cp plain $name; echo earlier >sums; ";

        Run run = shell(prepare + "juggle dgst -r -out /dev/stderr $name 2>>sums; cat sums; rm $name");

        assertThat(run.succeeded().out())
                .isEqualTo("earlier\n" + shell("openssl dgst -r plain").out().replace("plain", "grün"));
    }

    @Test
    void dgstNamesAMissingFileAndHashesTheOthers() throws Exception {
        Run run = shell("juggle dgst -r missing plain");

        run.failedInOneLine(1, "cannot read missing");
        assertThat(run.out()).isEqualTo(shell("openssl dgst -r plain").out());
    }

    private static String side(String on) {
        return on.equals("none") ? "" : "--on " + on + " ";
    }

    @ParameterizedTest
    @CsvSource({"'\\nsecret', is blank", "s\\0e\\0c, zero byte"})
    void nothingIsEncryptedUnderWhatIsLeftOfSuchAPassword(String line, String cause) throws Exception {
        shell("printf '" + line + "' >odd; openssl enc -aes128 -iter 2 -pass file:odd -in plain -out old")
                .succeeded();

        shell("juggle enc -aes128 -iter 2 -pass file:odd -in plain -out new").failedInOneLine(1, cause);
        shell("juggle enc -d -aes128 -iter 2 -pass file:odd -in old | cmp - plain")
                .succeeded();
    }

    @ParameterizedTest
    @CsvSource({
        "-P -pass file:utf16, UTF-16",
        "-P -pass file:blank, blank",
        "-P -pass file:long, first 1023 bytes",
        "-P -kfile long, first 127 bytes",
        "-p -in blank -pass file:windows.txt, byte-order mark"
    })
    void anOddPasswordFileGivesOpensslsKeyAndAWarning(String options, String cause) throws Exception {
        Files.writeString(folder.resolve("utf16"), "\uFEFFsecret\r\n", StandardCharsets.UTF_16LE);
        Files.writeString(folder.resolve("blank"), "\nsecret\n");
        Files.writeString(folder.resolve("long"), "secret".repeat(200));
        String command = " enc -aes128 -iter 2 -S 0011223344556677 " + options;
        Run run = shell("juggle" + command).succeeded();
        assertThat(run.stdout())
                .isEqualTo(shell("openssl" + command).succeeded().stdout());
        assertThat(run.err()).contains("warning", cause).doesNotContain("secret");
    }
}
