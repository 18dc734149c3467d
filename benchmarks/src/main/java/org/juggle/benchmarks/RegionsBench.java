package org.juggle.benchmarks;

import java.io.IOException;
import java.security.KeyPairGenerator;
import java.security.interfaces.RSAKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.juggle.controller.CallStatistics;
import org.juggle.controller.FigureKind;
import org.juggle.controller.JuggleException;
import org.juggle.controller.JuggleRequest;
import org.juggle.controller.Juggler;
import org.juggle.controller.Side;
import org.juggle.framework.JuggleFramework;
import org.juggle.framework.LaunchException;
import org.juggle.framework.Launcher;
import org.juggle.services.crypto.CipherService;
import org.juggle.services.crypto.RsaService;

/** What four threads gain when their service holds four regions, and not one. Each thread has its own session. */
final class RegionsBench {
    private static final int THREADS = 4;
    private static final int CBC_BYTES = 64 << 10;
    private static final int CBC_CALLS = 4;
    private static final int CBC_WARM_UP_CALLS = 500;
    private static final int RSA_BITS = 2048;
    private static final int PAIRS = 3;

    private final JuggleFramework framework;
    private final Juggler juggler;
    private final ExecutorService threads;

    private RegionsBench(JuggleFramework framework, ExecutorService threads) throws LaunchException {
        this.framework = framework;
        this.juggler = framework.juggler();
        this.threads = threads;
    }

    static void run(Launcher launcher, Figures figures) throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(THREADS);
        try (JuggleFramework framework = launcher.start()) {
            RegionsBench bench = new RegionsBench(framework, threads);
            FigureKind clock = framework.juggler().snapshot().board().clock();
            Samples cbc = bench.tripleDes();
            Samples rsa = bench.rsa();
            figures.add("regions.tdesCbc.fourOverOne", cbc, "ratio", clock);
            figures.add("regions.rsa.fourOverOne", rsa, "ratio", clock);
            figures.add("regions.fourOverOne", Math.min(cbc.median(), rsa.median()), "ratio", clock);
        } finally {
            threads.shutdownNow();
        }
    }

    private <T> T session(String service, Class<T> type) throws JuggleException {
        return juggler.openSession(service, type, framework.context().getBundle())
                .service();
    }

    private Samples tripleDes() throws Exception {
        juggler.juggle("tdes-modes");
        Random random = new Random(1);
        List<Callable<Object>> work = new ArrayList<>();
        for (int thread = 0; thread < THREADS; thread++) {
            byte[] key = new byte[24];
            byte[] data = new byte[CBC_BYTES];
            random.nextBytes(key);
            random.nextBytes(data);
            CipherService cipher = session("tdes-modes", CipherService.class);
            cipher.init(CipherService.Mode.CBC, false, key, new byte[8]);
            for (int call = 0; call < CBC_WARM_UP_CALLS; call++) {
                cipher.update(data, 0, 16, data, 0);
            }
            work.add(() -> {
                for (int call = 0; call < CBC_CALLS; call++) {
                    cipher.update(data, 0, CBC_BYTES, data, 0);
                }
                return data;
            });
        }
        return compare("tdes-modes", work);
    }

    private Samples rsa() throws Exception {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
        generator.initialize(RSA_BITS);
        byte[] number = new byte[RSA_BITS / Byte.SIZE - 1];
        new Random(1).nextBytes(number);
        List<Callable<Object>> work = new ArrayList<>();
        for (int thread = 0; thread < THREADS; thread++) {
            RsaService rsa = session("rsa", RsaService.class);
            rsa.loadKey((RSAKey) generator.generateKeyPair().getPrivate());
            work.add(() -> rsa.apply(number));
        }
        return compare("rsa", work);
    }

    /** The first pair warms the code up. */
    private Samples compare(String service, List<Callable<Object>> work) throws Exception {
        Samples ratios = new Samples();
        for (int pair = -1; pair < PAIRS; pair++) {
            double ratio = (double) nanosIn(1, service, work) / nanosIn(THREADS, service, work);
            if (pair >= 0) {
                ratios.add(ratio);
            }
        }
        juggler.release(service);
        return ratios;
    }

    /** From before the first thread begins until the last has ended. */
    private long nanosIn(int regions, String service, List<Callable<Object>> work) throws Exception {
        juggler.juggle(JuggleRequest.of(service).inRegions(regions));
        long inJava = juggler.status(service).total(Side.JAVA, CallStatistics::count);
        // With one region, the threads take turns here: a call that waits 2 s of a slow simulation would go to Java.
        List<Callable<Object>> calls =
                regions > 1 ? work : work.stream().map(this::inTurn).toList();
        long nanos = Timing.once(juggler::boardNanos, () -> {
            for (Future<Object> done : threads.invokeAll(calls)) {
                done.get();
            }
        });
        if (juggler.status(service).total(Side.JAVA, CallStatistics::count) != inJava) {
            throw new IOException("some calls ran in Java, so the figures would not be the hardware's");
        }
        return nanos;
    }

    private Callable<Object> inTurn(Callable<Object> call) {
        return () -> {
            synchronized (this) {
                return call.call();
            }
        };
    }
}
