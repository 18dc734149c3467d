package org.juggle.system.service;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintStream;
import java.net.URI;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Scanner;
import java.util.concurrent.TimeUnit;
import org.juggle.framework.FrameworkKind;
import org.juggle.framework.socket.ShellClient;
import org.juggle.programs.HashOnRequest;
import org.juggle.system.support.DashboardLink;
import org.juggle.system.support.Rig;
import org.juggle.system.support.Run;
import org.juggle.system.support.Service;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ShellCommandTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(FrameworkKind.class)
    void aHeadlessJuggleIsReachedAfterAFailedFirstCommand(FrameworkKind kind) throws Exception {
        try (Service service =
                Service.headless(folder, "--framework", kind.label(), "-c", "juggle nothing; juggle add")) {
            Run run = Run.juggle(folder, "shell", "--socket", "s", "-c", "juggle tdes; juggle none; juggle:list");

            run.failedInOneLine(1, "there is no service 'none'");
            assertThat(run.out()).startsWith("tdes runs in r1").containsPattern("add +fpga +r0");
            assertThat(service.execute("x = 42", "lb | grep juggle-tdes")).contains("42", "Active");
            service.stop();
            assertThat(service.process.inputReader().lines())
                    .singleElement()
                    .asString()
                    .startsWith("add runs in");
        }
        assertThat(folder).isDirectoryNotContaining("glob:**/{s,.*}");
    }

    @Test
    void theEnvironmentNamesTheSocketAndAKilledJugglesIsTakenOver() throws Exception {
        Run.juggle(folder, "shell", "-c", "lb").failedInOneLine(2, "JUGGLE_SOCKET");
        Run.juggle(folder, "shell", "--socket", "s").failedInOneLine(1, "there is no such socket");
        Service.headless(folder).close();
        Run.juggle(folder, "shell", "--socket", "s").failedInOneLine(1, "nothing listens there");

        ProcessBuilder again = Run.command(folder, "run", "--headless");
        again.environment().put("JUGGLE_SOCKET", "s");
        try (Service service = new Service(again)) {
            service.awaitLog("until signalled");
            Run.juggle(folder, "run", "--socket", "s", "-c", "lb").failedInOneLine(1, "another process listens there");
            Run piped = Run.shell(folder, "printf 'echo one\\r\\nexit\\necho two\\n' | JUGGLE_SOCKET=s juggle shell");

            assertThat(piped.succeeded().out()).isEqualTo("one\n");
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder.resolve("s"))))
                    .isEqualTo("rw-------");
        }
    }

    @Test
    void clientsThatStallDieOrSendRubbishHarmNoOther() throws Exception {
        List<SocketChannel> stalled = new ArrayList<>();
        try (Service service = Service.headless(folder)) {
            // More than there are places, so a command that outlived its client would shut the others out.
            Random random = new Random(1);
            for (int client = 0; client < 120; client++) {
                ByteBuffer bytes = command(client % 3 == 0 ? "sleep 1000000" : "{ (echo [a b]) | tac } ; echo $1");
                if (client % 3 != 0) {
                    bytes.put(random.nextInt(bytes.limit()), (byte) random.nextInt());
                }
                try (SocketChannel channel = greeted()) {
                    channel.write(bytes);
                }
            }
            stalled.add(greeted());
            stalled.get(0).write(command("while { true } { juggle:stats --json }"));
            stalled.add(greeted());
            stalled.get(1).write(command("juggle:list").limit(3));

            assertThat(service.execute("juggle tdes")).startsWith("tdes runs in r0");
            Path threads = Path.of("/proc", String.valueOf(service.process.pid()), "task");
            Rig.eventually(() -> threads.toFile().list().length < 60);
            service.stop();
            assertThat(service.log()).doesNotContain("Exception", "\tat ");
        } finally {
            for (SocketChannel channel : stalled) {
                channel.close();
            }
        }
    }

    private SocketChannel greeted() throws IOException {
        SocketChannel channel = SocketChannel.open(UnixDomainSocketAddress.of(folder.resolve("s")));
        channel.write(UTF_8.encode("juggle-shell 1\n"));
        ByteBuffer answer = ByteBuffer.allocate(100);
        channel.read(answer);
        assertThat(UTF_8.decode(answer.flip()).toString()).isEqualTo("ready\n");
        return channel;
    }

    private static ByteBuffer command(String text) {
        return ByteBuffer.allocate(5 + text.length())
                .put((byte) 'C')
                .putInt(text.length())
                .put(UTF_8.encode(text))
                .flip();
    }

    @Test
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aTerminalGetsAPromptThatCompletes() throws Exception {
        ProcessBuilder terminal = new ProcessBuilder("script", "-qec", "\"$JUGGLE\" shell --socket s", "/dev/null");
        terminal.environment().putAll(Map.of("JUGGLE", Run.JUGGLE.toString(), "TERM", "vt100"));
        try (Service service = Service.headless(folder);
                Service console = new Service(terminal.directory(folder.toFile()));
                Scanner screen = new Scanner(console.process.getInputStream(), UTF_8);
                PrintStream keyboard = new PrintStream(console.process.getOutputStream(), true, UTF_8)) {
            assertThat(screen.findWithinHorizon("g!|Exception", 0)).isEqualTo("g!");
            keyboard.print("juggle:reg\t\n");
            assertThat(screen.findWithinHorizon("(?s)Board virtual.*?g!|not found", 0))
                    .startsWith("Board");
            keyboard.print("exit\n");

            assertThat(console.process.waitFor()).isZero();
            assertThat(service.process.isAlive()).isTrue();
        }
    }

    @Test
    @Timeout(value = 90, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aProgramIsWatchedAndStillEndsByItself() throws Exception {
        String classes = Path.of("target/test-classes").toAbsolutePath().toString();
        ProcessBuilder command = Run.command(
                folder,
                "java",
                "--on=java",
                "--socket",
                "s",
                "--dashboard=0",
                "-cp",
                classes,
                HashOnRequest.class.getName());
        try (Service program = new Service(command)) {
            assertThat(program.process.inputReader().readLine()).isEqualTo("waiting");
            program.execute("juggle sha256");
            program.process.getOutputStream().write(1);
            program.process.getOutputStream().flush();

            assertThat(program.process.inputReader().readLine())
                    .isEqualTo(HexFormat.of()
                            .formatHex(MessageDigest.getInstance("SHA-256").digest(new byte[70_000])));
            assertThat(program.execute("juggle:stats sha256")).containsPattern("update\\S* +fpga");
            URI page = URI.create(
                    program.log().replace("juggle: the dashboard is at ", "").strip());
            assertThat(new DashboardLink(page).get("metrics")).contains("service=\"sha256\"");
            try (ShellClient idle = ShellClient.connect(folder.resolve("s"))) {
                idle.execute("juggle:release sha256", System.out, System.err);
                program.process.getOutputStream().close();
                assertThat(program.process.waitFor(20, TimeUnit.SECONDS)).isTrue();
            }
            assertThat(program.process.exitValue()).isZero();
            assertThat(folder.resolve("s")).doesNotExist();
        }
    }
}
