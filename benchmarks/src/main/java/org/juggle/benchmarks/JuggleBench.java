package org.juggle.benchmarks;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.juggle.benchmarks.controller.CoModuleCopy;
import org.juggle.controller.FigureKind;
import org.juggle.controller.JuggleEvent;
import org.juggle.controller.JuggleRequest;
import org.juggle.controller.Juggler;
import org.juggle.controller.Route;
import org.juggle.framework.Home;
import org.juggle.framework.JuggleFramework;
import org.juggle.framework.Launcher;
import org.juggle.services.crypto.EncryptionService;
import org.juggle.services.math.AddService;
import org.osgi.framework.Bundle;

/** What it costs to juggle, to start, and to create a service. */
final class JuggleBench {
    private static final String SERVICE = "tdes";
    private static final int WARM_UP_JUGGLES = 100;
    private static final int RUNS = 31;

    /** More bitstreams than the port's buffer holds. */
    private static final int COPIES = 11;

    private static final int EVICTING_ROUNDS = 4;
    /** The ICAP's limit of 400 MB/s. */
    private static final double PORT_BYTES_PER_NANO = 0.4;

    private JuggleBench() {}

    static void run(Launcher launcher, Figures figures) throws Exception {
        try (JuggleFramework framework = launcher.start()) {
            measureJuggles(framework.juggler(), figures);
            measureFirstJuggles(framework, figures);
            measureEvictions(framework, figures);
            figures.add("service.createMillis", inMillis(creations(framework)), "ms", FigureKind.MEASURED);
        }
        ProcessBuilder start = new ProcessBuilder(
                        Home.fromProperty().folder().resolve("bin/juggle").toString(), "run", "-c", "juggle:list")
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        Samples nanos = Samples.of(5, System::nanoTime, () -> {
            if (start.start().waitFor() != 0) {
                throw new IOException("juggle run failed");
            }
        });
        figures.add("start.millis", inMillis(nanos), "ms", FigureKind.MEASURED);
    }

    private static void measureJuggles(Juggler juggler, Figures figures) throws Exception {
        FigureKind clock = juggler.snapshot().board().clock();
        long first = Timing.once(juggler::boardNanos, () -> juggler.juggle(SERVICE));
        Samples onBoard = new Samples();
        Samples onHost = new Samples();
        for (int run = -WARM_UP_JUGGLES; run < RUNS; run++) {
            juggler.release(SERVICE);
            long hostStart = System.nanoTime();
            long nanos = Timing.once(juggler::boardNanos, () -> juggler.juggle(SERVICE));
            if (run >= 0) {
                onBoard.add((double) nanos);
                onHost.add((double) (System.nanoTime() - hostStart));
            }
        }
        juggler.release(SERVICE);
        JuggleEvent juggle = juggler.juggle(SERVICE);
        juggler.release(SERVICE);

        figures.add(
                "icap.bytesPerCycle",
                (double) juggle.bitstreamBytes() / juggle.writeCycles(),
                "bytes/cycle",
                FigureKind.CYCLES);
        figures.add("juggle.overPortLimit", onBoard.map(nanos -> overPortLimit(nanos, juggle)), "ratio", clock);
        figures.add("juggle.warmMillis", onBoard.median() / 1e6, "ms", clock);
        figures.add("juggle.firstOfJvmMillis", first / 1e6, "ms", clock);
        figures.add("juggle.simulatedMillis", inMillis(onHost), "ms", FigureKind.MEASURED);
        figures.measured("juggle.bitstreamBytes", (double) juggle.bitstreamBytes(), "bytes");
    }

    private static Samples inMillis(Samples nanos) {
        return nanos.map(each -> each / 1e6);
    }

    private static double overPortLimit(double nanos, JuggleEvent juggle) {
        return nanos / (juggle.bitstreamBytes() / PORT_BYTES_PER_NANO);
    }

    /** Each of a new bundle, whose classes and bitstreams have never been read. It leaves them installed. */
    private static void measureFirstJuggles(JuggleFramework framework, Figures figures) throws Exception {
        Juggler juggler = framework.juggler();
        Samples nanos = new Samples();
        Samples ratios = new Samples();
        for (int copy = 0; copy < COPIES; copy++) {
            String name = "copy" + copy;
            framework
                    .context()
                    .installBundle(name, new ByteArrayInputStream(CoModuleCopy.of(SERVICE, name)))
                    .start();
            long start = juggler.boardNanos();
            JuggleEvent juggle = juggler.juggle(name);
            double took = (double) (juggler.boardNanos() - start);
            nanos.add(took);
            ratios.add(overPortLimit(took, juggle));
            juggler.release(name);
        }
        FigureKind clock = juggler.snapshot().board().clock();
        figures.add("juggle.firstOverPortLimit", ratios, "ratio", clock);
        figures.add("juggle.firstMillis", nanos.median() / 1e6, "ms", clock);
    }

    /** The copies take turns at the one slot that is not pinned. The first round, with its trials, does not count. */
    private static void measureEvictions(JuggleFramework framework, Figures figures) throws Exception {
        Juggler juggler = framework.juggler();
        List<String> pinned = List.of("add", "mul", "des");
        for (int slot = 0; slot < pinned.size(); slot++) {
            juggler.juggle(JuggleRequest.of(pinned.get(slot)).into("r" + (slot + 1)));
        }
        juggler.useController("adaptive", Map.of());
        Samples ratios = new Samples();
        for (int turn = -COPIES; turn < EVICTING_ROUNDS * COPIES; turn++) {
            JuggleEvent juggle = callUntilInHardware(framework, "copy" + Math.floorMod(turn, COPIES));
            if (turn >= 0) {
                ratios.add(overPortLimit((double) juggle.duration().toNanos(), juggle));
            }
        }
        juggler.useController("manual", Map.of());
        figures.add(
                "juggle.evictingOverPortLimit",
                ratios,
                "ratio",
                juggler.snapshot().board().clock());
    }

    /** Calls on until the stay has paid, or the controller would grow reluctant. Returns the juggle. */
    private static JuggleEvent callUntilInHardware(JuggleFramework framework, String name) throws Exception {
        Juggler juggler = framework.juggler();
        EncryptionService service = framework.service(EncryptionService.class, name);
        service.loadKey(new byte[24]);
        ByteBuffer data = ByteBuffer.allocate(16 << 10);
        Route route = juggler.route(name, "encrypt", framework.context().getBundle());
        long deadline = System.nanoTime() + Duration.ofMinutes(1).toNanos();
        for (int inHardware = 0; inHardware < 30; inHardware += route.smallestCall() <= data.capacity() ? 1 : 0) {
            service.encrypt(data, data.capacity());
            if (System.nanoTime() - deadline > 0) {
                throw new IOException("the controller did not move " + name + " to hardware");
            }
        }
        return juggler.snapshot().history().stream()
                .filter(event -> event.kind() == JuggleEvent.Kind.JUGGLED
                        && event.service().equals(name))
                .reduce((earlier, later) -> later)
                .orElseThrow();
    }

    /** From installing a co-module's jar, with a new class loader, to the end of its first call. */
    private static Samples creations(JuggleFramework framework) throws Exception {
        byte[] jar = CoModuleCopy.of("add", "created");
        Samples samples = new Samples();
        for (int run = 0; run < RUNS; run++) {
            long start = System.nanoTime();
            Bundle bundle = framework.context().installBundle("created", new ByteArrayInputStream(jar));
            bundle.start();
            if (framework.service(AddService.class, "created").add(run, 1) != run + 1) {
                throw new IOException("the adder is wrong");
            }
            samples.add((double) (System.nanoTime() - start));
            bundle.uninstall();
        }
        return samples;
    }
}
