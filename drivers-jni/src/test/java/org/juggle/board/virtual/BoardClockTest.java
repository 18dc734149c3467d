package org.juggle.board.virtual;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import org.juggle.board.BoardRegion;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The model of time. The host's work is counted in processor time here, so its load does not matter. */
class BoardClockTest extends EchoBoard {
    private static final long MILLI = 1_000_000;

    private final ExecutorService others = Executors.newCachedThreadPool();
    private final AtomicBoolean stop = new AtomicBoolean();

    @AfterEach
    void stopOthers() {
        stop.set(true);
        others.shutdown();
    }

    private static long processorNanos() {
        return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
    }

    private static void work(long nanos) {
        for (long start = processorNanos(); processorNanos() - start < nanos; ) {
            Thread.onSpinWait();
        }
    }

    @Test
    void aThreadsWorkCountsWhileAnotherRunsTheSimulator() throws Exception {
        BoardRegion region = start("r0");
        CountDownLatch streams = new CountDownLatch(1);
        Future<?> streamer = others.submit(() -> {
            while (!stop.get()) {
                assertEchoes(region, 200_000);
                streams.countDown();
            }
        });
        streams.await();

        long onBoard = board.nanoTime();
        long own = board.threadNanos();
        work(20 * MILLI);

        assertThat(board.threadNanos() - own).isGreaterThanOrEqualTo(20 * MILLI);
        assertThat(board.nanoTime() - onBoard).isGreaterThanOrEqualTo(20 * MILLI);
        stop.set(true);
        streamer.get();
    }

    @Test
    void waitingForAProcessorDoesNotCount() {
        for (int rival = 0; rival < 4 * Runtime.getRuntime().availableProcessors(); rival++) {
            others.execute(() -> {
                while (!stop.get()) {
                    Thread.onSpinWait();
                }
            });
        }
        // The least of several, as the collector may put this thread to sleep in one.
        long least = Long.MAX_VALUE;
        for (int run = 0; run < 5; run++) {
            long onProcessor = processorNanos();
            long before = board.threadNanos();
            work(20 * MILLI);
            least = Math.min(least, board.threadNanos() - before - (processorNanos() - onProcessor));
        }
        assertThat(least).isLessThan(MILLI);
    }

    @Test
    void aThreadThatWaitsForOthersIsBehindNoneOfThem() throws Exception {
        List<Callable<Long>> waits = new ArrayList<>();
        for (String name : List.of("r0", "r1")) {
            BoardRegion region = start(name);
            waits.add(() -> {
                region.write(TIMER, 500_000);
                region.awaitInterrupt(DEADLINE);
                work(3 * MILLI);
                return board.nanoTime();
            });
        }
        long before = board.nanoTime();

        for (Future<Long> end : others.invokeAll(waits)) {
            assertThat(end.get()).isBetween(before + 8 * MILLI, board.nanoTime());
        }
    }
}
