package org.juggle.system.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.juggle.system.support.Rig.eventually;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.juggle.controller.JuggleException;
import org.juggle.controller.JuggleRequest;
import org.juggle.controller.Side;
import org.juggle.fixtures.api.BiasedAdder;
import org.juggle.fixtures.api.Probe;
import org.juggle.services.crypto.CipherService;
import org.juggle.services.crypto.EncryptionService;
import org.juggle.system.support.Ciphers;
import org.juggle.system.support.Hold;
import org.juggle.system.support.OnFelix;
import org.juggle.system.support.TestBundle;
import org.junit.jupiter.api.Test;

class SeveralRegionsTest extends OnFelix {
    private static final String[] BITSTREAMS = {"add_r0.bit", "add_r1.bit", "add_r2.bit", "add_r3.bit"};

    private List<String> hold(String service, int regions) throws JuggleException {
        juggler.juggle(JuggleRequest.of(service).inRegions(regions));
        return rig.status(service).regions();
    }

    @Test
    void itGrowsAndShrinksAndARefusalChangesNothing() throws Exception {
        juggler.juggle(JuggleRequest.of("mul").into("r3"));
        assertThat(hold("add", 3)).containsExactly("r2", "r0", "r1");
        assertThatThrownBy(() -> hold("add", 4)).hasMessageContainingAll("in more than 3 regions", "evicting mul");
        assertThatThrownBy(() ->
                        juggler.juggle(JuggleRequest.of("add").inRegions(5).evicting(List.of("mul"))))
                .hasMessageContaining("add can hold no more than 4 regions");
        assertThat(juggler.juggle("add").bitstreamBytes()).isZero();
        assertThat(rig.floor()).isEqualTo(Map.of("r0", "add", "r1", "add", "r2", "add", "r3", "mul"));

        assertThat(hold("add", 2)).containsExactly("r2", "r0");
        juggler.juggle(JuggleRequest.of("des").into("r0").evicting(List.of("add")));
        assertThat(rig.floor()).isEqualTo(Map.of("r0", "des", "r2", "add", "r3", "mul"));
        assertThat(rig.status("add").releases()).isZero();

        hold("add", 2);
        juggler.release("add");
        assertThat(rig.floor()).containsOnlyKeys("r0", "r3");
        assertThat(rig.status("add").releases()).isOne();
    }

    @Test
    void aCallGoesToAFreeRegionWhileAnotherIsStuckInItsOwn() throws Exception {
        rig.install(TestBundle.adder("spread", BITSTREAMS));
        hold("spread", 2);
        BiasedAdder adder = rig.service(BiasedAdder.class, "spread");
        AtomicBoolean isFirst = new AtomicBoolean(true);
        Future<Integer> stuck;
        try (Hold hold = new Hold()) {
            Probe.inDriver = region -> {
                if (isFirst.getAndSet(false)) {
                    hold.stopHere();
                }
            };
            stuck = rig.inBackground(() -> adder.add(1, 2));
            hold.awaitArrival();
            assertThat(adder.add(20, 22)).isEqualTo(42);
        }
        assertThat(stuck.get()).isEqualTo(3);
        assertThat(rig.calls("spread", Side.FPGA)).isEqualTo(2);
        assertThat(rig.status("spread").queued()).isZero();
    }

    @Test
    void sessionsThatTakeTurnsEachKeepTheRegionThatHasTheirState() throws Exception {
        List<EncryptionService> sessions = new ArrayList<>();
        while (sessions.size() < 2) {
            sessions.add(rig.session(EncryptionService.class, "tdes").service());
            sessions.get(sessions.size() - 1).loadKey(Ciphers.bytes(random, 24));
        }
        long[] cycles = new long[2];
        for (int regions = 1; regions <= 2; regions++) {
            hold("tdes", regions);
            long before = rig.status("tdes").total(Side.FPGA, row -> row.cycles());
            for (int call = 0; call < 40; call++) {
                sessions.get(call % 2).encrypt(ByteBuffer.allocate(8), 8);
            }
            cycles[regions - 1] = rig.status("tdes").total(Side.FPGA, row -> row.cycles()) - before;
        }
        assertThat(cycles[0] - cycles[1])
                .as("the cycles of the resets that are spared")
                .isGreaterThan(36 * 300);
    }

    @Test
    void aFaultTakesOutOnlyItsRegion() throws Exception {
        rig.install(TestBundle.adder("spread", BITSTREAMS));
        assertThat(hold("spread", 3)).containsExactly("r0", "r1", "r2");
        BiasedAdder adder = rig.service(BiasedAdder.class, "spread");
        juggler.injectFault("hung-core", "r0", 0);

        assertThat(adder.add(1, 2)).isEqualTo(3);
        assertThat(adder.add(3, 4)).isEqualTo(7);

        assertThat(rig.status("spread").regions()).containsExactly("r1", "r2");
        assertThat(rig.status("spread").pinned()).isTrue();
        assertThat(rig.status("spread").fallbacks()).isOne();
        assertThat(rig.calls("spread", Side.FPGA)).isOne();
    }

    @Test
    void aServiceWithoutJavaStaysRegisteredAndAnswersWhileItsRegionsComeAndGo() throws Exception {
        rig.install(TestBundle.hardwareOnlyAdder("bare", BITSTREAMS));
        hold("bare", 1);
        long id = rig.status("bare").serviceId().orElseThrow();
        BiasedAdder adder = rig.service(BiasedAdder.class, "bare");
        whileRegionsComeAndGo(
                "bare", (data, call) -> assertThat(adder.add(call, 1)).isEqualTo(call + 1));
        assertThat(rig.status("bare").serviceId()).hasValue(id);
    }

    @Test
    void chainedStateFollowsEachSessionFromRegionToRegion() throws Exception {
        ThreadLocal<CipherService> sessions = new ThreadLocal<>();
        ThreadLocal<Cipher> references = new ThreadLocal<>();
        hold("tdes-modes", 1);
        whileRegionsComeAndGo("tdes-modes", (data, call) -> {
            if (call == 0) {
                byte[] key = Ciphers.bytes(data, 24);
                sessions.set(rig.session(CipherService.class, "tdes-modes").service());
                sessions.get().init(CipherService.Mode.CBC, false, key, new byte[8]);
                references.set(Cipher.getInstance("DESede/CBC/NoPadding", "SunJCE"));
                references
                        .get()
                        .init(Cipher.ENCRYPT_MODE, new SecretKeySpec(key, "DESede"), new IvParameterSpec(new byte[8]));
            }
            byte[] text = Ciphers.bytes(data, 8 * (1 + data.nextInt(40)));
            byte[] expected = references.get().update(text);
            sessions.get().update(text, 0, text.length, text, 0);
            assertThat(text).isEqualTo(expected);
        });
        assertThat(rig.status("tdes-modes").faults()).isZero();
    }

    @Test
    void threadsThatShareASessionRunInSeveralRegionsAtOnce() throws Exception {
        byte[] key = Ciphers.bytes(random, 24);
        EncryptionService cipher = rig.service(EncryptionService.class, "tdes");
        cipher.loadKey(key);
        hold("tdes", 1);
        whileRegionsComeAndGo("tdes", (data, call) -> {
            byte[] text = Ciphers.bytes(data, 8 * (1 + data.nextInt(100)));
            Cipher reference = Cipher.getInstance("DESede/ECB/NoPadding", "SunJCE");
            reference.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(key, "DESede"));
            byte[] expected = reference.doFinal(text);
            cipher.encrypt(ByteBuffer.wrap(text), text.length);
            assertThat(Arrays.mismatch(text, expected)).isEqualTo(-1);
        });
        assertThat(rig.status("tdes").faults()).isZero();
    }

    private interface Call {
        void make(Random data, int number) throws Exception;
    }

    private void whileRegionsComeAndGo(String service, Call call) throws Exception {
        AtomicBoolean stop = new AtomicBoolean();
        AtomicInteger calls = new AtomicInteger();
        List<Future<Boolean>> callers = new ArrayList<>();
        for (int thread = 0; thread < 5; thread++) {
            Random data = new Random(thread);
            callers.add(rig.inBackground(() -> {
                for (int number = 0; !stop.get(); number++, calls.incrementAndGet()) {
                    call.make(data, number);
                }
                return true;
            }));
        }
        try {
            for (int regions : new int[] {4, 2, 3, 1, 2}) {
                assertThat(hold(service, regions)).hasSize(regions);
                int enough = calls.get() + 30;
                eventually(() -> calls.get() >= enough || callers.stream().anyMatch(Future::isDone));
            }
        } finally {
            stop.set(true);
        }
        for (Future<Boolean> caller : callers) {
            caller.get();
        }
        assertThat(rig.calls(service, Side.FPGA)).isGreaterThan(100);
    }
}
