package org.juggle.system.controllers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.juggle.system.support.Rig.eventually;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.juggle.controller.Side;
import org.juggle.framework.Home;
import org.juggle.framework.JuggleFramework;
import org.juggle.framework.Launcher;
import org.juggle.services.math.AddService;
import org.juggle.system.support.DashboardLink;
import org.juggle.system.support.Rig;
import org.juggle.system.support.Run;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The controllers, the examples and the dashboard, as the command line gives them. */
@Timeout(value = 2, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ControllerCommandsTest {
    /** A program that embeds a framework, and never closes it. */
    static final class Forgetter {
        public static void main(String[] arguments) throws Exception {
            JuggleFramework framework = new Launcher(Home.fromProperty())
                    .controller("adaptive")
                    .leftRunningAtExit()
                    .start();
            AddService adder = framework.service(AddService.class, "add");
            framework.juggler().juggle("add");
            Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.print(adder.add(40, 2))));
        }
    }

    @TempDir
    Path folder;

    private Process process;

    private BufferedReader launch(String arguments) throws IOException {
        process = Run.command(folder, arguments.split(" "))
                .redirectErrorStream(true)
                .start();
        return process.inputReader();
    }

    @AfterEach
    void stop() throws InterruptedException {
        if (process != null) {
            process.destroy();
            process.waitFor();
        }
    }

    private static String next(BufferedReader output, String part) {
        return output.lines().filter(line -> line.contains(part)).findFirst().orElseThrow();
    }

    @Test
    void theShellChoosesAControllerMovesTheFocusAndGivesStatistics() throws Exception {
        Run run = Run.juggle(
                folder,
                "run",
                "--example",
                "mail-reader",
                "-c",
                "juggle:controller foreground settleMillis 20; juggle:focus mail-reader; juggle add; "
                        + "juggle:controller; juggle:stats; juggle:controller fastest; juggle:stats add --json");
        run.failedInOneLine(1, "there is no controller 'fastest'; there are adaptive, foreground, manual");
        assertThat(run.out())
                .contains(
                        "mail-reader has the focus",
                        "settleMillis 20",
                        "BREAK-EVEN",
                        "Energy is estimated",
                        "(modelled): asked for in the shell");
        JsonObject add = JsonParser.parseString(run.out().substring(run.out().indexOf('{')))
                .getAsJsonObject();
        assertThat(add.get("pinned").getAsBoolean()).isTrue();
        assertThat(add.getAsJsonObject("savings").get("timeSavedNanos").getAsLong())
                .isNegative();
    }

    @Test
    void inTheExampleTheHardwareFollowsTheFocus() throws Exception {
        BufferedReader output = launch("run --board virtual-single --controller foreground --headless "
                + "--log-level warning --example mail-reader,fir,music-player,window-manager");
        next(output, "music-player uses it and has the focus");
        assertThat(next(output, "has the focus"))
                .isEqualTo("  tdes goes to hardware in place of fir, as mail-reader uses it and has the focus.");
    }

    @Test
    void theExampleControllerPlacesTheBusiestService() throws Exception {
        try (Rig rig = new Rig(launcher -> launcher.controller("busiest"))) {
            rig.framework.startExamples(List.of("busiest", "mail-reader"));
            eventually(() -> rig.calls("tdes", Side.FPGA) > 1);
            assertThat(rig.status("tdes").explanation()).contains("tdes has been given most bytes.");
        }
    }

    @Test
    void theDemoKeepsItsDashboardAlive() throws Exception {
        Files.write(folder.resolve("file"), new byte[20_000]);
        BufferedReader output = launch("demo file --dashboard 0");
        URI page = URI.create(next(output, "Watch at ").substring("Watch at ".length()));
        assertThat(page.getHost()).isEqualTo("127.0.0.1");
        eventually(() ->
                new DashboardLink(page).get("api/status").contains("\"controller\":\"adaptive\",\"service\":\"tdes\""));
    }

    @Test
    void aDashboardThatCannotBeServedSaysWhy() throws Exception {
        Run.juggle(folder, "run", "--dashboard", "0.0.0.0:0").failedInOneLine(1, "needs a token");
        Run.juggle(folder, "run", "--dashboard", "70000").failedInOneLine(2, "neither PORT nor ADDRESS:PORT");
        Run.juggle(folder, "run", "--dashboard", "0", "--framework", "concierge")
                .failedInOneLine(1, "use felix or equinox");
        Run.juggle(folder, "run", "--dashboard", "0", "--dashboard-token-file", "none")
                .failedInOneLine(1, "the token file none cannot be read");
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
            Run.juggle(folder, "run", "--dashboard", "" + taken.getLocalPort()).failedInOneLine(1, "already in use");
        }
    }

    @Test
    void aFrameworkLeftRunningKeepsNoJvmFromExitingAndLeavesNoStorage() throws Exception {
        ProcessBuilder command = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Djava.io.tmpdir=" + folder,
                "-Djuggle.home=" + System.getProperty("juggle.home"),
                "-cp",
                System.getProperty("java.class.path"),
                Forgetter.class.getName());
        assertThat(Run.of(command, new byte[0]).succeeded().out()).isEqualTo("42");
        assertThat(folder).isEmptyDirectory();
    }
}
