package org.juggle.cli.measure;

import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.juggle.benchmarks.soak.Soak;
import org.juggle.console.Failure;
import org.juggle.controller.JuggleException;
import org.juggle.framework.FrameworkKind;
import org.juggle.framework.Home;
import org.juggle.framework.JuggleFramework;
import org.juggle.framework.LaunchException;
import org.juggle.framework.Launcher;
import org.juggle.shell.text.Text;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "soak",
        description = "Checks calls under juggles and faults on the simulated "
                + "board, and fails if one is wrong or a resource grows.")
public final class SoakCommand implements Callable<Integer> {
    @Option(names = "--calls", paramLabel = "N", description = "Checked calls to reach; ${DEFAULT-VALUE} by default.")
    long calls = 1_000_000;

    @Option(
            names = "--juggles",
            paramLabel = "N",
            description = "Juggles to hardware to reach; ${DEFAULT-VALUE} by default.")
    long juggles = 10_000;

    @Option(names = "--seed", paramLabel = "N", description = "Seeds the calls, juggles and faults.")
    long seed = 1;

    @Option(names = "--framework", paramLabel = "NAME", description = "felix (the default), equinox or concierge.")
    FrameworkKind kind = FrameworkKind.FELIX;

    @Override
    public Integer call() throws Failure, LaunchException, JuggleException, InterruptedException, IOException {
        try (JuggleFramework framework =
                new Launcher(Home.fromProperty()).framework(kind).start()) {
            String row = "%12s %12s %9s %7s %9s %9s %8s %6s %9s%n";
            System.out.printf(
                    row,
                    "CALLS",
                    "IN FPGA",
                    "JUGGLES",
                    "FAULTS",
                    "HEAP KiB",
                    "NATIVE KiB",
                    "THREADS",
                    "FILES",
                    "MAPPINGS");
            Optional<String> problem = new Soak(framework, calls, juggles, seed)
                    .run((progress, usage) -> System.out.printf(
                            row,
                            Text.count(progress.calls()),
                            Text.count(progress.fpgaCalls()),
                            Text.count(progress.juggles()),
                            Text.count(progress.faults()),
                            Text.count(usage.heapKib()),
                            Text.count(usage.nativeKib()),
                            usage.threads(),
                            usage.files(),
                            usage.mappings()));
            if (problem.isPresent()) {
                throw new Failure(problem.get());
            }
            System.out.println("Every result equalled the Java class's, and nothing "
                    + "grew past its tolerance. Resources are measured; the board is simulated.");
        }
        return 0;
    }
}
