package org.juggle.compiler;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.lang.reflect.Array;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.juggle.comodule.Checkpoint;
import org.juggle.comodule.Region;

/**
 * A compiled core under Icarus Verilog, which starts at once and shows undefined bits. Its packets are small, and the
 * core is reset between every two.
 */
final class SimulatedCore implements Region, AutoCloseable {
    private static final Path RTL = Path.of(System.getProperty("juggle.root"), "rtl");
    private static final int PACKET = 1024;

    private final Process simulator;
    private final BufferedReader answers;
    private final PrintWriter commands;
    private final Deque<Runnable> journal = new ArrayDeque<>();

    /** The core must be {@code tested_core}, and pass the lint. */
    SimulatedCore(Compilation compilation, Path folder) throws IOException, InterruptedException {
        for (Map.Entry<String, String> module : compilation.modules().entrySet()) {
            Files.writeString(folder.resolve(module.getKey() + ".v"), module.getValue());
        }
        try (InputStream bench = SimulatedCore.class.getResourceAsStream("/bench.v")) {
            Files.write(folder.resolve("bench.v"), bench.readAllBytes());
        }
        // Verilator ends a file's name at a space, which the checkout's path may have.
        if (Files.notExists(folder.resolve("rtl"))) {
            Files.createSymbolicLink(folder.resolve("rtl"), RTL);
        }
        run(folder, "verilator", "--lint-only", "-Wall", "tested_core.v");
        run(folder, "iverilog", "-g2012", "-o", "bench.vvp", "bench.v");
        simulator = new ProcessBuilder("vvp", "-n", "bench.vvp")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        answers = simulator.inputReader();
        commands = new PrintWriter(simulator.outputWriter(), true);
        ask("4 0 0");
    }

    private static void run(Path folder, String... command) throws IOException, InterruptedException {
        List<String> whole = new ArrayList<>(List.of(command));
        for (String library : List.of(".", "rtl/common", "rtl/compiled")) {
            whole.addAll(List.of("-y", library, "-I" + library));
        }
        Process tool = new ProcessBuilder(whole)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(tool.getInputStream().readAllBytes(), UTF_8);
        if (tool.waitFor() != 0) {
            throw new AssertionError(output);
        }
    }

    private String ask(String command) {
        commands.println(command);
        try {
            String answer = answers.readLine();
            if (answer == null || !answer.matches("[0-9a-f ]*")) {
                throw new AssertionError("the core answered " + answer);
            }
            return answer;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public int read(int offset) {
        return Integer.parseUnsignedInt(ask(String.format("2 %x 0", offset)), 16);
    }

    @Override
    public void write(int offset, int value) {
        ask(String.format("1 %x %x", offset, value));
    }

    @Override
    public void await(int offset, int mask, int expected) {
        for (int polls = 0; (read(offset) & mask) != expected; polls++) {
            if (polls > 1_000_000) {
                throw new AssertionError("the core stays busy");
            }
        }
    }

    @Override
    public void awaitInterrupt() {
        throw new AssertionError("a compiled core has no interrupt");
    }

    @Override
    public void setDeadline(long cycles) {
        assertThat(cycles).isBetween(1L, 6_000_000_000L);
    }

    @Override
    public int packetLimit() {
        return PACKET;
    }

    @Override
    public int exchange(ByteBuffer input, ByteBuffer output) {
        LongBuffer beats = input.slice().order(ByteOrder.LITTLE_ENDIAN).asLongBuffer();
        StringBuilder command =
                new StringBuilder(String.format("3 %x %x", beats.remaining(), output.remaining() / Long.BYTES));
        while (beats.hasRemaining()) {
            command.append(' ').append(Long.toHexString(beats.get()));
        }
        LongBuffer answer = output.slice().order(ByteOrder.LITTLE_ENDIAN).asLongBuffer();
        Pattern.compile("\\w+")
                .matcher(ask(command.toString()))
                .results()
                .forEach(beat -> answer.put(Long.parseUnsignedLong(beat.group(), 16)));
        return output.remaining();
    }

    @Override
    public void stream(ByteBuffer input, ByteBuffer output, Checkpoint checkpoint) {
        assertThat(input.remaining() % Long.BYTES).isZero();
        ByteBuffer answer = ByteBuffer.allocate(output.remaining());
        for (int at = 0; at < input.remaining(); at += PACKET) {
            if (at != 0) {
                checkpoint.save();
                ask("4 0 0");
                checkpoint.restore();
            }
            int bytes = Math.min(PACKET, input.remaining() - at);
            exchange(
                    input.slice(input.position() + at, bytes),
                    answer.hasRemaining() ? answer.slice(at, bytes) : answer);
        }
        keep(output);
        output.slice().put(answer);
    }

    @Override
    public void keep(Buffer part) {
        int from = part.arrayOffset() + part.position();
        Object before = Array.newInstance(part.array().getClass().getComponentType(), part.remaining());
        System.arraycopy(part.array(), from, before, 0, part.remaining());
        journal.push(() -> System.arraycopy(before, 0, part.array(), from, Array.getLength(before)));
    }

    /** Takes back what the driver has overwritten since this was last called, or only forgets it. */
    void endCall(boolean isUndone) {
        journal.stream().filter(entry -> isUndone).forEach(Runnable::run);
        journal.clear();
    }

    @Override
    public void close() {
        simulator.destroyForcibly();
    }
}
