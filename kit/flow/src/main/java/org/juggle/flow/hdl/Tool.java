package org.juggle.flow.hdl;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** Runs other programs, within bounds on time and memory. */
public final class Tool {
    public static final Duration USUAL_LIMIT = Duration.ofMinutes(15);

    private static final int MOST_GIBIBYTES = 8;
    private static final int NOT_FOUND = 127;
    private static final int POLL_MILLIS = 200;
    // The bound on processor time holds even if this process dies.
    private static final String BOUNDED_IN_TIME = "ulimit -t " + USUAL_LIMIT.toSeconds() + " 2>/dev/null; exec \"$@\"";
    private static final String BOUNDED = "ulimit -v " + (MOST_GIBIBYTES << 20) + " 2>/dev/null; " + BOUNDED_IN_TIME;

    /** How a program ended, with its standard output and error together. */
    public record Outcome(boolean succeeded, boolean ranOutOfTime, String output) {}

    private Tool() {}

    /** Returns the program's output, or fails with it. */
    public static String run(Path folder, List<String> command)
            throws IOException, DesignException, InterruptedException {
        Outcome outcome = attempt(folder, command);
        if (!outcome.succeeded) {
            throw new DesignException(outcome.output);
        }
        return outcome.output;
    }

    public static Outcome attempt(Path folder, List<String> command)
            throws IOException, DesignException, InterruptedException {
        return attempt(folder, command, elapsed -> elapsed.compareTo(USUAL_LIMIT) > 0);
    }

    /** Ends the program once {@code isLate} accepts the time that it has taken. */
    public static Outcome attempt(Path folder, List<String> command, Predicate<Duration> isLate)
            throws IOException, DesignException, InterruptedException {
        return attempt(BOUNDED, folder, command, isLate);
    }

    /** For a program in WebAssembly, which cannot use more than 4 GiB, and reserves addresses for far more. */
    public static Outcome attemptWebAssembly(Path folder, List<String> command)
            throws IOException, DesignException, InterruptedException {
        return attempt(BOUNDED_IN_TIME, folder, command, elapsed -> elapsed.compareTo(USUAL_LIMIT) > 0);
    }

    private static Outcome attempt(String bounds, Path folder, List<String> command, Predicate<Duration> isLate)
            throws IOException, DesignException, InterruptedException {
        List<String> bounded = new ArrayList<>(List.of("sh", "-c", bounds, "sh"));
        bounded.addAll(command);
        Path log = Files.createTempFile("juggle-tool-", ".log");
        long start = System.nanoTime();
        Process tool = new ProcessBuilder(bounded)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            tool.getOutputStream().close();
            while (!tool.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
                Duration elapsed = Duration.ofNanos(System.nanoTime() - start);
                if (isLate.test(elapsed)) {
                    return new Outcome(false, true, command.get(0) + " did not end in " + elapsed.toSeconds() + " s");
                }
            }
            return outcome(command.get(0), tool.exitValue(), new String(Files.readAllBytes(log), UTF_8).strip());
        } finally {
            List<ProcessHandle> children = tool.descendants().toList();
            tool.destroyForcibly();
            children.forEach(ProcessHandle::destroyForcibly);
            Files.delete(log);
        }
    }

    private static Outcome outcome(String name, int status, String output) throws DesignException {
        if (status == NOT_FOUND) {
            throw new DesignException(name + " is not installed; juggle doctor names the tools that an author needs");
        }
        if (status != 0 && output.contains("bad_alloc")) {
            return new Outcome(false, false, name + " needs more than " + MOST_GIBIBYTES + " GiB of memory");
        }
        return new Outcome(status == 0, false, output);
    }
}
