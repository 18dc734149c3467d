package org.juggle.system.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Hashtable;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.juggle.comodule.HardwareFault;
import org.juggle.controller.Controller;
import org.juggle.controller.Controls;
import org.juggle.controller.JuggleRequest;
import org.juggle.controller.Side;
import org.juggle.fixtures.api.BiasedAdder;
import org.juggle.fixtures.api.Probe;
import org.juggle.services.math.AddService;
import org.juggle.system.support.Hold;
import org.juggle.system.support.OnEveryFramework;
import org.juggle.system.support.Rig;
import org.juggle.system.support.TestBundle;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.osgi.framework.Bundle;
import org.osgi.framework.ServiceEvent;
import org.osgi.framework.wiring.BundleWiring;

/** A juggle, a stop or a change of controller that meets another in the middle. */
class InterruptedOperationsTest extends OnEveryFramework {
    private static final String BOARD_SERVICE = "org.juggle.board.Board";

    @Test
    void stoppingCutsALongWaitShort() throws Exception {
        rig.install(TestBundle.adder("probed", "add_r0.bit"));
        juggler.juggle("probed");
        CountDownLatch waiting = new CountDownLatch(1);
        Probe.inDriver = region -> {
            region.setDeadline(6_000_000_000L);
            waiting.countDown();
            // Simulating this to its deadline would take over an hour.
            region.await(8, 1, 1);
        };
        BiasedAdder adder = rig.service(BiasedAdder.class, "probed");
        Future<Integer> call = rig.inBackground(() -> adder.add(1, 2));
        waiting.await();

        rig.bundle("probed").stop();

        assertThat(call.get()).isEqualTo(3);
        juggler.juggle(JuggleRequest.of("des").into("r0"));
    }

    @Test
    void aFailedJuggleLeavesTheSessionsOfAHardwareOnlyServiceOpen() throws Exception {
        rig.install(TestBundle.hardwareOnlyAdder("bare", "add_r0.bit", "add_r1.bit"));
        juggler.juggle("bare");
        List<BiasedAdder> sessions = List.of(
                rig.service(BiasedAdder.class, "bare"),
                rig.session(BiasedAdder.class, "bare").service());
        sessions.forEach(session -> session.loadKey(new byte[] {10}));

        juggler.injectFault("crc-error", null, 0);
        assertThatThrownBy(() -> juggler.juggle("mul", "bare")).hasMessageContaining("bare is back in r0");
        assertThat(sessions).allMatch(session -> session.add(1, 2) == 13);
        juggler.juggle(JuggleRequest.of("bare").into("r1"));
        assertThat(sessions).allMatch(session -> session.add(1, 2) == 13);
        assertThat(rig.service(BiasedAdder.class, "bare").add(1, 2)).isIn(3, 13);

        juggler.release("bare");
        assertThat(rig.status("bare").sessions()).isZero();
        assertThat(Probe.KEYS_GIVEN_TO_DRIVERS.stream().skip(2))
                .isNotEmpty()
                .allSatisfy(key -> assertThat(key).containsOnly(0));
    }

    @Test
    void soDoesOneThatIsRefusedAtTheLastMoment() throws Exception {
        rig.install(TestBundle.hardwareOnlyAdder("bare", "add_r0.bit"));
        rig.install(TestBundle.adder("wide", "add_r01.bit"));
        juggler.juggle("bare");
        BiasedAdder bare = rig.service(BiasedAdder.class, "bare");
        bare.loadKey(new byte[] {10});
        rig.context.addServiceListener(
                event -> {
                    if (event.getType() == ServiceEvent.UNREGISTERING) {
                        assertThatCode(() ->
                                        juggler.juggle(JuggleRequest.of("mul").into("r1")))
                                .doesNotThrowAnyException();
                    }
                },
                "(juggle.name=bare)");

        assertThatThrownBy(() -> juggler.juggle("wide", "bare")).hasMessageContaining("no room");

        assertThat(bare.add(1, 2)).isEqualTo(13);
        assertThat(rig.reference(BiasedAdder.class, "bare")).isPresent();
    }

    @Test
    void aReleaseWaitsForTheThreadThatIsStillRegistering() throws Exception {
        rig.install(TestBundle.hardwareOnlyAdder("bare", "add_r0.bit"));
        List<Side> sidesWhenUnregistered = new CopyOnWriteArrayList<>();
        Future<?> release;
        try (Hold hold = new Hold()) {
            rig.context.addServiceListener(
                    event -> {
                        if (event.getType() == ServiceEvent.REGISTERED) {
                            hold.stopHere();
                        } else {
                            sidesWhenUnregistered.add(rig.floor().isEmpty() ? Side.JAVA : Side.FPGA);
                        }
                    },
                    "(juggle.name=bare)");
            rig.inBackground(() -> juggler.juggle("bare"));
            hold.awaitArrival();
            release = rig.inBackground(() -> {
                juggler.release("bare");
                return null;
            });
            assertThatThrownBy(() -> release.get(300, TimeUnit.MILLISECONDS)).isInstanceOf(TimeoutException.class);
            assertThat(rig.service(BiasedAdder.class, "bare").add(1, 2)).isEqualTo(3);
        }
        release.get();
        assertThat(sidesWhenUnregistered).containsExactly(Side.FPGA);
    }

    @Test
    void aServiceThatIsHeldIsNotPutBack() throws Exception {
        rig.install(TestBundle.adder("probed", "add_r0.bit"));
        JuggleRequest forced = JuggleRequest.of("probed").overridingHold();
        Probe.inSelfTest = region -> {
            throw new HardwareFault("it is broken");
        };
        for (int fault = 0; fault < 7; fault++) {
            assertThatThrownBy(() -> juggler.juggle(forced)).hasMessageContaining("it is broken");
        }
        Probe.inSelfTest = region -> {};
        juggler.juggle(forced);

        juggler.injectFault("crc-error", null, 0);
        assertThatThrownBy(() -> juggler.juggle("mul", "probed"))
                .hasMessageContainingAll("probed could not be put back", "held back");
        assertThat(rig.floor()).isEmpty();
    }

    @Test
    void aSecondBoardIsAdoptedWhenTheFirstStops() throws Exception {
        Bundle first = rig.bundle("org.juggle.drivers-jni");
        ClassLoader loader = first.adapt(BundleWiring.class).getClassLoader();
        try (AutoCloseable second = (AutoCloseable) loader.loadClass("org.juggle.board.virtual.VirtualBoard")
                .getMethod("open", String.class)
                .invoke(null, "virtual-single")) {
            Bundle owner = rig.install(new TestBundle("second").header("Import-Package", "org.juggle.board"));
            owner.getBundleContext().registerService(BOARD_SERVICE, second, null);
            juggler.juggle("add");
            assertThat(juggler.snapshot().board().name()).isEqualTo("virtual");

            first.stop();

            assertThat(juggler.snapshot().board().name()).isEqualTo("virtual-single");
            juggler.juggle("add");
            assertThat(rig.service(AddService.class, "add").add(1, 2)).isEqualTo(3);
            assertThat(rig.calls("add", Side.FPGA)).isEqualTo(1);
            owner.stop();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRetiredControllersQueuedRequestDoesNothing(boolean releases) throws Exception {
        rig.install(TestBundle.adder("probed", "add_r1.bit"));
        CompletableFuture<Controls> given = new CompletableFuture<>();
        rig.context.registerService(
                Controller.class, given::complete, new Hashtable<>(Map.of(Controller.NAME, "mine")));
        juggler.useController("mine", Map.of());
        Controls controls = given.get();
        controls.juggle(JuggleRequest.of("add"));
        FutureTask<Object> queued = new FutureTask<>(() -> {
            if (releases) {
                controls.release("add", "");
            }
            return releases ? "" : controls.juggle(JuggleRequest.of("mul"));
        });
        try (Hold hold = new Hold()) {
            Probe.inSelfTest = region -> hold.stopHere();
            rig.inBackground(() -> juggler.juggle("probed"));
            hold.awaitArrival();
            Thread thread = new Thread(queued);
            thread.start();
            Rig.eventually(() -> thread.getState() == Thread.State.TIMED_WAITING);
            juggler.useController("manual", Map.of());
        }
        assertThatThrownBy(queued::get).hasMessageContaining("no longer the active controller");
        assertThat(rig.floor()).isEqualTo(Map.of("r0", "add", "r1", "probed"));
    }
}
