package org.juggle.console.files;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.juggle.console.Failure;

/** Refuses a command that would write to a file that it reads, or twice to one, by whatever link or redirection. */
public final class Clashes {
    public static final Path STANDARD_INPUT = Path.of("/dev/stdin");
    public static final Path STANDARD_OUTPUT = Path.of("/dev/stdout");

    private static final Path STANDARD_ERROR = Path.of("/dev/stderr");
    private static final int TYPE_BITS = 0xF000;
    private static final int BLOCK_DEVICE = 0x6000;

    private final List<Path> read = new ArrayList<>();
    private final List<Path> folders = new ArrayList<>();
    private final Map<String, Path> written = new LinkedHashMap<>();

    /** Of a folder, it is all that lies below but for earlier waveforms. */
    public Clashes reads(@Nullable Path file) {
        if (file != null) {
            (Files.isDirectory(file) ? folders : read).add(file.toString().equals("-") ? STANDARD_INPUT : file);
        }
        return this;
    }

    /** {@code option} names the output in the refusal. */
    public Clashes writes(String option, @Nullable Path file) {
        if (file != null) {
            written.put(option, file.toString().equals("-") ? STANDARD_OUTPUT : file);
        }
        return this;
    }

    public void refuse() throws Failure {
        List<Path> taken = new ArrayList<>(read);
        for (Map.Entry<String, Path> output : written.entrySet()) {
            refuse(output.getKey(), output.getValue(), taken.stream());
            if (Files.isRegularFile(output.getValue())) {
                for (Path folder : folders) {
                    refuseWithin(folder, output.getKey(), output.getValue());
                }
            }
            taken.add(output.getValue());
        }
        refuse("standard output", STANDARD_OUTPUT, read.stream());
    }

    private static void refuseWithin(Path folder, String option, Path output) throws Failure {
        try (Stream<Path> files = Files.walk(folder)) {
            refuse(option, output, files.filter(file -> !file.toString().endsWith(".vcd")));
        } catch (IOException | UncheckedIOException e) {
            // What cannot be listed cannot be read either, and the command says so.
        }
    }

    private static void refuse(String option, Path output, Stream<Path> others) throws Failure {
        Path other = others.filter(file -> isSame(output, file)).findFirst().orElse(null);
        if (other == null) {
            return;
        }
        if (isSame(STANDARD_ERROR, other)) {
            // Or the refusal itself would be written into that file.
            System.setErr(new PrintStream(OutputStream.nullOutputStream()));
        }
        String name = other.equals(STANDARD_INPUT)
                ? "the file on standard input"
                : other.equals(STANDARD_OUTPUT) ? "the file on standard output" : other.toString();
        throw new Failure(option + " would overwrite " + name + "; give it a file of its own");
    }

    private static boolean isSame(Path a, Path b) {
        try {
            if (Files.exists(a) && Files.exists(b)) {
                return Files.isSameFile(a, b) && keepsData(a);
            }
            return Output.destinationOf(a).equals(Output.destinationOf(b));
        } catch (IOException noSuchFolder) {
            return false;
        }
    }

    /** A terminal, a pipe or a socket may be read and written at once. */
    private static boolean keepsData(Path file) throws IOException {
        return Files.isRegularFile(file) || ((int) Files.getAttribute(file, "unix:mode") & TYPE_BITS) == BLOCK_DEVICE;
    }
}
