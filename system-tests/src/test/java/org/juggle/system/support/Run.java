package org.juggle.system.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.OutputStream;
import java.nio.file.Path;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;

/** A finished process. */
public record Run(int exit, byte[] stdout, String err) {
    public static final Path JUGGLE = Path.of(System.getProperty("juggle.home"), "bin", "juggle");

    public static Run juggle(Path folder, String... arguments) throws Exception {
        return of(command(folder, arguments), new byte[0]);
    }

    /** Runs a line for the shell, with Juggle on its path. */
    public static Run shell(Path folder, String line) throws Exception {
        ProcessBuilder shell = new ProcessBuilder("sh", "-ec", line).directory(folder.toFile());
        shell.environment().merge("PATH", JUGGLE.getParent() + ":", (path, bin) -> bin + path);
        shell.environment().put("LC_ALL", "C");
        return of(shell, new byte[0]);
    }

    public static ProcessBuilder command(Path folder, String... arguments) {
        return new ProcessBuilder(Stream.concat(Stream.of(JUGGLE.toString()), Stream.of(arguments))
                        .toList())
                .directory(folder.toFile());
    }

    /** Keeps the options that the build gives every command. */
    public static void addJvmOptions(ProcessBuilder command, String options) {
        command.environment().merge("JUGGLE_OPTS", " " + options, String::concat);
    }

    public static Run of(ProcessBuilder command, byte[] input) throws Exception {
        Process process = command.start();
        ExecutorService pipes = Executors.newCachedThreadPool();
        try {
            Future<byte[]> out = pipes.submit(process.getInputStream()::readAllBytes);
            Future<byte[]> err = pipes.submit(process.getErrorStream()::readAllBytes);
            try (OutputStream stdin = process.getOutputStream()) {
                stdin.write(input);
            }
            return new Run(process.waitFor(), out.get(), new String(err.get(), UTF_8));
        } finally {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
            pipes.shutdown();
        }
    }

    public String out() {
        return new String(stdout, UTF_8);
    }

    public Run succeeded() {
        assertThat(exit)
                .as("exit status, after: %s%s", err, stdout.length < 5000 ? out() : "")
                .isZero();
        return this;
    }

    public void failedInOneLine(int status, String cause) {
        assertThat(err.lines())
                .singleElement()
                .asString()
                .startsWith("juggle: ")
                .contains(cause);
        assertThat(exit).isEqualTo(status);
    }
}
