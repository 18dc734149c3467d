package org.juggle.benchmarks;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.juggle.benchmarks.controller.CoModuleCopy;
import org.juggle.framework.JuggleFramework;
import org.juggle.framework.Launcher;
import org.juggle.services.math.AddService;

/** Whether installing grows in step with the number of co-modules. */
final class ScaleBench {
    private static final int FEW = 50;
    private static final int MANY = 500;
    private static final int RUNS = 5;

    private ScaleBench() {}

    static void run(Launcher launcher, Figures figures) throws Exception {
        List<byte[]> jars = new ArrayList<>();
        for (int i = 0; i < MANY; i++) {
            jars.add(CoModuleCopy.of("add", "adder" + i));
        }
        launcher.withoutCoModules();
        // Without this the small run would pay for the JIT, which flatters the ratio.
        for (int warmUp = 0; warmUp < RUNS; warmUp++) {
            install(launcher, jars);
        }
        long[] few = new long[RUNS];
        long[] many = new long[RUNS];
        for (int run = 0; run < RUNS; run++) {
            few[run] = install(launcher, jars.subList(0, FEW));
            many[run] = install(launcher, jars);
        }
        figures.measured("scale.installTenfold", Timing.median(many) / Timing.median(few), "ratio");
        figures.measured("scale.install50Millis", Timing.median(few) / 1e6, "ms");
        figures.measured("scale.install500Millis", Timing.median(many) / 1e6, "ms");
    }

    /** Into a fresh framework, until every service is registered. */
    private static long install(Launcher launcher, List<byte[]> jars) throws Exception {
        try (JuggleFramework framework = launcher.start()) {
            long nanos = Timing.once(System::nanoTime, () -> {
                for (int i = 0; i < jars.size(); i++) {
                    framework
                            .context()
                            .installBundle("adder" + i, new ByteArrayInputStream(jars.get(i)))
                            .start();
                }
            });
            if (framework.context().getServiceReferences(AddService.class, null).size() != jars.size()) {
                throw new IOException("not every co-module registered its service");
            }
            return nanos;
        }
    }
}
