package org.juggle.benchmarks.controller;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.juggle.benchmarks.programs.DemoStart;
import org.juggle.framework.Home;

/** How often {@code adaptive} places the demo's services on a busy host as it does on a quiet one. */
public final class StartsUnderLoad {
    public static final int STARTS = 20;

    private static final int QUIET_STARTS = 3;
    private static final int BUSY_PROCESSES = 4;

    private StartsUnderLoad() {}

    /** Of {@value #STARTS}. */
    public static int countRight() throws IOException, InterruptedException {
        List<String> quiet = placements(QUIET_STARTS);
        String right = Collections.max(quiet, Comparator.comparingInt(each -> Collections.frequency(quiet, each)));
        List<Process> load = new ArrayList<>();
        try {
            while (load.size() < BUSY_PROCESSES) {
                // It ends with this process, however that ends.
                load.add(new ProcessBuilder("sh", "-c", "while kill -0 $PPID; do :; done").start());
            }
            return Collections.frequency(placements(STARTS), right);
        } finally {
            load.forEach(Process::destroy);
        }
    }

    private static List<String> placements(int starts) throws IOException, InterruptedException {
        ProcessBuilder command = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:+UseSerialGC",
                        "-D" + Home.PROPERTY + "=" + System.getProperty(Home.PROPERTY),
                        "-cp",
                        System.getProperty("java.class.path"),
                        DemoStart.class.getName())
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        List<String> placements = new ArrayList<>();
        while (placements.size() < starts) {
            Process start = command.start();
            placements.add(new String(start.getInputStream().readAllBytes(), UTF_8));
            if (start.waitFor() != 0) {
                throw new IOException("a start of the demo's services ended with status " + start.exitValue());
            }
        }
        return placements;
    }
}
