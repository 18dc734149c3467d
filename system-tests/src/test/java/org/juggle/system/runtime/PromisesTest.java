package org.juggle.system.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.juggle.system.support.Ciphers.assertEncrypts;
import static org.juggle.system.support.Ciphers.bytes;

import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.juggle.controller.JuggleEvent;
import org.juggle.controller.JuggleException;
import org.juggle.controller.JuggleListener;
import org.juggle.controller.JuggleRequest;
import org.juggle.controller.RegionStatus;
import org.juggle.controller.ServiceStatus;
import org.juggle.controller.Side;
import org.juggle.controller.Step;
import org.juggle.fixtures.api.BiasedAdder;
import org.juggle.fixtures.api.ChainCipher;
import org.juggle.fixtures.api.Probe;
import org.juggle.fixtures.api.Terms;
import org.juggle.fixtures.impl.JavaChain;
import org.juggle.fixtures.impl.TermsDriver;
import org.juggle.services.crypto.EncryptionService;
import org.juggle.services.math.AddService;
import org.juggle.services.math.MulService;
import org.juggle.system.support.Hold;
import org.juggle.system.support.OnEveryFramework;
import org.juggle.system.support.Rig;
import org.juggle.system.support.TestBundle;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.osgi.framework.Bundle;
import org.osgi.framework.ServiceEvent;
import org.osgi.framework.wiring.BundleWiring;

/** One test or more for each promise in {@code docs/promises.md}. */
@Tag("promises")
class PromisesTest extends OnEveryFramework {
    @Test
    void promise1AReferenceStaysValidThroughEveryJuggle() throws Exception {
        Bundle consumer = rig.install(new TestBundle("consumer").header("Import-Package", "org.juggle.services.math"));
        AddService adder = rig.service(AddService.class, "add", consumer);
        List<ServiceEvent> registryEvents = new CopyOnWriteArrayList<>();
        rig.context.addServiceListener(registryEvents::add);
        for (int round = 1; round <= 2; round++) {
            juggler.juggle("add");
            assertThat(adder.add(round, 40)).isEqualTo(round + 40);
            juggler.release("add");
            assertThat(adder.add(round, 50)).isEqualTo(round + 50);
        }
        assertThat(List.of(rig.calls("add", Side.FPGA), rig.calls("add", Side.JAVA)))
                .containsOnly(2L);
        assertThat(registryEvents).isEmpty();
    }

    @Test
    void promise2ResultsAndExceptionsAreThoseOfTheJavaClass() throws Exception {
        rig.install(TestBundle.adder("probed", "add_r0.bit"));
        BiasedAdder adder = rig.service(BiasedAdder.class, "probed");
        juggler.juggle("probed");
        Probe.inDriver = region -> {
            throw new ArithmeticException("the driver's own");
        };
        assertThat(adder.add(1, 2)).isEqualTo(3);

        RuntimeException ofJava = new IllegalStateException();
        Probe.inJava = () -> {
            throw ofJava;
        };
        assertThatThrownBy(() -> adder.add(1, 2)).isSameAs(ofJava);
        assertThat(rig.status("probed").faults()).isZero();
        assertThat(rig.status("probed").side()).isEqualTo(Side.FPGA);
    }

    @Test
    void promise3ACallInFlightFinishesWhereItBegan() throws Exception {
        rig.install(TestBundle.adder("probed", "add_r0.bit"));
        BiasedAdder adder = rig.service(BiasedAdder.class, "probed");
        juggler.juggle("probed");
        Future<Integer> inFlight;
        Future<?> release;
        try (Hold hold = new Hold()) {
            Probe.inDriver = region -> hold.stopHere();
            inFlight = rig.inBackground(() -> adder.add(1, 2));
            hold.awaitArrival();
            release = rig.inBackground(() -> {
                juggler.release("probed");
                return null;
            });
            Rig.eventually(() -> rig.status("probed").side() == Side.JAVA);
            assertThat(adder.add(3, 4)).as("a new call meanwhile").isEqualTo(7);
            assertThatThrownBy(() -> release.get(200, TimeUnit.MILLISECONDS)).isInstanceOf(TimeoutException.class);
        }
        assertThat(inFlight.get()).isEqualTo(3);
        release.get();
        assertThat(List.of(rig.calls("probed", Side.FPGA), rig.calls("probed", Side.JAVA)))
                .containsOnly(1L);
    }

    @Test
    void promise3EvictionFailsNoHardwareOnlyCallThatWaitsItsTurn() throws Exception {
        rig.install(TestBundle.hardwareOnlyAdder("bare", "add_r0.bit"));
        juggler.juggle("bare");
        BiasedAdder second = rig.service(BiasedAdder.class, "bare");
        second.loadKey(new byte[] {10});
        FutureTask<Integer> queued = new FutureTask<>(() -> second.add(3, 4));
        Future<JuggleEvent> eviction;
        try (Hold hold = new Hold()) {
            Probe.inDriver = region -> hold.stopHere();
            rig.inBackground(
                    () -> rig.session(BiasedAdder.class, "bare").service().add(1, 2));
            hold.awaitArrival();
            Thread thread = new Thread(queued);
            thread.start();
            Rig.eventually(() -> thread.getState() == Thread.State.TIMED_WAITING);
            eviction = rig.inBackground(() -> juggler.juggle("mul", "bare"));
            Rig.eventually(() -> rig.status("bare").region().isEmpty());
        }
        assertThat(queued.get()).isEqualTo(17);
        assertThat(eviction.get().region()).contains("r0");
    }

    @Test
    void promise3NoCallWaitsForAJuggle() throws Exception {
        rig.install(TestBundle.adder("probed", "add_r0.bit"));
        juggler.juggle(JuggleRequest.of("mul").into("r1"));
        try (Hold hold = new Hold()) {
            Probe.inSelfTest = region -> hold.stopHere();
            rig.inBackground(() -> juggler.juggle("probed"));
            hold.awaitArrival();
            assertThat(rig.service(BiasedAdder.class, "probed").add(1, 2)).isEqualTo(3);
            assertThat(rig.service(MulService.class, "mul").mul(6, 7)).isEqualTo(42);
            assertThat(List.of(rig.calls("probed", Side.JAVA), rig.calls("mul", Side.FPGA)))
                    .containsOnly(1L);
            assertThat(rig.status("probed").declined()).isZero();
        }
    }

    @Test
    void promise4ReplayedStateFollowsItsSession() throws Exception {
        List<byte[]> keys = List.of(bytes(random, 24), bytes(random, 16));
        List<EncryptionService> sessions = new ArrayList<>();
        for (byte[] key : keys) {
            EncryptionService session =
                    rig.service(EncryptionService.class, "tdes", rig.install(new TestBundle("consumer" + key.length)));
            byte[] given = key.clone();
            session.loadKey(given);
            Arrays.fill(given, (byte) 0);
            sessions.add(session);
        }
        juggler.juggle("tdes");
        for (int call = 0; call < 6; call++) {
            assertEncrypts(sessions.get(call % 2), keys.get(call % 2), bytes(random, 64));
        }
        byte[] setInHardware = bytes(random, 24);
        sessions.get(1).loadKey(setInHardware);
        assertEncrypts(sessions.get(1), setInHardware, bytes(random, 64));
        assertThat(rig.calls("tdes", Side.FPGA)).isEqualTo(7);
        juggler.release("tdes");
        assertEncrypts(sessions.get(1), setInHardware, bytes(random, 64));
    }

    @Test
    void promise4ExportedStateFollowsItsSession() throws Exception {
        rig.install(TestBundle.chain("chain", "tdes_r0.bit"));
        List<ChainCipher> sessions = List.of(
                rig.session(ChainCipher.class, "chain").service(),
                rig.session(ChainCipher.class, "chain").service());
        List<ChainCipher> alone = List.of(new JavaChain(), new JavaChain());
        for (int i = 0; i < 2; i++) {
            byte[] key = bytes(random, 24);
            sessions.get(i).init(key, new byte[8]);
            alone.get(i).init(key, new byte[8]);
        }
        for (int call = 0; call < 24; call++) {
            if (call % 10 == 2) {
                juggler.juggle("chain");
            } else if (call % 10 == 8) {
                juggler.release("chain");
            }
            int which = call / 2 % 2;
            byte[] blocks = bytes(random, 32);
            assertThat(sessions.get(which).encrypt(blocks))
                    .isEqualTo(alone.get(which).encrypt(blocks));
        }
        assertThat(rig.calls("chain", Side.FPGA)).isEqualTo(14);
    }

    @Test
    void promise4ACoreIsClearedWhenItChangesHands() throws Exception {
        rig.install(TestBundle.adder("probed", "add_r0.bit"));
        BiasedAdder first = rig.session(BiasedAdder.class, "probed").service();
        BiasedAdder second = rig.session(BiasedAdder.class, "probed").service();
        juggler.juggle("probed");
        List<Integer> foundInCore = new ArrayList<>();
        Probe.inDriver = region -> foundInCore.add(region.read(8));
        first.add(0x5EC2E7, 0);
        first.add(0x5EC2E7, 0);
        second.add(1, 1);
        assertThat(foundInCore).containsExactly(0, 0x5EC2E7, 0);
    }

    @Test
    void promise5ARegionIsRewrittenOnlyWhenDrainedAndIsolated() throws Exception {
        rig.install(TestBundle.adder("probed", "add_r0.bit"));
        BiasedAdder adder = rig.service(BiasedAdder.class, "probed");
        juggler.juggle("probed");
        Future<Integer> inFlight;
        Future<JuggleEvent> juggle;
        try (Hold hold = new Hold()) {
            Probe.inDriver = region -> hold.stopHere();
            inFlight = rig.inBackground(() -> adder.add(6, 7));
            hold.awaitArrival();
            juggle = rig.inBackground(
                    () -> juggler.juggle(JuggleRequest.of("mul").into("r01").evicting(List.of("probed"))));
            assertThatThrownBy(() -> juggle.get(400, TimeUnit.MILLISECONDS)).isInstanceOf(TimeoutException.class);
            assertThat(rig.floor()).isEqualTo(Map.of("r0", "probed"));
        }
        assertThat(inFlight.get()).isEqualTo(13);
        while (!juggle.isDone()) {
            List<RegionStatus> regions = juggler.snapshot().board().regions();
            assertThat(regions.get(4).occupant().isPresent() && regions.get(0).connected())
                    .as("r0 is connected while r01 is written")
                    .isFalse();
        }
        assertThat(juggle.get().region()).contains("r01");
        assertThat(juggler.snapshot().board().regions())
                .filteredOn(RegionStatus::connected)
                .extracting(RegionStatus::name)
                .containsExactly("r01");
        assertThat(rig.calls("probed", Side.FPGA)).isEqualTo(1);
    }

    @Test
    void promise6AfterAFaultTheCallCompletesInJavaEvenHalfProcessed() throws Exception {
        EncryptionService cipher = rig.service(EncryptionService.class, "tdes");
        byte[] key = bytes(random, 24);
        cipher.loadKey(key);
        juggler.juggle("tdes");
        BlockingQueue<JuggleEvent> events = new LinkedBlockingQueue<>();
        rig.context.registerService(JuggleListener.class, events::add, null);
        // It strikes in the second of three packets.
        juggler.injectFault("hung-core", "r0", 50_000);

        assertEncrypts(cipher, key, bytes(random, 600_000));
        ServiceStatus status = rig.status("tdes");
        assertThat(List.of(status.faults(), status.fallbacks())).containsOnly(1L);
        assertThat(status.lastFault().orElseThrow()).contains("deadline");
        assertThat(rig.floor()).isEmpty();
        assertThat(events.poll(1, TimeUnit.MINUTES).kind()).isEqualTo(JuggleEvent.Kind.FAULT);
    }

    @Test
    void promise7ARefusedJuggleChangesNothing() throws Exception {
        rig.install(TestBundle.hardwareOnlyAdder("bare", "add_r1.bit"));
        rig.install(TestBundle.adder("wide", "add_r01.bit", "add_r23.bit"));
        juggler.juggle("bare");
        juggler.juggle(JuggleRequest.of("add").into("r0"));
        juggler.juggle(JuggleRequest.of("mul").into("r2"));
        OptionalLong registration = rig.status("bare").serviceId();

        JuggleException refusal = catchThrowableOfType(JuggleException.class, () -> juggler.juggle("wide", "bare"));
        assertThat(refusal.isRefusal()).isTrue();
        assertThat(refusal).hasMessageContainingAll("[1, 3]", "adjacent", "evicting add would free r01");
        assertThat(rig.floor()).isEqualTo(Map.of("r0", "add", "r1", "bare", "r2", "mul"));
        assertThat(rig.status("bare").serviceId()).isEqualTo(registration);
    }

    @Test
    void promise7AFailedJuggleNamesItsStepAndPutsBackWhatItEvicted() throws Exception {
        juggler.juggle("add");
        juggler.injectFault("crc-error", null, 0);
        JuggleException failure = catchThrowableOfType(JuggleException.class, () -> juggler.juggle("mul", "add"));
        assertThat(failure.step()).isEqualTo(Step.WRITE);
        assertThat(failure).hasMessageContainingAll("write step", "CRC", "add is back in r0");
        assertThat(rig.service(AddService.class, "add").add(6, 7)).isEqualTo(13);
        assertThat(rig.service(MulService.class, "mul").mul(6, 7)).isEqualTo(42);
        assertThat(List.of(rig.calls("add", Side.FPGA), rig.calls("mul", Side.JAVA)))
                .containsOnly(1L);

        juggler.juggle("mul", "add");
        assertThat(rig.floor()).isEqualTo(Map.of("r0", "mul"));
    }

    @Test
    void promise8AnUninstalledBundleLeavesNothingBehind() throws Exception {
        TestBundle jar = TestBundle.adder("probed", "add_r0.bit");
        List<WeakReference<ClassLoader>> loaders = new ArrayList<>();
        for (int round = 0; round < 50; round++) {
            loaders.add(useAndUninstall(jar, round % 10 == 0));
            assertThat(rig.floor()).isEmpty();
        }
        assertThat(Probe.KEYS_GIVEN_TO_DRIVERS)
                .hasSize(5)
                .allSatisfy(key -> assertThat(key).containsOnly(0));
        assertThat(Probe.DRIVERS_FORGOTTEN)
                .as("a self-test's and a session's, five times")
                .hasValue(10);
        assertThat(Files.readAllLines(Path.of("/proc/self/maps")).stream()
                        .filter(line -> line.contains("juggle-core"))
                        .map(line -> line.split(" +")[4])
                        .distinct())
                .as("cores mapped: only the one that r0's frames still hold")
                .hasSize(1);
        Rig.eventually(() -> {
            System.gc();
            return loaders.stream().allMatch(loader -> loader.get() == null);
        });
        Rig.eventually(() -> Thread.getAllStackTraces().keySet().stream()
                .noneMatch(thread -> thread.getName().startsWith("juggle-")));
    }

    @Test
    void promise9ACoreThatGoesWrongLaterIsCaught() throws Exception {
        rig.install(TestBundle.terms());
        juggler.juggle("add");
        juggler.juggle("terms");
        AddService adder = rig.service(AddService.class, "add");
        assertThat(adder.add(1, 2)).isEqualTo(3);

        juggler.injectFault("wrong-answers", "r0", 0);
        assertThat(adder.add(5, 6)).isEqualTo(11);
        assertThat(rig.service(Terms.class, "terms").sum(TermsDriver.RARE)).isEqualTo(TermsDriver.RARE);

        assertThat(rig.status("add").lastFault().orElseThrow()).contains("known answer");
        assertThat(rig.status("terms").keptOut().orElseThrow()).contains("differently in Java");
        assertThat(rig.floor()).isEmpty();
    }

    private WeakReference<ClassLoader> useAndUninstall(TestBundle jar, boolean inHardware) throws Exception {
        Bundle bundle = rig.install(jar);
        BiasedAdder adder = rig.service(BiasedAdder.class, "probed");
        adder.loadKey(new byte[] {7});
        if (inHardware) {
            juggler.juggle("probed");
        }
        assertThat(adder.add(1, 2)).isEqualTo(10);
        WeakReference<ClassLoader> loader =
                new WeakReference<>(bundle.adapt(BundleWiring.class).getClassLoader());
        bundle.uninstall();
        rig.framework.refresh(List.of(bundle));
        return loader;
    }
}
