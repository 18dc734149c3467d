package org.juggle.system.crypto;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** The program {@code random_calls.c}, which compares the OpenSSL provider with the default one, under a sanitizer. */
final class RandomEvpCalls implements AutoCloseable {
    private final Process process;
    private final BufferedReader output;

    /** It makes a few calls each time that it is told to. */
    RandomEvpCalls(Path socket, String name) throws IOException {
        ProcessBuilder command = command("address", socket, 1, 0, 1, false).redirectErrorStream(true);
        command.environment().put("JUGGLE_CONSUMER", name);
        process = command.start();
        output = process.inputReader();
    }

    static ProcessBuilder command(
            String sanitizer, Path socket, long seed, int operations, int threads, boolean forks) {
        Path folder = Path.of(System.getProperty("juggle.root"), "crypto/openssl/target", sanitizer);
        // The sanitizers of GCC 12 fail at random where the kernel scatters addresses widely.
        List<Object> words = List.of(
                "setarch", "-R", folder.resolve("random_calls"), folder, seed, operations, threads, forks ? 1 : 0);
        ProcessBuilder command =
                new ProcessBuilder(words.stream().map(String::valueOf).toList());
        command.environment().put("JUGGLE_SOCKET", socket.toString());
        return command;
    }

    void begin() throws IOException {
        process.getOutputStream().write('\n');
        process.getOutputStream().flush();
    }

    void awaitAgreement() throws IOException {
        assertThat(output.readLine()).isEqualTo("agreed");
    }

    void agree() throws IOException {
        begin();
        awaitAgreement();
    }

    @Override
    public void close() throws Exception {
        try {
            process.getOutputStream().close();
            assertThat(output.lines()).containsExactly("agreed");
            assertThat(process.waitFor()).isZero();
        } finally {
            process.destroyForcibly();
        }
    }
}
