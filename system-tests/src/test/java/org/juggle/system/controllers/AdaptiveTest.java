package org.juggle.system.controllers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.juggle.system.support.Rig.eventually;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.juggle.controller.CallStatistics;
import org.juggle.controller.Decision;
import org.juggle.controller.JuggleEvent;
import org.juggle.controller.JuggleException;
import org.juggle.controller.JuggleRequest;
import org.juggle.controller.ServiceStatus;
import org.juggle.controller.Side;
import org.juggle.fixtures.api.BiasedAdder;
import org.juggle.fixtures.api.Probe;
import org.juggle.services.crypto.EncryptionService;
import org.juggle.system.support.Ciphers;
import org.juggle.system.support.Hold;
import org.juggle.system.support.Pauses;
import org.juggle.system.support.Rig;
import org.juggle.system.support.TestBundle;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.osgi.framework.Bundle;

/** The fixtures' sides differ by milliseconds, so that no verdict hangs on the host's speed. */
class AdaptiveTest {
    private static final Duration SLOW = Duration.ofMillis(5);

    private Rig rig;

    @BeforeEach
    void start() throws Exception {
        rig = new Rig(launcher -> launcher.controller("adaptive"));
    }

    @AfterEach
    void stop() {
        rig.close();
    }

    /** All of them fit only r0. */
    private BiasedAdder adder(String name) throws Exception {
        rig.install(TestBundle.adder(name, "add_r0.bit"));
        return rig.service(BiasedAdder.class, name);
    }

    private void callUntil(BiasedAdder adder, Callable<Boolean> condition) throws Exception {
        eventually(() -> {
            assertThat(adder.add(20, 22)).isEqualTo(42);
            return condition.call();
        });
    }

    private boolean isAccelerated(String name) throws JuggleException {
        ServiceStatus status = rig.status(name);
        return status.side() == Side.FPGA && status.smallestCall() != JuggleRequest.NO_CALLS;
    }

    private List<String> decisions() {
        return rig.juggler().snapshot().controller().decisions().stream()
                .map(Decision::sentence)
                .toList();
    }

    @Test
    void exploresWhatIsBusyAndGivesItsRegionAwayWhenTheWorkMoves() throws Exception {
        Probe.inJava = () -> Pauses.atLeast(SLOW);
        BiasedAdder first = adder("first");
        BiasedAdder second = adder("second");
        callUntil(first, () -> isAccelerated("first"));
        assertThat(rig.floor()).containsOnly(entry("r0", "first"));
        assertThat(decisions().get(0)).startsWith("first is tried in hardware, as it is busy and has never run there");

        callUntil(second, () -> isAccelerated("second"));
        assertThat(decisions())
                .anyMatch(sentence -> sentence.startsWith("second is tried in hardware in place of first"))
                .allMatch(sentence -> sentence.endsWith(".") && !sentence.contains(". "));
    }

    @Test
    void aCoModuleThatIsSlowToStopIsNoProblemAndItsRegionGoesToTheNext() throws Exception {
        Probe.inJava = () -> Pauses.atLeast(SLOW);
        BiasedAdder next = adder("next");
        callUntil(adder("leaving"), () -> isAccelerated("leaving"));
        Bundle leaving =
                rig.reference(BiasedAdder.class, "leaving").orElseThrow().getBundle();
        Future<?> stop;
        try (Hold hold = new Hold()) {
            rig.context.addServiceListener(event -> hold.stopHere(), "(juggle.name=leaving)");
            stop = rig.inBackground(() -> {
                leaving.stop();
                return true;
            });
            hold.awaitArrival();

            // The service is gone, and no event has said so yet.
            callUntil(
                    next,
                    () -> !rig.log.isEmpty() || rig.status("next").explanation().isPresent());
        }
        stop.get();

        callUntil(next, () -> isAccelerated("next"));
        assertThat(rig.log).isEmpty();
    }

    @Test
    void addsARegionWhenCallsQueueAndGivesItUpFirst() throws Exception {
        Probe.inJava = () -> Pauses.atLeast(Duration.ofMillis(20));
        Probe.inDriver = region -> Pauses.atLeast(Duration.ofMillis(1));
        rig.install(TestBundle.adder("crowded", "add_r0.bit", "add_r1.bit"));
        rig.install(TestBundle.adder("late", "add_r0.bit", "add_r1.bit"));
        BiasedAdder crowded = rig.service(BiasedAdder.class, "crowded");
        callUntil(crowded, () -> isAccelerated("crowded"));
        IntStream.range(0, 20).forEach(call -> crowded.add(1, 2));
        assertThat(rig.status("crowded").regions()).as("for one thread").hasSize(1);

        AtomicBoolean stop = new AtomicBoolean();
        Future<Boolean> rival = rig.inBackground(() -> {
            while (!stop.get()) {
                crowded.add(1, 2);
            }
            return true;
        });
        try {
            callUntil(crowded, () -> rig.status("crowded").regions().size() == 2);
            callUntil(rig.service(BiasedAdder.class, "late"), () -> isAccelerated("late"));
        } finally {
            stop.set(true);
        }

        rival.get();
        assertThat(rig.floor()).containsValues("crowded", "late");
        assertThat(rig.status("crowded").releases()).isZero();
        assertThat(decisions()).anyMatch(sentence -> sentence.startsWith("crowded takes a further region"));
    }

    @Test
    void oneSlowCopyDoesNotDecideATrial() throws Exception {
        AtomicBoolean isCold = new AtomicBoolean(true);
        Probe.inJava = () -> Pauses.atLeast(Duration.ofMillis(20));
        Probe.inDriver = region -> Pauses.atLeast(Duration.ofMillis(isCold.getAndSet(false) ? 400 : 0));
        rig.install(TestBundle.adder("cold", "add_r0.bit").repeatable().tested());

        callUntil(rig.service(BiasedAdder.class, "cold"), () -> isAccelerated("cold"));

        assertThat(rig.status("cold").juggles()).isOne();
    }

    @Test
    void hardwareThatIsCloseBehindGetsRealCallsToWarmUpOn() throws Exception {
        Probe.inJava = () -> Pauses.atLeast(Duration.ofMillis(200));
        Probe.inDriver = region -> Pauses.atLeast(Duration.ofMillis(230));
        rig.install(TestBundle.adder("level", "add_r0.bit").repeatable().tested());

        callUntil(
                rig.service(BiasedAdder.class, "level"),
                () -> decisions().stream().anyMatch(sentence -> sentence.endsWith("its driver is cold.")));

        assertThat(isAccelerated("level")).isTrue();
    }

    @Test
    void aNoisyVerdictIsTakenAgain() throws Exception {
        AtomicBoolean isFirst = new AtomicBoolean(true);
        Probe.inJava = () -> Pauses.atLeast(Duration.ofMillis(50));
        Probe.inDriver = region -> Pauses.atLeast(Duration.ofMillis(isFirst.getAndSet(false) ? 60 : 400));
        rig.juggler().useController("adaptive", Map.of("trialCalls", "3", "retryPercent", "0"));
        rig.install(TestBundle.adder("noisy", "add_r0.bit").repeatable().tested());
        BiasedAdder adder = rig.service(BiasedAdder.class, "noisy");
        callUntil(adder, () -> decisions().stream().anyMatch(sentence -> sentence.endsWith("it will be tried again.")));

        Probe.inDriver = region -> {};

        callUntil(adder, () -> isAccelerated("noisy"));
    }

    @Test
    void leavesInJavaWhatHardwareWouldSlow() throws Exception {
        Probe.inJava = () -> Pauses.atLeast(Duration.ofMillis(1));
        Probe.inDriver = region -> Pauses.atLeast(Duration.ofMillis(100));
        BiasedAdder adder = adder("slower");
        callUntil(
                adder,
                () -> decisions().stream().anyMatch(sentence -> sentence.startsWith("slower goes back to Java")));
        IntStream.range(0, 300).forEach(call -> adder.add(1, 2));
        assertThat(rig.status("slower").juggles()).isOne();
        assertThat(rig.calls("slower", Side.FPGA)).isBetween(1L, 3L);
        assertThat(rig.status("slower").breakEven()).isEmpty();
    }

    @Test
    void doesNotThrashBetweenTwoThatTakeTurns() throws Exception {
        Probe.inJava = () -> Pauses.atLeast(Duration.ofNanos(400_000));
        List<BiasedAdder> adders = List.of(adder("left"), adder("right"));
        for (int turn = 0; turn < 400; turn++) {
            adders.get(turn % 2).add(1, 2);
            eventually(() -> !rig.juggler().snapshot().controller().busy());
        }
        assertThat(rig.status("left").juggles() + rig.status("right").juggles()).isBetween(1L, 20L);
    }

    @Test
    void returnsOnceAFaultsHoldHasPassed() throws Exception {
        Probe.inJava = () -> Pauses.atLeast(SLOW);
        BiasedAdder adder = adder("flaky");
        for (int fault = 1; fault <= 2; fault++) {
            long faults = fault;
            callUntil(adder, () -> isAccelerated("flaky"));
            rig.juggler().injectFault("hung-core", "r0", 0);
            callUntil(adder, () -> rig.status("flaky").faults() == faults);
        }
        callUntil(adder, () -> isAccelerated("flaky"));
        // A juggle's event comes just after its calls begin.
        eventually(() -> !rig.juggler().snapshot().controller().busy());
        List<JuggleEvent> events = rig.juggler().snapshot().history();
        JuggleEvent fault = events.get(events.size() - 2);
        assertThat(fault.kind()).as("no refused attempt in between").isEqualTo(JuggleEvent.Kind.FAULT);
        assertThat(Duration.between(fault.time(), events.get(events.size() - 1).time()))
                .isGreaterThan(Duration.ofMillis(900));
        assertThat(decisions()).anyMatch(sentence -> sentence.startsWith("flaky is in Java after a fault"));
    }

    @Test
    void sendsEachCallToTheFasterSideByItsSizeUnlessAPersonJuggles() throws Exception {
        EncryptionService cipher = rig.service(EncryptionService.class, "tdes");
        cipher.loadKey(Ciphers.bytes(new Random(1), 24));
        ByteBuffer data = ByteBuffer.allocate(65_536);
        rig.juggler().useController("adaptive", Map.of("samplePercent", "0"));
        eventually(() -> {
            IntStream.range(0, 200).forEach(call -> cipher.encrypt(data, 8));
            cipher.encrypt(data, 65_536);
            long smallestCall = rig.status("tdes").smallestCall();
            return smallestCall > 8
                    && smallestCall <= 65_536
                    && rig.status("tdes").breakEven().isPresent();
        });

        // What it has learnt stays in force, and no sample is under way.
        rig.juggler().useController("manual", Map.of());
        assertThat(bytesInHardware(cipher, data)).isEqualTo(65_536);
        rig.juggler().useController("adaptive", Map.of());
        rig.juggler().juggle("tdes");
        assertThat(bytesInHardware(cipher, data)).isEqualTo(65_536 + 8);
    }

    private long bytesInHardware(EncryptionService cipher, ByteBuffer data) throws JuggleException {
        long before = rig.status("tdes").total(Side.FPGA, CallStatistics::bytes);
        cipher.encrypt(data, 8);
        cipher.encrypt(data, 65_536);
        return rig.status("tdes").total(Side.FPGA, CallStatistics::bytes) - before;
    }

    @Test
    void noCallerWaitsForTheTrialOfAServiceWhoseCallsMayBeRepeated() throws Exception {
        Probe.inJava = () -> Pauses.atLeast(Duration.ofMillis(1));
        Probe.inDriver = region -> Pauses.atLeast(Duration.ofMillis(300));
        rig.install(TestBundle.adder("slower", "add_r0.bit").repeatable().tested());

        callUntil(
                rig.service(BiasedAdder.class, "slower"),
                () -> decisions().stream()
                        .anyMatch(sentence -> sentence.startsWith("slower goes back to Java, as add takes")));

        assertThat(rig.calls("slower", Side.FPGA)).isZero();
        assertThat(rig.status("slower").trials()).isPositive();
    }
}
