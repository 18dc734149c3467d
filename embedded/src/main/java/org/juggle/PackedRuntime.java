package org.juggle;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.juggle.framework.Home;

/**
 * The framework and Juggle's bundles, which travel inside this jar, as a temporary distribution. A framework keeps its
 * files open, so they are needed only until it has started.
 */
final class PackedRuntime implements AutoCloseable {
    private static final List<String> FILES = List.of(
            "frameworks/felix.jar",
            "bundles/api/juggle-bitstreams.jar",
            "bundles/api/juggle-comodule-api.jar",
            "bundles/api/juggle-controller-api.jar",
            "bundles/core/juggle-drivers-jni.jar",
            "bundles/core/juggle-extender.jar",
            "bundles/controllers/juggle-controller-adaptive.jar",
            "bundles/controllers/juggle-controller-foreground.jar",
            "bundles/controllers/juggle-controller-manual.jar");

    private final Path folder = Files.createTempDirectory("juggle-runtime-");

    PackedRuntime() throws IOException {}

    Home home() throws IOException {
        Files.createDirectories(folder.resolve("bundles/libraries"));
        for (String file : FILES) {
            Path target = folder.resolve(file);
            Files.createDirectories(target.getParent());
            try (InputStream content =
                    PackedRuntime.class.getResourceAsStream("/META-INF/juggle-runtime/" + target.getFileName())) {
                if (content == null) {
                    throw new IOException("META-INF/juggle-runtime/" + target.getFileName()
                            + " has been left out of the program's jar");
                }
                Files.copy(content, target);
            }
        }
        return new Home(folder);
    }

    /** Windows deletes no open file, so there they go at exit. */
    @Override
    public void close() throws IOException {
        try (Stream<Path> tree = Files.walk(folder)) {
            List<File> left = new ArrayList<>();
            tree.sorted(Comparator.reverseOrder())
                    .map(Path::toFile)
                    .filter(file -> !file.delete())
                    .forEach(file -> left.add(0, file));
            left.forEach(File::deleteOnExit);
        }
    }
}
