package org.juggle.system.service;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Scanner;
import org.juggle.comodules.add.Adder;
import org.juggle.comodules.add.AdderDriver;
import org.juggle.framework.FrameworkKind;
import org.juggle.services.math.AddService;
import org.juggle.system.support.Run;
import org.juggle.system.support.TestBundle;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RunCommandTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(FrameworkKind.class)
    void theShellJugglesOnEveryFramework(FrameworkKind kind) throws Exception {
        Run run = Run.juggle(
                folder,
                "run",
                "--framework",
                kind.label(),
                "-c",
                "juggle tdes; juggle:list; juggle:juggle add tdes --region r23; juggle:regions; "
                        + "juggle:route add 0 java; juggle:release add; juggle:stats; help juggle:release");
        assertThat(run.succeeded().err()).isEmpty();
        assertThat(run.out())
                .startsWith("tdes runs in r0")
                .contains("(modelled)", "Board virtual (simulated)", "Moves SERVICE back to Java")
                .containsPattern("\\d+ +tdes +fpga +r0")
                .containsPattern("r23 +2\\+3 +connected +add")
                .containsPattern("r0 +0 +isolated +-");
    }

    @ParameterizedTest
    @EnumSource(FrameworkKind.class)
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void onATerminalWithoutASizeGogosConsoleConverses(FrameworkKind kind) throws Exception {
        ProcessBuilder terminal =
                new ProcessBuilder("script", "-qec", "\"$JUGGLE\" run --framework " + kind.label(), "/dev/null");
        terminal.environment().putAll(Map.of("JUGGLE", Run.JUGGLE.toString(), "TERM", "vt100"));
        Run.addJvmOptions(terminal, "-Duser.home=.");
        Process console =
                terminal.directory(folder.toFile()).redirectErrorStream(true).start();
        try (Scanner screen = new Scanner(console.getInputStream(), UTF_8);
                OutputStream keyboard = console.getOutputStream()) {
            assertThat(screen.findWithinHorizon("g! |Exception", 0)).isEqualTo("g! ");
            keyboard.write("juggle tdes\n".getBytes(UTF_8));
            keyboard.flush();
            assertThat(screen.findWithinHorizon("(?s)tdes runs in r0.*?g! |Exception", 0))
                    .startsWith("tdes runs in r0");
            // Ctrl-D
            keyboard.write(4);
            keyboard.flush();
            assertThat(console.waitFor()).isZero();
        } finally {
            console.descendants().forEach(ProcessHandle::destroyForcibly);
        }
    }

    @Test
    void aFailedCommandGivesOneLineAndTheRestStillRun() throws Exception {
        Run run = Run.juggle(folder, "run", "-c", "juggle:fault wrong-answers; juggle tdes; juggle:list; juggle tdes");
        run.failedInOneLine(1, "failed at the self-test step");
        assertThat(run.out())
                .containsPattern("tdes +java")
                .contains("tdes: last fault: the core got a known answer wrong", "tdes runs in r0");
    }

    @Test
    void commandsComeFromAPipeAndExplainThemselves() throws Exception {
        List<String> names = List.of("list", "regions", "juggle", "release", "stats", "route", "fault");
        String script =
                names.stream().map(name -> "juggle:" + name + " --help\n").collect(joining()) + "juggle:release\n";
        Run run = Run.of(Run.command(folder, "run"), script.getBytes(UTF_8));
        run.failedInOneLine(1, "usage: juggle:release SERVICE");
        assertThat(names).allMatch(name -> run.out().contains("juggle:" + name));
    }

    @Test
    void startsWhatIsInTheDeployFolderAndNamesWhatIsWrong() throws Exception {
        TestBundle good =
                TestBundle.coModule("mine", AddService.class, Adder.class, AdderDriver.class, "", "add_r1.bit");
        Files.write(
                folder.resolve("good.jar"),
                good.header("Import-Package", "org.juggle.comodule,org.juggle.comodule.driver,org.juggle.services.math")
                        .bytes());
        Files.write(
                folder.resolve("bad.jar"),
                good.header("Bundle-SymbolicName", "bad")
                        .editDescriptor("</driver>", "")
                        .bytes());
        Run run =
                Run.juggle(folder, "run", "--deploy", ".", "-c", "juggle mine").succeeded();
        assertThat(run.out()).startsWith("mine runs in r1");
        assertThat(run.err())
                .contains("juggle: bundle bad, OSGI-INF/co-module.xml, line ")
                .doesNotContain("\tat ");
        Run.juggle(folder, "run", "--deploy", "missing", "-c", "lb").failedInOneLine(1, "missing does not exist");
    }

    @Test
    void saysWhyTheNativeLibraryCannotLoad() throws Exception {
        ProcessBuilder command = Run.command(folder, "run", "-c", "juggle:regions; juggle:list");
        Run.addJvmOptions(command, "-Dos.arch=sparc");
        assertThat(Run.of(command, new byte[0]).succeeded().out())
                .contains("No hardware, so services run in Java", "linux-sparc")
                .containsPattern("tdes +java");
    }

    @Test
    void theStartAfterAKillInMidJuggleWorksAndCleansUp() throws Exception {
        Path temporary = Files.createDirectory(folder.resolve("tmp"));
        ProcessBuilder command =
                Run.command(folder, "run", "--headless", "-c", "juggle add; juggle mul; juggle des; juggle tdes");
        Run.addJvmOptions(command, "-Djava.io.tmpdir=tmp");
        Process killed = command.start();
        assertThat(killed.inputReader().readLine()).startsWith("add runs in");
        killed.destroyForcibly().waitFor();
        assertThat(temporary).isNotEmptyDirectory();

        Process next = command.start();
        assertThat(next.errorReader().lines().anyMatch(line -> line.contains("until signalled")))
                .isTrue();
        next.toHandle().destroy();
        next.waitFor();
        assertThat(next.inputReader().lines()).hasSize(4).allMatch(line -> line.contains("runs in r"));
        assertThat(temporary).isEmptyDirectory();
    }

    @Test
    void wrongUsageExitsWithTwo() throws Exception {
        Run.juggle(folder, "fly").failedInOneLine(2, "unknown command fly");
        Run.juggle(folder, "bench", "nothing").failedInOneLine(2, "nothing");
    }
}
