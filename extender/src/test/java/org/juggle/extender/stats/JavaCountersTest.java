package org.juggle.extender.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class JavaCountersTest {
    private static Totals totals(JavaCounters counters, int method, long size) {
        Totals[] totals = new Totals[SizeClasses.of(method, size) + 1];
        Arrays.fill(totals, Totals.NONE);
        counters.addTo(totals);
        return totals[totals.length - 1];
    }

    @Test
    void quickCallsDoNotHideASlowOneOfAnotherSize() {
        JavaCounters counters = new JavaCounters(1, (method, size, nanos, calls) -> {});
        for (int call = 0; call < 100_000; call++) {
            long start = counters.enter(0, 8);
            if (start != 0) {
                counters.leaveTimed(0, 8, start);
            }
        }
        assertThat(counters.enter(0, 65_536)).isNotZero();
        counters.timeNext(0, 8);
        assertThat(counters.enter(0, 8)).isNotZero();
    }

    @Test
    void countsExactlyWhileThreadsComeAndGo() throws Exception {
        JavaCounters counters = new JavaCounters(2, (method, size, nanos, calls) -> {});
        for (int wave = 0; wave < 10; wave++) {
            List<Thread> threads = Stream.generate(() -> new Thread(() -> {
                        for (int call = 0; call < 20_000; call++) {
                            long start = counters.enter(call % 2, 3);
                            if (start != 0) {
                                counters.leaveTimed(call % 2, 3, start);
                            }
                        }
                    }))
                    .limit(20)
                    .toList();
            threads.forEach(Thread::start);
            for (Thread thread : threads) {
                thread.join();
            }
        }
        for (int method = 0; method < 2; method++) {
            Totals totals = totals(counters, method, 3);
            assertThat(List.of(totals.count(), totals.bytes())).containsExactly(2_000_000L, 6_000_000L);
            assertThat(totals.nanos()).isPositive();
        }
    }

    @Test
    void timesEverySlowCallAndAddsThemUp() {
        JavaCounters counters = new JavaCounters(1, (method, size, nanos, calls) -> {});
        long hour = Duration.ofHours(1).toNanos();
        for (int call = 0; call < 5; call++) {
            long start = counters.enter(0, 0);
            assertThat(start).isNotZero();
            counters.leaveTimed(0, 0, start - hour - hour / 100);
        }
        assertThat(totals(counters, 0, 0).nanos() / hour).isEqualTo(5);
    }

    @Test
    void aCallWhoseTimeCannotBeToldStillWakesTheController() {
        AtomicInteger rings = new AtomicInteger();
        JavaCounters counters = new ServiceCalls(List.of("work"), rings::incrementAndGet)
                .of(1, "user")
                .java();
        rings.set(0);

        // As if the thread had waited for a processor while it read the clock.
        counters.leaveTimed(
                0, 0, (counters.enter(0, 0) | 1) + Duration.ofHours(1).toNanos());

        assertThat(rings).hasValue(1);
        assertThat(totals(counters, 0, 0)).isEqualTo(new Totals(1, 0, 0, 0));
    }

    @Test
    void countsExactlyWithMoreLiveThreadsThanCells() throws Exception {
        JavaCounters counters = new JavaCounters(1, (method, size, nanos, calls) -> {});
        Set<long[]> cells = ConcurrentHashMap.newKeySet();
        Phaser allCounted = new Phaser(600);
        List<Thread> threads = Stream.generate(() -> new Thread(() -> {
                    for (int call = 0; call < 100; call++) {
                        long start = counters.enter(0, 3);
                        if (start != 0) {
                            counters.leaveTimed(0, 3, start);
                        }
                    }
                    cells.add(counters.cell());
                    allCounted.arriveAndAwaitAdvance();
                }))
                .limit(600)
                .toList();
        threads.forEach(Thread::start);
        for (Thread thread : threads) {
            thread.join();
        }
        assertThat(totals(counters, 0, 3).bytes()).isEqualTo(600 * 100 * 3);
        assertThat(cells).hasSize(256 + 1);
    }

    @Test
    void waitingForAProcessorIsNoTimeOfTheCall() throws Exception {
        assumeTrue(Files.exists(Path.of("/proc/thread-self/schedstat")), "this kernel does not tell");
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        JavaCounters counters = new JavaCounters(1, (method, size, nanos, calls) -> {});
        AtomicBoolean over = new AtomicBoolean();
        Stream.generate(() -> new Thread(() -> {
                    while (!over.get()) {
                        Thread.onSpinWait();
                    }
                }))
                .limit(8L * Runtime.getRuntime().availableProcessors())
                .forEach(Thread::start);
        long wall = -System.nanoTime();
        try {
            long start = counters.enter(0, 0);
            for (long end = threads.getCurrentThreadCpuTime() + 50_000_000; threads.getCurrentThreadCpuTime() < end; ) {
                Thread.onSpinWait();
            }
            counters.leaveTimed(0, 0, start);
            wall += System.nanoTime();
        } finally {
            over.set(true);
        }
        assertThat(totals(counters, 0, 0).nanos()).isLessThan(wall * 2 / 3);
    }
}
