package org.juggle.system.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.juggle.framework.socket.ShellClient;

/** A Juggle that runs beside the test, with its standard error in a file. */
public final class Service implements AutoCloseable {
    public final Process process;
    private final Path folder;
    private final Path errors;

    public Service(ProcessBuilder command) throws Exception {
        folder = command.directory().toPath();
        errors = Files.createTempFile(folder, "errors", ".txt");
        process = command.redirectError(errors.toFile()).start();
    }

    /** Listens on the socket {@code s}, and has finished starting. */
    public static Service headless(Path folder, String... options) throws Exception {
        List<String> arguments = new ArrayList<>(List.of("run", "--headless", "--socket", "s"));
        arguments.addAll(List.of(options));
        Service service = new Service(Run.command(folder, arguments.toArray(String[]::new)));
        try {
            service.awaitLog("until signalled");
            return service;
        } catch (Throwable e) {
            service.close();
            throw e;
        }
    }

    public String log() throws IOException {
        return Files.readString(errors);
    }

    public void awaitLog(String text) throws Exception {
        Rig.eventually(() -> !process.isAlive() || log().contains(text));
        assertThat(log()).contains(text);
    }

    /** Runs commands that must succeed, without the cost of another JVM. */
    public String execute(String... commands) throws IOException {
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        PrintStream out = new PrintStream(output, true, UTF_8);
        try (ShellClient client = ShellClient.connect(folder.resolve("s"))) {
            for (String command : commands) {
                assertThat(client.execute(command, out, out)).as(command).isEmpty();
            }
        }
        return output.toString(UTF_8);
    }

    public void stop() throws InterruptedException {
        process.toHandle().destroy();
        assertThat(process.waitFor(20, TimeUnit.SECONDS)).isTrue();
    }

    /** As {@code kill -9}. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
