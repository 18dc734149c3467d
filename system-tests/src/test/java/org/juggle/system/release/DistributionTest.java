package org.juggle.system.release;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.JsonParser;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Scanner;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.juggle.framework.Home;
import org.juggle.system.support.Ciphers;
import org.juggle.system.support.Run;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class DistributionTest {
    private static final Path BUILT = Path.of(System.getProperty("juggle.root"), "distribution", "target");
    private static final String NAME = "juggle-" + System.getProperty("juggle.version");

    @TempDir
    Path folder;

    private Run shell(String script, Path... arguments) throws Exception {
        List<String> command = new ArrayList<>(List.of("sh", "-ec", script, "sh"));
        Stream.of(arguments).forEach(path -> command.add(path.toAbsolutePath().toString()));
        return Run.of(new ProcessBuilder(command).directory(folder.toFile()), new byte[0]);
    }

    @Test
    void theDemoRunsFromAReadOnlyFolderWithASpaceAndMatchesOpenssl() throws Exception {
        Files.write(folder.resolve("my file"), Ciphers.bytes(new Random(1), 200_001));
        shell(
                        "mkdir 'a b%20'; tar -xzf \"$1\" -C 'a b%20'; chmod -R a-w "
                                + "'a b%20'; ln -s 'a b%20'/*/bin/juggle link; touch unpacked",
                        BUILT.resolve(NAME + ".tar.gz"))
                .succeeded();
        String output = shell("./link demo 'my file'").succeeded().out();
        String expected = shell("openssl enc -des-ede3-ecb -K "
                        + "0123456789abcdef23456789abcdef01456789abcdef0123 -in 'my file' | sha256sum")
                .succeeded()
                .out();
        assertThat(output)
                .contains(
                        "200,001 bytes",
                        "simulated",
                        "modelled",
                        "SHA-256 of the result: " + expected.substring(0, 64),
                        "and of OpenSSL")
                .containsPattern("F\\.+F");
        assertThat(shell("find 'a b%20' -newer unpacked; chmod -R u+w .")
                        .succeeded()
                        .out())
                .as("what it wrote there")
                .isEmpty();
        Run.juggle(folder, "demo", "missing").failedInOneLine(1, "cannot read missing");
    }

    @Test
    void aShortSoakFindsNothing() throws Exception {
        String output = Run.juggle(folder, "soak", "--calls", "10000", "--juggles", "60")
                .succeeded()
                .out();
        assertThat(output).containsPattern("10,000 +[1-9][\\d,]* +60 +[1-9]").contains("nothing grew");
    }

    @Test
    @Tag("long")
    @Timeout(value = 90, unit = TimeUnit.MINUTES)
    void theBenchmarksGiveEveryFigureWithItsKind() throws Exception {
        ProcessBuilder bench = Run.command(folder, "bench", "--json");
        // The other tests' commands are short, and do without the JVM's second compiler.
        bench.environment().remove("JUGGLE_OPTS");
        String json = Run.of(bench, new byte[0]).succeeded().out();
        Map<String, String> kinds = Map.of(
                "tdes.bytesPerCycle",
                "cycles",
                "tdes.speedup",
                "modelled",
                "tdes.simulatedOverOpenssl",
                "measured",
                "stream.overFabricLimit",
                "modelled",
                "controller.worstAsTimedOverOptimal",
                "modelled",
                "icap.bytesPerCycle",
                "cycles",
                "juggle.overPortLimit",
                "modelled",
                "proxy.overAries",
                "measured",
                "scale.installTenfold",
                "measured");
        kinds.forEach((name, kind) -> assertThat(JsonParser.parseString(json)
                        .getAsJsonObject()
                        .getAsJsonObject(name)
                        .get("kind")
                        .getAsString())
                .isEqualTo(kind));
    }

    @Test
    @Timeout(value = 3, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void theKarafArchiveInstallsAndJuggles() throws Exception {
        assumeTrue(Runtime.version().feature() <= 21, "this Karaf does not run on later JDKs");
        // No SSH, no JMX, no shutdown port and no repository but its own: it opens no socket.
        shell("""
                tar -xzf "$1"/*.tar.gz --strip-components=1
                printf '\\nfeaturesBoot = framework,shell,feature,log,kar\\n' >>etc/org.apache.karaf.features.cfg
                mvn=org.ops4j.pax.url.mvn
                printf '\\n%s\\n' "$mvn.repositories =" "$mvn.localRepository = $PWD/none" >>etc/$mvn.cfg
                printf '\\nkaraf.shutdown.port = -1\\nkaraf.delay.console = true\\n' >>etc/custom.properties
                """, Path.of("target/peers/karaf")).succeeded();
        Files.copy(BUILT.resolve(NAME + ".kar"), folder.resolve("juggle.kar"));
        ProcessBuilder command =
                new ProcessBuilder("bin/karaf").directory(folder.toFile()).redirectErrorStream(true);
        command.environment().put("JAVA_HOME", System.getProperty("java.home"));
        Process karaf = command.start();
        try (Scanner screen = new Scanner(karaf.getInputStream(), UTF_8);
                PrintStream keyboard = new PrintStream(karaf.getOutputStream(), true, UTF_8)) {
            // What is typed before the prompt is lost.
            assertThat(screen.findWithinHorizon("@root", 0)).isNotNull();
            keyboard.print("kar:install file:juggle.kar\njuggle tdes\njuggle:juggle add\njuggle:list\n");
            assertThat(screen.findWithinHorizon(
                            "(?s)add +fpga +r1.*?tdes +fpga +r0|Error executing|Command not found", 0))
                    .startsWith("add");
            keyboard.print("help juggle\n");
            assertThat(screen.findWithinHorizon("Moves SERVICE, by name", 0)).isNotNull();
            keyboard.print("logout\n");
            assertThat(karaf.waitFor()).isZero();
            assertThat(folder.resolve("data/log/karaf.log")).content().containsOnlyOnce("tdes was juggled into r0");
        } finally {
            karaf.descendants().forEach(ProcessHandle::destroyForcibly);
            karaf.destroyForcibly().waitFor();
        }
    }

    @Test
    void theNoticeNamesEachLibrary() throws Exception {
        Path home = Home.fromProperty().folder();
        String notice = Files.readString(home.resolve("NOTICE"));

        try (Stream<Path> files = Files.walk(home)) {
            assertThat(files.map(file -> file.getFileName().toString())
                            .filter(name -> name.matches("(?!juggle-).*\\.jar")))
                    .isNotEmpty()
                    .allSatisfy(jar ->
                            assertThat(notice).contains(jar.replaceFirst("(?<=felix\\.).*|(?<=asm).*|-\\d.*", "")));
        }
        assertThat(home.resolve("LICENSE")).content().contains("Apache License");
    }
}
