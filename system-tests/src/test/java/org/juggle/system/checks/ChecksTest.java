package org.juggle.system.checks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.juggle.system.support.Ciphers.assertEncrypts;
import static org.juggle.system.support.Ciphers.bytes;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Hashtable;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.juggle.controller.Controller;
import org.juggle.controller.Controls;
import org.juggle.controller.CostModel;
import org.juggle.controller.JuggleRequest;
import org.juggle.controller.ServiceStatus;
import org.juggle.controller.Side;
import org.juggle.fixtures.api.BiasedAdder;
import org.juggle.fixtures.api.Probe;
import org.juggle.services.crypto.EncryptionService;
import org.juggle.system.support.Hold;
import org.juggle.system.support.OnFelix;
import org.juggle.system.support.Rig;
import org.juggle.system.support.TestBundle;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Copies of calls on the other side: samples, verified calls and the controller's trials. */
class ChecksTest extends OnFelix {
    private List<Object> results(String name, int rounds) throws Exception {
        List<Object> results = new ArrayList<>();
        for (int round = 0; round < rounds; round++) {
            results.add(Workloads.run(rig, name, round));
        }
        return results;
    }

    @ParameterizedTest
    @ValueSource(strings = {"add", "tdes", "aes", "aes-modes", "aes-gcm", "sha1", "sha512"})
    void verifiedCallsLetNoWrongResultOutAndRaiseNoFalseAlarm(String name) throws Exception {
        List<Object> right = results(name, 20);
        juggler.juggle(JuggleRequest.of(name).verifying());

        assertThat(results(name, 20)).containsExactlyElementsOf(right);
        ServiceStatus status = rig.status(name);
        assertThat(status.lastFault()).isEmpty();
        assertThat(status.checks()).isEqualTo(rig.calls(name, Side.FPGA)).isGreaterThanOrEqualTo(20);

        juggler.injectFault("wrong-answers", null, 0);
        assertThat(results(name, 20)).containsExactlyElementsOf(right);
        assertThat(rig.status(name).faults()).isEqualTo(1);
        assertThat(rig.floor()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"add", "tdes", "aes-modes", "aes-gcm", "sha256"})
    void samplesPassASoundCore(String name) throws Exception {
        juggler.juggle(name);
        Rig.eventually(() -> Workloads.run(rig, name, random.nextInt()) != null
                && rig.status(name).checks() >= 3);
        assertThat(rig.status(name).lastFault()).isEmpty();
        assertThat(rig.calls(name, Side.JAVA)).as("a check is no call").isZero();
    }

    @Test
    void aSampleRunsOffTheCallersThreadAndReportsEvenAfterARelease() throws Exception {
        // The driver adds on a core that multiplies.
        rig.install(TestBundle.adder("probed", "mul_r0.bit").repeatable().tested());
        BiasedAdder adder = rig.service(BiasedAdder.class, "probed");
        juggler.juggle("probed");
        try (Hold hold = new Hold()) {
            Probe.inJava = hold::stopHere;
            for (int call = 0; call < 5; call++) {
                assertThat(adder.add(3, 4)).isEqualTo(12);
            }
            hold.awaitArrival();
            juggler.release("probed");
        }
        Rig.eventually(() -> rig.status("probed").faults() == 1);
        assertThat(rig.status("probed").lastFault())
                .contains("a call of add came out differently in Java; its caller has had the core's result");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anotherThreadsWorkOnTheSameArrayIsNoDifference(boolean verified) throws Exception {
        EncryptionService cipher = rig.service(EncryptionService.class, "des");
        cipher.loadKey(bytes(random, 8));
        juggler.juggle(verified ? JuggleRequest.of("des").verifying() : JuggleRequest.of("des"));
        byte[] shared = new byte[8192];
        Future<?> neighbour = rig.inBackground(() -> {
            while (!Thread.interrupted()) {
                shared[8000]++;
            }
            return null;
        });
        Rig.eventually(() -> cipher.encrypt(ByteBuffer.wrap(shared), 4096) > 0
                && rig.status("des").checks() >= 3);
        neighbour.cancel(true);
        assertThat(rig.status("des").lastFault()).isEmpty();
    }

    @Test
    void aCallTooLargeToCopyIsVerifiedByStayingInJava() throws Exception {
        byte[] key = bytes(random, 8);
        EncryptionService cipher = rig.service(EncryptionService.class, "des");
        cipher.loadKey(key);
        juggler.juggle(JuggleRequest.of("des").verifying());
        cipher.encrypt(ByteBuffer.allocate(33 << 20), 8);
        assertEncrypts(cipher, key, bytes(random, 8));
        assertThat(List.of(rig.status("des").declined(), rig.calls("des", Side.JAVA), rig.calls("des", Side.FPGA)))
                .containsOnly(1L);
    }

    @Test
    void onlyARepeatableServiceIsEverRunAgainInJava() throws Exception {
        rig.install(TestBundle.adder("probed", "add_r0.bit"));
        assertThatThrownBy(() -> juggler.juggle(JuggleRequest.of("probed").verifying()))
                .hasMessageContaining("repeatable=\"true\"");
        AtomicInteger inJava = new AtomicInteger();
        Probe.inJava = inJava::incrementAndGet;
        juggler.juggle("probed");
        BiasedAdder adder = rig.service(BiasedAdder.class, "probed");
        adder.loadKey(new byte[] {10});

        assertThat(adder.add(1, 2)).isEqualTo(13);

        assertThat(inJava).hasValue(0);
    }

    @Test
    void aTrialTimesCopiesWhileItsCallerGoesOnAndErasesThem() throws Exception {
        rig.install(TestBundle.adder("probed", "add_r0.bit").repeatable().tested());
        CompletableFuture<Controls> given = new CompletableFuture<>();
        rig.context.registerService(
                Controller.class, given::complete, new Hashtable<>(Map.of(Controller.NAME, "mine")));
        juggler.useController("mine", Map.of());
        given.get().juggle(JuggleRequest.of("probed").forCallsFrom(JuggleRequest.NO_CALLS));
        given.get().sampleCopies("probed", "add", 0, 3);
        BiasedAdder adder = rig.service(BiasedAdder.class, "probed");
        adder.loadKey(new byte[] {10});
        try (Hold hold = new Hold()) {
            Probe.inDriver = region -> hold.stopHere();
            assertThat(adder.add(1, 2)).isEqualTo(13);
            hold.awaitArrival();
            assertThat(adder.add(1, 2)).isEqualTo(13);
        }
        Rig.eventually(() -> rig.status("probed").trials() == 3);

        assertThat(rig.calls("probed", Side.FPGA)).isZero();
        assertThat(new CostModel(rig.status("probed").sizeClasses()).hasTimed("add", Side.FPGA, 0))
                .isTrue();
        assertThat(Probe.KEYS_GIVEN_TO_DRIVERS)
                .hasSize(1)
                .allSatisfy(key -> assertThat(key).containsOnly(0));
    }
}
