package org.juggle.benchmarks;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import org.juggle.controller.FigureKind;
import org.juggle.controller.Juggler;
import org.juggle.framework.JuggleFramework;
import org.juggle.framework.Launcher;
import org.juggle.services.crypto.EncryptionService;

/**
 * What the default checks cost, vouching and samples together: Triple-DES calls in one framework that has them, and in
 * one that has not.
 */
final class CheckBench {
    private static final String SERVICE = "tdes";
    private static final int CALL_BYTES = 64 * 1024;
    private static final int LONG_CALL_BYTES = 1 << 20;
    private static final int PAIRS = 11;

    /** Long enough to hold several samples. A round's mean counts, as its median call is never a sampled one. */
    private static final int CALLS_PER_ROUND = 200;

    private static final int LONG_CALLS_PER_ROUND = 16;

    private final Juggler juggler;
    private final EncryptionService service;
    private final ByteBuffer data = ByteBuffer.allocate(CALL_BYTES);
    private final ByteBuffer longData = ByteBuffer.allocate(LONG_CALL_BYTES);

    private CheckBench(JuggleFramework framework) throws Exception {
        juggler = framework.juggler();
        service = framework.service(EncryptionService.class, SERVICE);
        byte[] key = new byte[24];
        new Random(1).nextBytes(key);
        service.loadKey(key);
        juggler.juggle(SERVICE);
    }

    static void run(Launcher launcher, Figures figures) throws Exception {
        try (JuggleFramework without =
                        launcher.property(Juggler.CHECKS_PROPERTY, "off").start();
                JuggleFramework with =
                        launcher.property(Juggler.CHECKS_PROPERTY, "on").start()) {
            compare(new CheckBench(with), new CheckBench(without), figures);
        }
    }

    private static void compare(CheckBench with, CheckBench without, Figures figures) throws Exception {
        for (int warmUp = 0; warmUp < 3; warmUp++) {
            with.round();
            without.round();
        }
        long checksBefore = with.juggler.status(SERVICE).checks();
        double overhead = medianRatio(with::round, without::round);
        long checks = with.juggler.status(SERVICE).checks() - checksBefore;
        if (checks == 0 || without.juggler.status(SERVICE).checks() != 0) {
            throw new IOException("the checks were not on in one framework and off in the other");
        }
        FigureKind clock = with.juggler.snapshot().board().clock();
        figures.add("check.overhead", overhead, "ratio", clock);
        figures.measured("check.callsPerCheck", (double) PAIRS * CALLS_PER_ROUND / checks, "calls");
        figures.measured("check.cpuShare", with.checkersShare() * 100, "%");
        // Last, as the sample of so long a call is followed by a long pause.
        figures.add("check.overheadAtMebibyte", medianRatio(with::longRound, without::longRound), "ratio", clock);
    }

    private static double medianRatio(Callable<Long> with, Callable<Long> without) throws Exception {
        double[] ratios = new double[PAIRS];
        for (int pair = 0; pair < PAIRS; pair++) {
            ratios[pair] = (double) with.call() / without.call();
        }
        Arrays.sort(ratios);
        return ratios[PAIRS / 2];
    }

    private long round() throws Exception {
        return round(data, CALLS_PER_ROUND);
    }

    private long longRound() throws Exception {
        return round(longData, LONG_CALLS_PER_ROUND);
    }

    private long round(ByteBuffer blocks, int calls) throws Exception {
        return Timing.once(juggler::boardNanos, () -> {
            for (int call = 0; call < calls; call++) {
                service.encrypt(blocks, blocks.capacity());
            }
        });
    }

    /** The CPU time of the threads that check, over the time that passes, under unbroken calls. */
    private double checkersShare() throws Exception {
        Map<Long, Long> before = new HashMap<>();
        noteCheckersCpu(before);
        Map<Long, Long> after = new HashMap<>();
        long start = System.nanoTime();
        // Such a thread ends when it is idle, and its time is then lost.
        Timing.repeatFor(Duration.ofSeconds(10), () -> {
            service.encrypt(data, CALL_BYTES);
            noteCheckersCpu(after);
        });
        long spent = after.entrySet().stream()
                .mapToLong(thread -> thread.getValue() - before.getOrDefault(thread.getKey(), 0L))
                .sum();
        return (double) spent / (System.nanoTime() - start);
    }

    private static void noteCheckersCpu(Map<Long, Long> nanosByThread) {
        Thread[] threads = new Thread[Thread.activeCount() * 2];
        int count = Thread.enumerate(threads);
        for (Thread thread : Arrays.copyOf(threads, count)) {
            if (thread.getName().startsWith("juggle-check")) {
                nanosByThread.merge(
                        thread.getId(),
                        ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.getId()),
                        Math::max);
            }
        }
    }
}
