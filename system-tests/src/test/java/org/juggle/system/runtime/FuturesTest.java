package org.juggle.system.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.juggle.controller.Side;
import org.juggle.fixtures.api.LaterAdder;
import org.juggle.fixtures.api.Probe;
import org.juggle.fixtures.impl.JavaLaterAdder;
import org.juggle.fixtures.impl.LaterAdderDriver;
import org.juggle.fixtures.impl.ProbedAdderDriver;
import org.juggle.system.support.Hold;
import org.juggle.system.support.OnFelix;
import org.juggle.system.support.TestBundle;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Methods that return a {@link CompletableFuture}. */
class FuturesTest extends OnFelix {
    private LaterAdder adder;

    @BeforeEach
    void install() throws Exception {
        rig.install(TestBundle.coModule(
                        "later",
                        LaterAdder.class,
                        JavaLaterAdder.class,
                        LaterAdderDriver.class,
                        TestBundle.REPLAY_KEY,
                        "add_r0.bit")
                .classes(ProbedAdderDriver.class)
                .repeatable()
                .tested());
        adder = rig.service(LaterAdder.class, "later");
        adder.loadKey(new byte[] {0});
    }

    @Test
    void oneThreadHasAThousandCallsInFlightAndNoThreadWaitsForEach() throws Exception {
        juggler.juggle("later");
        // An earlier test's framework may have left idle ones.
        Set<Thread> earlier = Thread.getAllStackTraces().keySet();
        List<CompletableFuture<Integer>> sums = new ArrayList<>();
        try (Hold core = new Hold()) {
            Probe.inDriver = region -> core.stopHere();
            IntStream.range(0, 1000).forEach(call -> sums.add(adder.add(call, 1)));
            core.awaitArrival();

            assertThat(sums).noneMatch(CompletableFuture::isDone);
            assertThat(Thread.getAllStackTraces().keySet())
                    .filteredOn(thread -> thread.getName().equals("juggle-calls") && !earlier.contains(thread))
                    .hasSizeBetween(1, 4);
            assertThat(sums.get(0).cancel(true)).as("a call that has begun").isFalse();
            assertThat(sums.get(500).cancel(true)).isTrue();
        }
        // It must come after all of them.
        adder.loadKey(new byte[] {100});

        assertThat(adder.add(1, 1).get()).isEqualTo(102);
        for (int call = 0; call < 1000; call++) {
            assertThat(sums.get(call).exceptionally(cancelled -> -1).get()).isEqualTo(call == 500 ? -1 : call + 1);
        }
        assertThat(rig.calls("later", Side.FPGA)).isEqualTo(1000);
    }

    @Test
    void anExceptionIsTheSameOnBothSidesAndAFaultLosesNoCall() throws Exception {
        assertThat(adder.add(2, 3)).isCompletedWithValue(5);
        assertThatThrownBy(adder.add(-1, 0)::get).hasCauseInstanceOf(IllegalArgumentException.class);

        juggler.juggle("later");
        assertThatThrownBy(adder.add(-1, 0)::get).hasCauseInstanceOf(IllegalArgumentException.class);
        assertThat(adder.add(2, 3)
                        .thenCompose(sum -> adder.add(sum, 1))
                        .thenApply(sum -> adder.add(sum, 1).join())
                        .get())
                .isEqualTo(7);
        juggler.injectFault("wrong-answers", "r0", 0);

        assertThat(adder.add(20, 22).get()).isEqualTo(42);
        assertThat(rig.status("later").faults()).isOne();
    }
}
