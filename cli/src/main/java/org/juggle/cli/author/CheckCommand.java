package org.juggle.cli.author;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.juggle.bitstreams.virtual.VirtualBoards;
import org.juggle.comodule.Tolerance;
import org.juggle.console.Failure;
import org.juggle.console.OneLineLog;
import org.juggle.console.files.Clashes;
import org.juggle.controller.JuggleException;
import org.juggle.framework.Home;
import org.juggle.framework.LaunchException;
import org.juggle.framework.Launcher;
import org.juggle.kit.check.BundleCheck;
import org.juggle.kit.check.Samples;
import org.juggle.shell.text.Text;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code juggle check}. */
@Command(
        name = "check",
        description = "Compares a co-module's hardware with its Java on random calls, under juggles, back-pressure "
                + "and faults.")
public final class CheckCommand implements Callable<Integer> {
    static final long SEED = 1;
    static final int CALLS = 600;
    static final int SEQUENCES = 6;
    static final String HOW_TIMED =
            "Cycles are counted in simulated RTL. A speed-up is modelled at 100 MHz, against this host's Java.";

    @Parameters(arity = "1..*", paramLabel = "BUNDLE", description = "The co-module, then any bundles that it needs.")
    List<Path> jars = new ArrayList<>();

    @Option(names = "--seed", paramLabel = "N", description = "Seeds the calls; ${DEFAULT-VALUE} by default.")
    long seed = SEED;

    @Option(
            names = "--calls",
            paramLabel = "N",
            description = "Calls of each service; about ${DEFAULT-VALUE} by default.")
    int calls = CALLS;

    @Option(names = "--board", paramLabel = "BOARD", description = "virtual (the default), or virtual-single.")
    String board = "virtual";

    @Option(
            names = "--waveform",
            paramLabel = "FILE",
            description = "Where a mismatch's waveform goes; SERVICE.vcd beside the bundle by default.")
    @Nullable
    Path waveform;

    @Option(
            names = "--samples",
            paramLabel = "FILE",
            description = "Calls to make, one on a line, such as apply(random*1000, 7).")
    @Nullable
    Path samples;

    @Option(
            names = "--tolerance",
            paramLabel = "X",
            description = "By how much numbers may differ: a share below 1 for floating point, or a whole number for "
                    + "integers.")
    @Nullable
    Double tolerance;

    @Override
    public Integer call() throws Failure, IOException, LaunchException, JuggleException {
        for (Path jar : jars) {
            if (!Files.isRegularFile(jar)) {
                throw new Failure(jar
                        + (Files.isDirectory(jar)
                                ? " is a folder; give the jar that juggle build prints"
                                : " does not exist"));
            }
        }
        if (!VirtualBoards.has(board)) {
            throw new Failure("check injects faults, so it needs a simulated board; there are " + VirtualBoards.NAMES);
        }
        if (tolerance != null) {
            checkTolerance(tolerance);
        }
        OneLineLog.silence();
        BundleCheck.Settings settings = new BundleCheck.Settings(
                seed,
                Math.max(10, calls / SEQUENCES),
                service -> waveform != null ? waveform : spareName(waveformBeside(jars.get(0), service)),
                Optional.ofNullable(tolerance),
                readSamples(),
                true,
                line -> System.err.println(Text.printable(line)));
        VerdictPrinter verdicts = new VerdictPrinter(System.out);
        BundleCheck.run(new Launcher(Home.fromProperty()).board(board), jars, List.of(), settings, verdicts);
        BundleCheck.notesIn(jars.get(0)).forEach(note -> System.out.println(Text.printable(note)));
        if (!verdicts.failed().isEmpty()) {
            throw new Failure(verdicts.failed() + " failed the check, with seed " + seed);
        } else if (!verdicts.comparedAny()) {
            throw new Failure(jars.get(0) + " has no Java class to compare its hardware with");
        }
        System.out.println(HOW_TIMED);
        return 0;
    }

    private static void checkTolerance(double amount) throws Failure {
        try {
            if (!new Tolerance(amount).equals(Tolerance.NONE)) {
                System.err.println(
                        "The checks at run time go by a line 'tolerance' in the bundle's " + Tolerance.SAMPLES + ".");
            }
        } catch (IllegalArgumentException e) {
            throw new Failure("--tolerance: " + e.getMessage());
        }
    }

    static Path waveformBeside(Path bundle, String service) {
        return bundle.resolveSibling(service.replaceAll("[^\\w-]", "_") + ".vcd");
    }

    /** Another name, while a bundle or the samples have this one. */
    private Path spareName(Path file) {
        Clashes clashes = new Clashes().reads(samples).writes("the waveform", file);
        jars.forEach(clashes::reads);
        try {
            clashes.refuse();
            return file;
        } catch (Failure taken) {
            return spareName(file.resolveSibling("_" + file.getFileName()));
        }
    }

    private Optional<Samples> readSamples() throws IOException, Failure {
        if (samples == null) {
            return Optional.empty();
        } else if (!Files.isRegularFile(samples)) {
            throw new Failure(samples + " is no file");
        }
        return Optional.of(new Samples(samples.toString(), new String(Files.readAllBytes(samples), UTF_8)));
    }
}
