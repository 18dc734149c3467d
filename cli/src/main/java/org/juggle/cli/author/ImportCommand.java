package org.juggle.cli.author;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.juggle.console.Failure;
import org.juggle.flow.hdl.DesignException;
import org.juggle.framework.Home;
import org.juggle.framework.LaunchException;
import org.juggle.kit.importer.CoreImport;
import org.juggle.kit.importer.Directions;
import org.juggle.kit.project.LocalRepository;
import org.juggle.kit.project.Scaffold;
import org.juggle.shell.text.Text;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code juggle import}. */
@Command(name = "import", description = "Writes a co-module project around an existing core, from HLS or by hand.")
public final class ImportCommand implements Callable<Integer> {
    @Parameters(
            index = "0",
            paramLabel = "SOURCE",
            description = "The core's folder, its IP archive, its file list, or its top's file.")
    Path source = Path.of("");

    @Parameters(index = "1", paramLabel = "DIR", description = "A new or empty folder, which names the service.")
    Path folder = Path.of("");

    @Option(names = "--top", paramLabel = "MODULE", description = "The top module, where there are several.")
    @Nullable
    String top;

    @Option(names = "--define", paramLabel = "NAME[=VALUE]", description = "A macro that the sources need.")
    List<String> defines = new ArrayList<>();

    @Option(names = "--parameter", paramLabel = "NAME=VALUE", description = "A parameter or generic of the top.")
    Map<String, String> parameters = new LinkedHashMap<>();

    @Option(
            names = "--use",
            paramLabel = "PATH",
            description = "A file or folder that wins where several have the same module, include or table.")
    List<Path> preferred = new ArrayList<>();

    @Option(
            names = "--port",
            paramLabel = "NAME=ROLE",
            description = "What a port is, in place of the guess: clock, reset-high, reset-low, start, done, valid, "
                    + "enable, sync, init, first, last, sum, interrupt, frame, pointer, value, signed, unsigned, "
                    + "bytes, words, or a constant number.")
    Map<String, String> roles = new LinkedHashMap<>();

    @Option(
            names = "--type",
            paramLabel = "NAME=TYPE",
            description = "The Java type of a port's, a stream's or a pointer's elements, such as short or float.")
    Map<String, String> types = new LinkedHashMap<>();

    @Option(
            names = "--length",
            paramLabel = "NAME=LENGTH",
            description = "The elements of a stream, a pointer or the result, such as 64, 2*n or input.length/4.")
    Map<String, String> lengths = new LinkedHashMap<>();

    @Option(
            names = "--restart",
            negatable = true,
            description = "Resets the core in each call, once its arguments are in place.")
    @Nullable
    Boolean restarts;

    @Option(names = "--stream", description = "Sends arrays through a core that takes one item at a time.")
    boolean streams;

    @Option(
            names = "--fold",
            paramLabel = "OUTPUT=INPUT",
            description = "Streams an array, and feeds this output to this input for the next item.")
    Map<String, String> folds = new LinkedHashMap<>();

    @Option(
            names = "--latency",
            paramLabel = "CYCLES",
            description = "Streams an array through a pipeline of this length that has no handshake.")
    @Nullable
    Integer latency;

    @Option(names = "--block", paramLabel = "N", description = "Gives the core N items at a time without a gap.")
    int block = 1;

    private CoreImport.Request request() {
        OptionalInt cycles = latency == null ? OptionalInt.empty() : OptionalInt.of(latency);
        return new CoreImport.Request(
                source,
                Optional.ofNullable(top),
                defines,
                parameters,
                preferred,
                new Directions(roles, types, lengths, Optional.ofNullable(restarts), streams, folds, cycles, block));
    }

    @Override
    public Integer call() throws Failure, IOException, LaunchException, InterruptedException {
        Home home = Home.fromProperty();
        try {
            Scaffold project =
                    new Scaffold(folder, home, ImportCommand.class.getPackage().getImplementationVersion());
            List<String> notes = CoreImport.run(request(), project);
            LocalRepository.update(home);
            notes.forEach(note -> System.out.println(Text.printable(note)));
            System.out.println("Wrote the co-module " + project.name() + ". Next, write what the core computes into\n  "
                    + folder.resolve(project.fill("src/main/java/@folder@/@Name@InJava.java"))
                    + "\nand then:\n  juggle build "
                    + folder);
        } catch (DesignException e) {
            List<String> lines =
                    String.valueOf(e.getMessage()).lines().map(Text::printable).toList();
            if (lines.size() == 1) {
                throw new Failure(lines.get(0));
            }
            lines.forEach(System.err::println);
            throw new Failure("the core in " + source + " cannot be read, so nothing was written");
        } catch (FileSystemException e) {
            throw Failure.cannot("use", e.getFile(), e);
        }
        return 0;
    }
}
