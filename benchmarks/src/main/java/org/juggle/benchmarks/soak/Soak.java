package org.juggle.benchmarks.soak;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import org.juggle.controller.CallStatistics;
import org.juggle.controller.JuggleEvent;
import org.juggle.controller.JuggleException;
import org.juggle.controller.JuggleListener;
import org.juggle.controller.JuggleRequest;
import org.juggle.controller.Juggler;
import org.juggle.controller.RegionStatus;
import org.juggle.controller.Side;
import org.juggle.framework.JuggleFramework;
import org.juggle.framework.LaunchException;
import org.osgi.framework.Bundle;

/** Checked calls from several threads, while another juggles, releases and injects faults. */
public final class Soak {
    private static final List<String> SERVICES = List.of("add", "mul", "des", "tdes");
    private static final String WRONG_ANSWERS = "wrong-answers";
    private static final String UPSET_BIT = "upset-bit";
    private static final int CALLERS = 3;
    private static final int ROUNDS = 10;
    /** By the end of this round the JVM has warmed up, and later rounds are compared with it. */
    private static final int BASELINE_ROUND = 3;

    private static final int JUGGLES_PER_FAULT = 8;
    private static final int VISITS_TO_CATCH = 2000;
    private static final int CALLS_PER_VISIT = 10;

    /** How far it has come. {@code faults} counts those that struck. */
    public record Progress(long calls, long fpgaCalls, long juggles, long faults) {}

    private final Juggler juggler;
    private final Bundle consumer;
    private final long callsWanted;
    private final long jugglesWanted;
    private final SplittableRandom random;
    private final Semaphore callPermits = new Semaphore(0);
    private final AtomicLong calls = new AtomicLong();
    private final AtomicLong differences = new AtomicLong();
    private long callsGranted;
    private long juggles;
    private long faults;
    private long coresTurnedWrong;

    public Soak(JuggleFramework framework, long callsWanted, long jugglesWanted, long seed) throws LaunchException {
        this.juggler = framework.juggler();
        this.consumer = framework.context().getBundle();
        this.callsWanted = callsWanted;
        this.jugglesWanted = jugglesWanted;
        this.random = new SplittableRandom(seed);
    }

    /** Returns what went wrong, if anything did. */
    public Optional<String> run(BiConsumer<Progress, ResourceUsage> observer)
            throws JuggleException, InterruptedException, IOException {
        List<ResourceUsage> usages = new ArrayList<>();
        consumer.getBundleContext().registerService(JuggleListener.class, this::countDifference, null);
        useEveryBitstream();
        for (int round = 1; round <= ROUNDS; round++) {
            try {
                runRound(callsWanted * round / ROUNDS, jugglesWanted * round / ROUNDS);
            } catch (ExecutionException e) {
                return Optional.of(String.valueOf(requireNonNull(e.getCause()).getMessage()));
            }
            long fpgaCalls = juggler.snapshot().services().stream()
                    .mapToLong(service -> service.total(Side.FPGA, CallStatistics::count))
                    .sum();
            usages.add(ResourceUsage.now());
            observer.accept(new Progress(calls.get(), fpgaCalls, juggles, faults), usages.get(round - 1));
        }
        if (differences.get() > coresTurnedWrong) {
            return Optional.of("the checks found " + differences + " differences, and only " + coresTurnedWrong
                    + " cores were made to answer wrongly");
        }
        return usages.get(ROUNDS - 1).growthSince(usages.get(BASELINE_ROUND - 1));
    }

    /** Bitstreams are kept once they have been read, and a late first use would look like a leak. */
    private void useEveryBitstream() throws JuggleException {
        for (String service : SERVICES) {
            for (RegionStatus region : juggler.snapshot().board().regions()) {
                juggler.juggle(JuggleRequest.of(service).into(region.name()));
                juggler.release(service);
            }
        }
    }

    private void runRound(long callsByEnd, long jugglesByEnd)
            throws JuggleException, InterruptedException, ExecutionException {
        ExecutorService threads = Executors.newFixedThreadPool(CALLERS);
        AtomicBoolean juggling = new AtomicBoolean(true);
        List<Future<?>> callers = new ArrayList<>();
        for (int i = 0; i < CALLERS; i++) {
            Caller caller = new Caller(juggler, consumer, random.split());
            callers.add(threads.submit(() -> {
                while (juggling.get() || callPermits.availablePermits() > 0) {
                    caller.visit(() -> takePermit(juggling));
                }
                return caller;
            }));
        }
        threads.shutdown();
        try {
            // Calls are handed out juggle by juggle. Left free, those in Java would be over in seconds.
            while (juggles < jugglesByEnd && callers.stream().noneMatch(Future::isDone)) {
                grantCalls(callsWanted * (juggles + 1) / jugglesWanted);
                disturb();
            }
            grantCalls(callsByEnd);
        } finally {
            juggling.set(false);
        }
        for (Future<?> caller : callers) {
            caller.get();
        }
        threads.awaitTermination(1, TimeUnit.MINUTES);
        faults -= juggler.clearFaults();
    }

    private void grantCalls(long upTo) {
        while (callsGranted < upTo) {
            int more = (int) Math.min(upTo - callsGranted, 1 << 20);
            callPermits.release(more);
            callsGranted += more;
        }
    }

    private boolean takePermit(AtomicBoolean juggling) {
        try {
            while (!callPermits.tryAcquire(10, TimeUnit.MILLISECONDS)) {
                if (!juggling.get()) {
                    return false;
                }
            }
        } catch (InterruptedException e) {
            throw new IllegalStateException("the soak was interrupted", e);
        }
        calls.incrementAndGet();
        return true;
    }

    /** Moves one service to hardware, evicting others at random, now and then with a fault in wait. */
    private void disturb() throws JuggleException, ExecutionException {
        String service = SERVICES.get(random.nextInt(SERVICES.size()));
        juggler.release(service);
        boolean isUpset = false;
        if (random.nextInt(JUGGLES_PER_FAULT) == 0) {
            List<String> kinds = juggler.snapshot().board().injectableFaults();
            String kind = kinds.get(random.nextInt(kinds.size()));
            isUpset = kind.equals(UPSET_BIT);
            coresTurnedWrong += kind.equals(WRONG_ANSWERS) ? 1 : 0;
            if (!isUpset) {
                juggler.injectFault(kind, null, random.nextInt(200_000));
                faults++;
            }
        }
        List<String> evicted = SERVICES.stream()
                .filter(other -> !other.equals(service) && random.nextInt(8) == 0)
                .toList();
        try {
            JuggleRequest request = JuggleRequest.of(service).evicting(evicted).overridingHold();
            JuggleEvent done = juggler.juggle(isUpset ? request.verifying() : request);
            juggles++;
            if (isUpset) {
                upset(service, done.region().orElseThrow());
            }
        } catch (JuggleException e) {
            // A fault explains a failure. Nothing explains a refusal: there is room for all.
            if (e.isRefusal() || faults == 0) {
                throw e;
            }
        }
    }

    /** Only a verified service may meet this fault, as known answers catch it often but not always. */
    private void upset(String service, String region) throws JuggleException, ExecutionException {
        faults -= juggler.clearFaults();
        juggler.injectFault(UPSET_BIT, region, 0);
        coresTurnedWrong++;
        faults++;
        Caller caller = new Caller(juggler, consumer, random.split());
        try {
            for (int visit = 0; juggler.status(service).region().isPresent(); visit++) {
                if (visit == VISITS_TO_CATCH) {
                    throw new IllegalStateException("the wrong answers of " + service + " were not caught");
                }
                int[] left = {CALLS_PER_VISIT};
                caller.visit(() -> left[0]-- > 0);
            }
        } catch (IllegalStateException | GeneralSecurityException e) {
            throw new ExecutionException(e);
        }
        faults -= juggler.clearFaults();
    }

    private void countDifference(JuggleEvent event) {
        if (event.kind() == JuggleEvent.Kind.FAULT && event.detail().contains("differently in Java")) {
            differences.incrementAndGet();
        }
    }
}
