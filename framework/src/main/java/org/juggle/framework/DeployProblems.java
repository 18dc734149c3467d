package org.juggle.framework;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import org.juggle.controller.host.ProblemSource;
import org.juggle.framework.log.Log;
import org.osgi.framework.BundleContext;

/** One kind of problem of a deploy folder, by file. Each is logged once, and is in the status while it lasts. */
final class DeployProblems {
    private final Map<Path, String> lines = new ConcurrentSkipListMap<>();

    DeployProblems(BundleContext context) {
        Map<Path, String> shown = lines;
        context.registerService(ProblemSource.class, () -> List.copyOf(shown.values()), null);
    }

    void report(Path file, String problem) {
        String line = problem.replaceAll("\\s+", " ");
        if (!line.equals(lines.put(file, line))) {
            Log.warn(line);
        }
    }

    void clear(Path file) {
        lines.remove(file);
    }
}
