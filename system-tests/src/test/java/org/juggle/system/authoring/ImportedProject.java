package org.juggle.system.authoring;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.juggle.system.support.Run;

/** The project {@code it} in a folder, from its import to its check. */
record ImportedProject(Path folder) {
    static final Path CORES = Path.of(System.getProperty("juggle.root"), "system-tests/src/test/resources/cores");
    static final String SAMPLES = "it/src/main/resources/META-INF/juggle/samples.txt";

    Run juggle(Object... arguments) throws Exception {
        return Run.juggle(folder, Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
    }

    /** Of a file among the test's cores. */
    String importCore(String file, Object... options) throws Exception {
        return juggle(Stream.concat(Stream.of("import", CORES.resolve(file), "it"), Stream.of(options))
                        .toArray())
                .succeeded()
                .out();
    }

    void edit(String file, String text, String replacement) throws IOException {
        Path path = folder.resolve(file.endsWith(".java") ? "it/src/main/java/com/example/it/" + file : file);
        assertThat(Files.readString(path)).contains(text);
        Files.writeString(path, Files.readString(path).replace(text, replacement));
    }

    void writeInJava(String body) throws IOException {
        edit("ItInJava.java", "throw new UnsupportedOperationException(\"write here what the core computes\");", body);
    }

    Run check(String samples, Object... options) throws Exception {
        Files.writeString(folder.resolve("samples.txt"), samples);
        return juggle(Stream.concat(
                        Stream.of("check", "it/target/it.jar", "--calls", 120, "--samples", "samples.txt"),
                        Stream.of(options))
                .toArray());
    }

    Run buildWith(String samples) throws Exception {
        Files.writeString(folder.resolve(SAMPLES), samples);
        return juggle("build", "it").succeeded();
    }
}
