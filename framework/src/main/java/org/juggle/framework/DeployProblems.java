package org.juggle.framework;

import java.nio.file.Path;
import java.util.Hashtable;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Supplier;
import org.juggle.controller.Juggler;
import org.osgi.framework.BundleContext;

/** One kind of problem of a deploy folder, by file. Each is logged once, and is in the status while it lasts. */
final class DeployProblems {
    private final Map<Path, String> lines = new ConcurrentSkipListMap<>();

    @SuppressWarnings("JdkObsolete") // OSGi wants a Dictionary
    DeployProblems(BundleContext context) {
        Map<Path, String> shown = lines;
        Supplier<List<String>> source = () -> List.copyOf(shown.values());
        context.registerService(
                Supplier.class.getName(), source, new Hashtable<>(Map.of(Juggler.PROBLEMS_PROPERTY, "deploy")));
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
