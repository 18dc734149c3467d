package org.juggle.benchmarks;

import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.juggle.compiler.Target;
import org.juggle.compiler.bytecode.Classes;
import org.juggle.compiler.project.MarkedClass;
import org.juggle.framework.Home;
import org.juggle.framework.LaunchException;
import org.juggle.kit.check.BundleCheck;
import org.juggle.kit.project.ProjectBuild;

/** A temporary copy of the distribution's examples, some of them built as {@code juggle build --strict} does. */
final class BuiltExamples implements AutoCloseable {
    private final Path folder = Files.createTempDirectory("juggle-examples-");
    private final List<Path> bundles = new ArrayList<>();

    BuiltExamples(List<String> names) throws IOException, InterruptedException, LaunchException {
        Home home = Home.fromProperty();
        Path examples = home.folder().resolve("examples");
        try (Stream<Path> tree = Files.walk(examples)) {
            for (Path file : tree.skip(1).toList()) {
                Files.copy(file, folder.resolve(examples.relativize(file)));
            }
        }

        // The examples take their version from their parent, so no pom is brought to another.
        for (String name : names) {
            bundles.add(ProjectBuild.run(folder.resolve(name), home, "", false, true, System.err::println)
                    .accept());
        }
    }

    List<Path> bundles() {
        return bundles;
    }

    /** Yosys's estimate, as the build has noted it. */
    int lutsOf(String core) throws IOException {
        for (Path bundle : bundles) {
            Matcher note = Pattern.compile("(?m)^" + core + "_core: ([\\d,]+) LUTs")
                    .matcher(String.join("\n", BundleCheck.notesIn(bundle)));
            if (note.find()) {
                return Integer.parseInt(note.group(1).replace(",", ""));
            }
        }
        throw new IOException("no bundle has an estimate of " + core);
    }

    /** From bytecode to Verilog, with the compiler as cold as it is in a build. */
    Duration longestCompilation(String example) throws IOException, InterruptedException {
        Path classes = folder.resolve(example).resolve("target/classes");
        long longest = 0;
        try (URLClassLoader loader = Classes.loaderOf(List.of(classes))) {
            for (MarkedClass marked : MarkedClass.in(classes, new Classes(loader))) {
                long start = System.nanoTime();
                marked.compile(Target.USUAL);
                longest = Math.max(longest, System.nanoTime() - start);
            }
        }
        return Duration.ofNanos(longest);
    }

    @Override
    public void close() throws IOException {
        try (Stream<Path> tree = Files.walk(folder)) {
            for (Path file : tree.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }
}
