package org.juggle.system.crypto;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.Provider;
import java.security.Security;
import java.util.Random;
import java.util.stream.Stream;
import org.juggle.framework.Home;
import org.juggle.programs.HashTwice;
import org.juggle.programs.TlsFetch;
import org.juggle.programs.Twins;
import org.juggle.system.support.Ciphers;
import org.juggle.system.support.Run;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Unmodified programs, with the provider in first place. */
class JavaCommandTest {
    private static final String PROGRAMS =
            Path.of("target/test-classes").toAbsolutePath().toString();
    private static final Path JDK = Path.of(System.getProperty("java.home"), "bin");
    private static final String HASHED = "Juggle ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";

    @TempDir
    Path folder;

    private Run java(String on, String arguments) throws Exception {
        return Run.juggle(
                folder,
                Stream.concat(
                                Stream.of("java", "--on", on, "--report=report.json", "-cp", PROGRAMS),
                                Stream.of(arguments.split(" ")))
                        .toArray(String[]::new));
    }

    private Run tool(String command) throws Exception {
        return Run.of(new ProcessBuilder(command.split(" ")).directory(folder.toFile()), new byte[0])
                .succeeded();
    }

    private JsonObject report() throws IOException {
        return JsonParser.parseString(Files.readString(folder.resolve("report.json")))
                .getAsJsonObject();
    }

    private void assertHardwareWorkedFor(String... services) throws IOException {
        JsonObject report = report();
        assertThat(services)
                .allSatisfy(service -> assertThat(report.getAsJsonObject("services")
                                .getAsJsonObject(service)
                                .get("fpgaBytes")
                                .getAsLong())
                        .as("%s in %s", service, report)
                        .isPositive());
        assertThat(report.get("faults").getAsLong()).isZero();
    }

    @Test
    void underFlipACallerCannotTellItFromTheJdk() throws Exception {
        Run run = java(
                "flip", Twins.class.getName() + " 3 3 AES/CTR/NoPadding AES/GCM/NoPadding HmacSHA256 SHA256withRSA");

        assertThat(run.succeeded().out()).isEqualTo("Juggle agrees with the JDK\n");
        assertHardwareWorkedFor("aes-modes", "aes-gcm", "sha256", "rsa");
        assertThat(report().get("javaCalls").getAsLong()).isPositive();
    }

    @Test
    void underFpgaServicesTakeTurnsAndNoCallRunsInJava() throws Exception {
        java("fpga", Twins.class.getName() + " 4 1 SHA-1 SHA-256 SHA-512 AES/CBC/PKCS5Padding")
                .succeeded();

        assertHardwareWorkedFor("sha1", "sha256", "sha512", "aes-modes");
        assertThat(report().get("javaCalls").getAsLong()).isZero();
    }

    @ParameterizedTest
    @CsvSource({
        "TLSv1.2, TLS_ECDHE_RSA_WITH_AES_128_CBC_SHA256, aes-modes sha256",
        "TLSv1.3, TLS_AES_256_GCM_SHA384, aes-gcm sha512"
    })
    void theJdksClientFetchesAFileFromOpenssl(String protocol, String suite, String services) throws Exception {
        byte[] file = Ciphers.bytes(new Random(1), 150_000);
        Files.write(folder.resolve("file"), file);
        tool("openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout key.pem -out cert.pem");
        Process server = new ProcessBuilder(
                        "openssl s_server -accept 127.0.0.1:0 -WWW -key key.pem -cert cert.pem".split(" "))
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        try {
            String accepting = server.inputReader()
                    .lines()
                    .filter(line -> line.startsWith("ACCEPT"))
                    .findFirst()
                    .orElseThrow();

            Run run = java(
                    "flip",
                    String.join(
                            " ",
                            TlsFetch.class.getName(),
                            accepting.replaceFirst(".*:", ""),
                            "cert.pem",
                            protocol,
                            suite,
                            "file"));

            assertThat(run.succeeded().stdout()).endsWith(file);
            assertHardwareWorkedFor((services + " rsa").split(" "));
        } finally {
            server.destroyForcibly();
        }
    }

    @Test
    void jarsignerSignsAndVerifies() throws Exception {
        String jarsigner = "-m jdk.jartool/sun.security.tools.jarsigner.Main ";
        Files.write(folder.resolve("content"), Ciphers.bytes(new Random(2), 100_000));
        tool(JDK.resolve("jar") + " cf app.jar content");
        tool(JDK.resolve("keytool")
                + " -genkeypair -keyalg RSA -keysize 2048 -alias signer -dname CN=test -keystore keys.jks "
                + "-storetype JKS -storepass secret -keypass secret");

        java(
                        "flip",
                        jarsigner
                                + "-keystore keys.jks -storepass secret -digestalg SHA-256 -sigalg SHA256withRSA "
                                + "app.jar signer")
                .succeeded();
        assertHardwareWorkedFor("sha256", "rsa");
        assertThat(tool(JDK.resolve("jarsigner") + " -verify app.jar").out()).contains("jar verified");

        assertThat(java("flip", jarsigner + "-verify app.jar").succeeded().out())
                .contains("jar verified");
        assertThat(report().get("fpgaCalls").getAsLong()).isPositive();
    }

    @Test
    void underAutoAProgramDoesNotWaitForTheFrameworkAndEndsWhenItsMainDoes() throws Exception {
        Run run = java("auto", HashTwice.class.getName() + " juggle-start").succeeded();

        assertThat(run.out().lines()).containsExactly(HASHED, "did not wait for juggle-start");
        assertThat(run.err()).isEmpty();
        assertThat(report().get("bytes").getAsLong()).isEqualTo(1000);
    }

    @Test
    void aProgramThatEndsFirstStillGetsItsReport() throws Exception {
        java("auto", "-version").succeeded();

        assertThat(report().get("javaCalls").getAsLong()).isZero();
    }

    @Test
    void oneLineInTheSecurityPropertiesInstallsIt() throws Exception {
        // A provider takes the place of the one with its number, so the others move down.
        StringBuilder providers = new StringBuilder("security.provider.1=org.juggle.jce.JuggleProvider\n");
        Provider[] others = Security.getProviders();
        for (int index = 0; index < others.length; index++) {
            providers.append("security.provider." + (index + 2) + "=" + others[index].getName() + "\n");
        }
        Files.writeString(folder.resolve("java.security"), providers);
        String classPath = PROGRAMS + ":" + Home.fromProperty().bundles("jce").get(0);

        Run run = Run.of(
                new ProcessBuilder(
                                JDK.resolve("java").toString(),
                                "-Djava.security.properties=java.security",
                                "-Djuggle.report=report.json",
                                "-Djuggle.board=virtual",
                                "-cp",
                                classPath,
                                HashTwice.class.getName(),
                                "juggle-start")
                        .directory(folder.toFile()),
                new byte[0]);

        assertThat(run.succeeded().out()).startsWith(HASHED);
        assertThat(report().get("bytes").getAsLong()).isEqualTo(1000);
    }

    @ParameterizedTest
    @CsvSource({
        "java, 2, name a program",
        "java --board pynq Main, 1, no board 'pynq'",
        "java --on gpu Main, 2, --on",
        "java --report no/report.json Main, 1, cannot write no/report.json",
        "java --on fpga -Djuggle.native.dir=missing Main, 1, no hardware"
    })
    void badUseGivesOneLine(String command, int exit, String cause) throws Exception {
        Run.juggle(folder, command.split(" ")).failedInOneLine(exit, cause);
    }
}
