package org.juggle.system.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.juggle.system.support.Ciphers.assertEncrypts;
import static org.juggle.system.support.Ciphers.bytes;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import org.juggle.comodule.HardwareFault;
import org.juggle.comodule.Region;
import org.juggle.controller.JuggleException;
import org.juggle.controller.JuggleRequest;
import org.juggle.controller.ServiceStatus;
import org.juggle.controller.Side;
import org.juggle.fixtures.api.BiasedAdder;
import org.juggle.fixtures.api.ChainCipher;
import org.juggle.fixtures.api.Probe;
import org.juggle.fixtures.impl.JavaChain;
import org.juggle.services.crypto.EncryptionService;
import org.juggle.services.math.AddService;
import org.juggle.system.support.Hold;
import org.juggle.system.support.OnFelix;
import org.juggle.system.support.TestBundle;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FaultsTest extends OnFelix {
    private static final JuggleRequest DES =
            JuggleRequest.of("des").into("r0").evicting(List.of("add")).overridingHold();

    private EncryptionService cipher;
    private byte[] key;

    @BeforeEach
    void loadKey() {
        key = bytes(random, 8);
        cipher = rig.service(EncryptionService.class, "des");
        cipher.loadKey(key);
    }

    /** The cycles from a juggle's start to somewhere in each of its steps that touch the board. */
    private List<Long> cyclesIntoEachStep() throws JuggleException {
        juggler.juggle(JuggleRequest.of("add").into("r0"));
        long write = juggler.juggle(DES).writeCycles();
        juggler.release("des");
        // Three isolations of 75 cycles come before the write, then connecting takes 45 and identifying 30.
        long writeEnd = 225 + write;
        return List.of(
                0L,
                100L,
                300L,
                write / 2,
                writeEnd - 200,
                writeEnd + 20,
                writeEnd + 60,
                writeEnd + 120,
                writeEnd + 400);
    }

    @ParameterizedTest
    @CsvSource({
        "port-stall, WRITE",
        "port-deaf, WRITE",
        "crc-error, WRITE",
        "dma-error, WRITE SELF_TEST",
        "lost-completion, WRITE",
        "hung-core, IDENTIFY SELF_TEST",
        "wrong-answers, SELF_TEST"
    })
    void eachFaultAtEachStepOfAJuggle(String fault, String stepsThatItFails) throws Exception {
        AddService adder = rig.service(AddService.class, "add");
        Set<String> failed = new TreeSet<>();
        for (long cycles : cyclesIntoEachStep()) {
            juggler.juggle(JuggleRequest.of("add").into("r0").evicting(List.of("des")));
            juggler.injectFault(fault, null, cycles);
            JuggleException failure = catchThrowableOfType(JuggleException.class, () -> juggler.juggle(DES));
            boolean hasStruck = juggler.clearFaults() == 0;
            // The self-test's short transfers are polled, and need no interrupt.
            if (failure != null || !fault.equals("lost-completion")) {
                assertThat(hasStruck).as("%s at %d", fault, cycles).isEqualTo(failure != null);
            }
            if (failure != null) {
                failed.add(failure.step().name());
            }
            assertThat(rig.floor()).isEqualTo(Map.of("r0", failure == null ? "des" : "add"));
            assertThat(adder.add(6, 7)).isEqualTo(13);
            assertEncrypts(cipher, key, bytes(random, 64));
        }
        assertThat(failed).containsExactlyInAnyOrder(stepsThatItFails.split(" "));
        assertThat(juggler.juggle(DES).region()).contains("r0");
    }

    /** In a stream, a packet that has ended when the driver looks needs no interrupt. */
    @Test
    void aLostCompletionFailsTheCallThatSleepsForItAndSpoilsNoOther() throws Exception {
        juggler.juggle(DES);
        juggler.injectFault("lost-completion", "r0", 0);
        assertEncrypts(cipher, key, bytes(random, 100_000));
        assertThat(rig.status("des").fallbacks()).isOne();
        assertThat(rig.status("des").lastFault().orElseThrow()).contains("completion interrupt never came");
        for (long cycles : List.of(0L, 16_000L, 33_000L, 37_000L)) {
            juggler.juggle(DES);
            juggler.injectFault("lost-completion", "r0", cycles);
            assertEncrypts(cipher, key, bytes(random, 300_000));
            assertThat(juggler.clearFaults()).as("faults that have not struck").isZero();
        }
    }

    /** From changing hands and loading the key, through its packets, to the last completion. */
    @ParameterizedTest
    @ValueSource(strings = {"hung-core", "dma-error"})
    void eachFaultAtEachStepOfACall(String fault) throws Exception {
        long expectedFaults = 0;
        for (long cycles : List.of(0L, 130L, 200L, 16_000L, 33_000L, 33_300L, 37_000L)) {
            juggler.juggle(DES);
            assertEncrypts(keyedSession(), key, bytes(random, 8));
            juggler.injectFault(fault, "r0", cycles);
            assertEncrypts(cipher, key, bytes(random, 300_000));
            ServiceStatus status = rig.status("des");
            assertThat(List.of(status.faults(), status.fallbacks()))
                    .as("%s at %d", fault, cycles)
                    .containsOnly(++expectedFaults);
            assertThat(status.side()).isEqualTo(Side.JAVA);
            assertEncrypts(cipher, key, bytes(random, 64));
        }
        assertThat(rig.log).hasSize(7).allMatch(line -> line.startsWith("des left r0 after a hardware fault"));
    }

    @Test
    void wrongAnswersAtEachStepOfAVerifiedCall() throws Exception {
        long expectedFaults = 0;
        for (long cycles : List.of(0L, 130L, 200L, 16_000L, 33_000L, 33_300L, 37_000L)) {
            juggler.juggle(DES.verifying());
            assertEncrypts(keyedSession(), key, bytes(random, 8));
            juggler.injectFault("wrong-answers", "r0", cycles);

            assertEncrypts(cipher, key, bytes(random, 300_000));

            ServiceStatus status = rig.status("des");
            assertThat(List.of(status.faults(), status.fallbacks()))
                    .as("at %d", cycles)
                    .containsOnly(++expectedFaults);
            assertThat(status.side()).isEqualTo(Side.JAVA);
        }
    }

    private EncryptionService keyedSession() throws JuggleException {
        EncryptionService other = rig.session(EncryptionService.class, "des").service();
        other.loadKey(key);
        return other;
    }

    @ParameterizedTest
    @ValueSource(strings = {"port-stall", "port-deaf", "crc-error"})
    void thePortsFaultsDoNotTouchACall(String fault) throws Exception {
        juggler.juggle(DES);
        juggler.injectFault(fault, null, 0);
        assertEncrypts(cipher, key, bytes(random, 4096));
        assertThat(rig.calls("des", Side.FPGA)).isEqualTo(1);
    }

    @Test
    void exportedStateSurvivesAFault() throws Exception {
        rig.install(TestBundle.chain("chain", "tdes_r0.bit"));
        ChainCipher chain = rig.service(ChainCipher.class, "chain");
        ChainCipher alone = new JavaChain();
        juggler.juggle("chain");
        for (int call = 0; call < 4; call++) {
            if (call == 2) {
                juggler.injectFault("hung-core", "r0", 500);
            }
            byte[] blocks = bytes(random, 800);
            assertThat(chain.encrypt(blocks)).isEqualTo(alone.encrypt(blocks));
        }
        assertThat(List.of(rig.calls("chain", Side.FPGA), rig.calls("chain", Side.JAVA)))
                .containsOnly(2L);
    }

    @Test
    void aServiceThatKeepsFaultingIsHeldBackAndSaysWhy() throws Exception {
        for (int fault = 0; fault < 8; fault++) {
            juggler.juggle(fault < 2 ? JuggleRequest.of("des") : DES);
            juggler.injectFault("lost-completion", "r0", 0);
            assertEncrypts(cipher, key, bytes(random, 100_000));
        }
        assertThat(rig.status("des").hold()).isPositive();
        assertThatThrownBy(() -> juggler.juggle("des"))
                .hasMessageContainingAll("held back", "completion interrupt never came");
        assertThat(juggler.juggle("add").region()).isPresent();
    }

    @Test
    void aDriverThatOutlivesItsRegionNeverTouchesTheNextCore() throws Exception {
        rig.install(TestBundle.adder("old", "add_r0.bit"));
        BiasedAdder old = rig.service(BiasedAdder.class, "old");
        juggler.juggle("old");
        AtomicReference<Region> leaked = new AtomicReference<>();
        Future<Integer> stuck;
        try (Hold hold = new Hold()) {
            Probe.inDriver = region -> {
                leaked.set(region);
                hold.stopHere();
            };
            stuck = rig.inBackground(() -> old.add(1000, 2000));
            hold.awaitArrival();
            assertThatThrownBy(() -> leaked.get().write(0, 1))
                    .as("from another thread")
                    .isInstanceOf(HardwareFault.class);
            rig.bundle("old").uninstall();

            Probe.inDriver = region -> {};
            rig.install(TestBundle.adder("next", "add_r0.bit"));
            juggler.juggle("next");
            assertThat(rig.service(BiasedAdder.class, "next").add(6, 7)).isEqualTo(13);
        }
        assertThat(stuck.get()).isEqualTo(3000);
        Probe.inDriver = region -> {
            assertThatThrownBy(() -> leaked.get().write(0, 1)).isInstanceOf(HardwareFault.class);
            leaked.set(null);
            assertThat(region.read(8)).isEqualTo(13);
        };
        rig.service(BiasedAdder.class, "next").add(0, 0);
        assertThat(rig.calls("next", Side.FPGA)).isEqualTo(2);
    }

    @Test
    void aCallThatNeverLeavesFailsTheDrainAndKeepsItsRegion() throws Exception {
        rig.install(TestBundle.adder("stuck", "add_r0.bit"));
        juggler.juggle("stuck");
        Future<Integer> call;
        try (Hold hold = new Hold()) {
            Probe.inDriver = region -> hold.stopHere();
            call = rig.inBackground(
                    () -> rig.service(BiasedAdder.class, "stuck").add(1, 2));
            hold.awaitArrival();
            assertThatThrownBy(() -> juggler.juggle("mul", "stuck"))
                    .hasMessageContainingAll("drain step", "does not leave r0");
        }
        assertThat(call.get()).isEqualTo(3);
        assertThat(rig.status("stuck").region()).contains("r0");
        assertThat(rig.calls("stuck", Side.FPGA)).isEqualTo(1);
    }
}
