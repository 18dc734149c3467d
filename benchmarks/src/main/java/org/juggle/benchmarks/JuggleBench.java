package org.juggle.benchmarks;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import org.juggle.benchmarks.controller.CoModuleCopy;
import org.juggle.controller.FigureKind;
import org.juggle.controller.JuggleEvent;
import org.juggle.controller.Juggler;
import org.juggle.framework.Home;
import org.juggle.framework.JuggleFramework;
import org.juggle.framework.Launcher;
import org.juggle.services.math.AddService;
import org.osgi.framework.Bundle;

/** What it costs to juggle, to start, and to create a service. */
final class JuggleBench {
    private static final String SERVICE = "tdes";
    private static final int WARM_UP_JUGGLES = 100;
    private static final int RUNS = 31;
    /** The ICAP's limit of 400 MB/s. */
    private static final double PORT_BYTES_PER_NANO = 0.4;

    private JuggleBench() {}

    static void run(Launcher launcher, Figures figures) throws Exception {
        try (JuggleFramework framework = launcher.start()) {
            measureJuggles(framework.juggler(), figures);
            figures.measured("service.createMillis", medianCreation(framework) / 1e6, "ms");
        }
        ProcessBuilder start = new ProcessBuilder(
                        Home.fromProperty().folder().resolve("bin/juggle").toString(), "run", "-c", "juggle:list")
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        double nanos = Timing.median(5, System::nanoTime, () -> {
            if (start.start().waitFor() != 0) {
                throw new IOException("juggle run failed");
            }
        });
        figures.measured("start.millis", nanos / 1e6, "ms");
    }

    private static void measureJuggles(Juggler juggler, Figures figures) throws Exception {
        FigureKind clock = juggler.snapshot().board().clock();
        long first = Timing.once(juggler::boardNanos, () -> juggler.juggle(SERVICE));
        long[] onBoard = new long[RUNS];
        long[] onHost = new long[RUNS];
        for (int run = -WARM_UP_JUGGLES; run < RUNS; run++) {
            juggler.release(SERVICE);
            long hostStart = System.nanoTime();
            onBoard[Math.max(0, run)] = Timing.once(juggler::boardNanos, () -> juggler.juggle(SERVICE));
            onHost[Math.max(0, run)] = System.nanoTime() - hostStart;
        }
        juggler.release(SERVICE);
        JuggleEvent juggle = juggler.juggle(SERVICE);
        juggler.release(SERVICE);

        double warm = Timing.median(onBoard);
        figures.add(
                "icap.bytesPerCycle",
                (double) juggle.bitstreamBytes() / juggle.writeCycles(),
                "bytes/cycle",
                FigureKind.CYCLES);
        figures.add("juggle.overPortLimit", warm / (juggle.bitstreamBytes() / PORT_BYTES_PER_NANO), "ratio", clock);
        figures.add("juggle.warmMillis", warm / 1e6, "ms", clock);
        figures.add("juggle.firstMillis", first / 1e6, "ms", clock);
        figures.measured("juggle.simulatedMillis", Timing.median(onHost) / 1e6, "ms");
        figures.measured("juggle.bitstreamBytes", (double) juggle.bitstreamBytes(), "bytes");
    }

    /** From installing a co-module's jar, with a new class loader, to the end of its first call. */
    private static double medianCreation(JuggleFramework framework) throws Exception {
        byte[] jar = CoModuleCopy.of("add", "created");
        long[] samples = new long[RUNS];
        for (int run = 0; run < RUNS; run++) {
            long start = System.nanoTime();
            Bundle bundle = framework.context().installBundle("created", new ByteArrayInputStream(jar));
            bundle.start();
            if (framework.service(AddService.class, "created").add(run, 1) != run + 1) {
                throw new IOException("the adder is wrong");
            }
            samples[run] = System.nanoTime() - start;
            bundle.uninstall();
        }
        return Timing.median(samples);
    }
}
