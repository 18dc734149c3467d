package org.juggle.benchmarks;

import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.juggle.controller.CallStatistics;
import org.juggle.controller.FigureKind;
import org.juggle.controller.Juggler;
import org.juggle.controller.Side;
import org.juggle.framework.Home;
import org.juggle.framework.JuggleFramework;
import org.juggle.framework.Launcher;
import org.juggle.framework.socket.OwnerConnection;
import org.juggle.framework.socket.SocketServer;
import org.juggle.services.crypto.EncryptionService;

/** One board for several JVMs. Each guest is a framework of its own in this process, and goes through the socket. */
final class ShareBench {
    private static final String SERVICE = "tdes";
    private static final int BYTES = 1 << 20;
    private static final int SHORT_BYTES = 4096;
    private static final int WARM_UP_CALLS = 5_000;
    private static final int LONG_WARM_UP_CALLS = 20;
    private static final int RUNS = 21;
    private static final int GUESTS = 4;
    private static final int SHARED_CALLS = 100;

    private ShareBench() {}

    static void run(Launcher launcher, Figures figures) throws Exception {
        Path folder = Files.createTempDirectory("juggle-share-");
        Path socket = folder.resolve("socket");
        List<JuggleFramework> guests = new ArrayList<>();
        try (SocketServer server = SocketServer.bind(socket, null);
                JuggleFramework owner = launcher.start()) {
            server.serve(owner);
            owner.juggler().juggle(SERVICE);
            while (guests.size() < GUESTS) {
                guests.add(OwnerConnection.prepare(new Launcher(Home.fromProperty()), socket)
                        .start());
            }
            Samples own = throughput(owner, owner.juggler());
            Samples guest = throughput(guests.get(0), owner.juggler());
            FigureKind clock = owner.juggler().snapshot().board().clock();
            figures.add("share.owner", own, "MB/s", clock);
            figures.add("share.client", guest, "MB/s", clock);
            figures.add("share.clientOverOwner", guest.median() / own.median(), "x", clock);
            figures.measured("share.leastOverEqual", leastShare(guests), "x");
        } finally {
            guests.forEach(JuggleFramework::close);
            Files.delete(folder);
        }
    }

    private static EncryptionService cipherOf(JuggleFramework framework) throws Exception {
        EncryptionService cipher = framework.service(EncryptionService.class, SERVICE);
        byte[] key = new byte[24];
        new Random(1).nextBytes(key);
        cipher.loadKey(key);
        return cipher;
    }

    private static long callsInHardware(JuggleFramework framework) throws Exception {
        return framework.juggler().status(SERVICE).total(Side.FPGA, CallStatistics::count);
    }

    private static Samples throughput(JuggleFramework framework, Juggler owner) throws Exception {
        EncryptionService cipher = cipherOf(framework);
        ByteBuffer data = ByteBuffer.allocate(BYTES);
        ByteBuffer few = ByteBuffer.allocate(SHORT_BYTES);
        new Random(1).nextBytes(data.array());
        for (int call = 0; call < WARM_UP_CALLS; call++) {
            cipher.encrypt(few.clear(), SHORT_BYTES);
        }
        Samples.of(LONG_WARM_UP_CALLS, owner::boardNanos, () -> cipher.encrypt(data.clear(), BYTES));
        long before = callsInHardware(framework);
        Samples nanos = Samples.of(RUNS, owner::boardNanos, () -> cipher.encrypt(data.clear(), BYTES));
        if (callsInHardware(framework) != before + RUNS) {
            throw new IllegalStateException("some calls did not reach the core");
        }
        return nanos.map(each -> 1e3 * BYTES / each);
    }

    /** The guests call at once until they have made so many calls together. */
    private static double leastShare(List<JuggleFramework> guests) throws Exception {
        AtomicInteger left = new AtomicInteger(SHARED_CALLS);
        List<Callable<Long>> callers = new ArrayList<>();
        for (JuggleFramework guest : guests) {
            EncryptionService cipher = cipherOf(guest);
            ByteBuffer data = ByteBuffer.allocate(BYTES);
            long before = callsInHardware(guest);
            callers.add(() -> {
                while (left.getAndDecrement() > 0) {
                    cipher.encrypt(data.clear(), BYTES);
                }
                return callsInHardware(guest) - before;
            });
        }
        ExecutorService threads = Executors.newFixedThreadPool(GUESTS);
        try {
            long least = Long.MAX_VALUE;
            for (Future<Long> calls : threads.invokeAll(callers)) {
                least = Math.min(least, calls.get());
            }
            return (double) least * GUESTS / SHARED_CALLS;
        } finally {
            threads.shutdown();
        }
    }
}
