package org.juggle.system.checks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.juggle.system.support.Ciphers.bytes;

import java.nio.ByteBuffer;
import java.security.KeyPairGenerator;
import java.security.interfaces.RSAKey;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.juggle.comodule.HardwareFault;
import org.juggle.controller.JuggleException;
import org.juggle.controller.JuggleRequest;
import org.juggle.controller.Juggler;
import org.juggle.controller.Side;
import org.juggle.examples.copy.Copy;
import org.juggle.fixtures.api.BiasedAdder;
import org.juggle.fixtures.api.ChainCipher;
import org.juggle.fixtures.api.InPlace;
import org.juggle.fixtures.api.Probe;
import org.juggle.fixtures.impl.InPlaceDriver;
import org.juggle.fixtures.impl.JavaChain;
import org.juggle.fixtures.impl.JavaInPlace;
import org.juggle.fixtures.impl.ProbedAdder;
import org.juggle.fixtures.impl.SelfTestedDriver;
import org.juggle.services.crypto.CipherService;
import org.juggle.services.crypto.EncryptionService;
import org.juggle.services.crypto.RsaService;
import org.juggle.system.support.Ciphers;
import org.juggle.system.support.Rig;
import org.juggle.system.support.TestBundle;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.osgi.framework.ServiceException;

/** With the default settings, a core that goes wrong after its self-test gets no wrong byte to a caller. */
class VouchingTest {
    private static final List<String> SERVICES =
            List.of("add", "tdes", "aes", "aes-modes", "aes-gcm", "sha256", "fir", "copy");
    private static final int SEEDS = 400;

    private final Random random = new Random(21);
    private Rig rig;
    private Juggler juggler;

    @BeforeEach
    void start() throws Exception {
        rig = Workloads.rig();
        juggler = rig.juggler();
    }

    @AfterEach
    void stop() {
        rig.close();
    }

    /** Returns in how many of the strikes a wrong result got out. */
    private int escapes(String name, String fault, int strikes) throws JuggleException {
        // A run of add has one result, and an upset bit spoils only one in 64.
        int seeds = name.equals("add") ? 10 * SEEDS : SEEDS;
        List<String> right = IntStream.range(0, seeds)
                .mapToObj(seed -> Workloads.run(rig, name, seed))
                .toList();
        int escapes = 0;
        for (int strike = 0; strike < strikes; strike++) {
            juggler.juggle(JuggleRequest.of(name).overridingHold());
            long faults = rig.status(name).faults();
            juggler.injectFault(fault, null, random.nextInt(name.equals("add") ? 500 : 6_000));
            boolean hasEscaped = false;
            for (int round = 0; !hasEscaped && rig.status(name).faults() == faults; round++) {
                assertThat(round).as("rounds of %s without an effect", name).isLessThan(20 * SEEDS);
                int seed = random.nextInt(seeds);
                hasEscaped = !Workloads.run(rig, name, seed).equals(right.get(seed));
            }
            escapes += hasEscaped ? 1 : 0;
            juggler.release(name);
            juggler.clearFaults();
        }
        assertThat(rig.status(name).keptOut()).isEmpty();
        return escapes;
    }

    @Test
    void aLastingFaultAtAnyMomentSpoilsNoResult() throws Exception {
        for (String name : SERVICES) {
            assertThat(escapes(name, "wrong-answers", 5)).as(name).isZero();
        }
    }

    @Test
    @Tag("long")
    @Timeout(1800)
    void norDoAThousandOnALoadedHost() throws Exception {
        for (int thread = 0; thread < 2; thread++) {
            rig.inBackground(() -> {
                while (!Thread.interrupted()) {
                    Thread.onSpinWait();
                }
                return null;
            });
        }
        for (String name : SERVICES) {
            assertThat(escapes(name, "wrong-answers", 125)).as(name).isZero();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"des", "aes-modes", "fir"})
    void oneUpsetBitInAStreamCoreIsCaught(String name) throws Exception {
        assertThat(escapes(name, "upset-bit", 6)).isLessThanOrEqualTo(1);
    }

    /** The figures in docs/figures.md are what this prints. */
    @Test
    @Tag("long")
    @Timeout(1800)
    void oneUpsetBitLetsAWrongCallOutOfAStreamCoreOnceInAHundredStrikesAtMost() throws Exception {
        int escapes = 0;
        for (String name : List.of("tdes", "aes-modes", "aes-gcm", "sha256", "fir")) {
            escapes += escapes(name, "upset-bit", 200);
        }
        System.out.println("upset-bit got out of stream cores in " + escapes + " strikes of 1000, and of add in "
                + escapes("add", "upset-bit", 200) + " of 200");
        assertThat(escapes).isLessThanOrEqualTo(10);
    }

    @Test
    void aFaultInTheLastPacketOfALongCallInPlaceIsUndone() throws Exception {
        byte[] text = bytes(random, 600_000);
        byte[] expected = text.clone();
        CipherService cipher = rig.service(CipherService.class, "aes-modes");
        for (byte[] data : List.of(expected, text)) {
            cipher.init(CipherService.Mode.CTR, false, new byte[16], new byte[16]);
            cipher.update(data, 3, data.length - 8, data, 3);
            juggler.juggle(JuggleRequest.of("aes-modes").overridingHold());
            juggler.injectFault("wrong-answers", null, 73_000);
        }

        assertThat(Arrays.mismatch(text, expected)).isEqualTo(-1);
        assertThat(rig.status("aes-modes").lastFault().orElseThrow()).contains("known answer");
    }

    @Test
    void knownAnswersInTheLastPacketOfALongCallVouchForIt() throws Exception {
        byte[] key = bytes(random, 8);
        EncryptionService cipher = rig.service(EncryptionService.class, "des");
        cipher.loadKey(key);
        juggler.juggle("des");
        for (int size : List.of(8, 8, 300_000, 262_144)) {
            Ciphers.assertEncrypts(cipher, key, bytes(random, size));
        }
        assertThat(rig.status("des").faults()).isZero();

        juggler.injectFault("wrong-answers", null, 37_000);
        Ciphers.assertEncrypts(cipher, key, bytes(random, 300_000));
        assertThat(rig.status("des").fallbacks()).isEqualTo(1);
    }

    @Test
    void aPublicRsaOperationIsVouchedFor() throws Exception {
        KeyPairGenerator keys = KeyPairGenerator.getInstance("RSA");
        keys.initialize(512);
        RsaService rsa = rig.service(RsaService.class, "rsa");
        rsa.loadKey((RSAKey) keys.generateKeyPair().getPublic());
        byte[] number = bytes(random, 60);
        byte[] expected = rsa.apply(number);
        juggler.juggle("rsa");
        assertThat(rsa.apply(number)).isEqualTo(expected);

        juggler.injectFault("wrong-answers", null, 0);
        assertThat(rsa.apply(number)).isEqualTo(expected);
        assertThat(rig.status("rsa").fallbacks()).isEqualTo(1);
    }

    @Test
    void theSelfTestVouchesForAServiceThatIsNotRepeatable() throws Exception {
        rig.install(TestBundle.coModule(
                "tested",
                BiasedAdder.class,
                ProbedAdder.class,
                SelfTestedDriver.class,
                TestBundle.REPLAY_KEY,
                "add_r0.bit"));
        BiasedAdder adder = rig.service(BiasedAdder.class, "tested");
        adder.loadKey(new byte[] {10});
        juggler.juggle("tested");
        assertThat(List.of(adder.add(1, 2), adder.add(3, 4))).containsExactly(13, 17);

        juggler.injectFault("wrong-answers", null, 0);
        assertThat(adder.add(1, 2)).isEqualTo(13);
        assertThat(List.of(rig.calls("tested", Side.FPGA), rig.status("tested").selfTests()))
                .containsOnly(2L);
        assertThat(rig.status("tested").fallbacks()).isEqualTo(1);
    }

    /** It has neither a self-test nor leave to run in Java twice. */
    @ParameterizedTest
    @ValueSource(ints = {0, 3})
    void aCoresOwnAnswerAfterAReloadVouchesWhereNothingElseCan(int soundCalls) throws Exception {
        rig.install(TestBundle.chain("chain", "tdes_r0.bit"));
        ChainCipher chain = rig.service(ChainCipher.class, "chain");
        ChainCipher alone = new JavaChain();
        juggler.juggle("chain");

        for (int call = 0; call < 5; call++) {
            if (call == soundCalls) {
                juggler.injectFault("wrong-answers", null, 0);
            }
            byte[] blocks = bytes(random, 64);
            assertThat(chain.encrypt(blocks)).isEqualTo(alone.encrypt(blocks));
        }
        assertThat(rig.calls("chain", Side.FPGA)).isEqualTo(soundCalls);
        assertThat(rig.status("chain").faults()).isEqualTo(1);
    }

    @Test
    void aDriverThatWritesItsArgumentsItselfWorksOnCopiesAndTouchesOnlyWhatItChanged() throws Exception {
        rig.install(
                TestBundle.coModule("twice", InPlace.class, JavaInPlace.class, InPlaceDriver.class, "", "add_r0.bit"));
        InPlace service = rig.service(InPlace.class, "twice");
        int[] values = {1, 2, 0, 0};
        ByteBuffer direct = ByteBuffer.allocateDirect(8).putInt(0, 7);
        juggler.juggle("twice");
        Probe.inDriver = region -> values[3]++;

        assertThat(service.doubleFirst(values, 2)).isSameAs(values);
        service.doubleNext(direct);
        assertThat(values).containsExactly(2, 4, 0, 2);
        assertThat(List.of(direct.getInt(0), direct.position())).containsExactly(14, 4);

        Probe.inVouching = region -> {
            throw new HardwareFault("wrong");
        };
        service.doubleFirst(values, 2);
        assertThat(values).containsExactly(4, 8, 0, 3);
        assertThat(List.of(rig.calls("twice", Side.FPGA), rig.calls("twice", Side.JAVA)))
                .containsExactly(2L, 1L);
    }

    @Test
    void aCallThatCouldNotBeTakenBackStaysInJava() throws Exception {
        rig.install(
                TestBundle.coModule("twice", InPlace.class, JavaInPlace.class, InPlaceDriver.class, "", "add_r0.bit"));
        juggler.juggle("twice");
        StringBuilder text = new StringBuilder();

        rig.service(InPlace.class, "twice").appendDouble(text, 4);

        assertThat(text).hasToString("8");
        assertThat(rig.status("twice").lastDeclined().orElseThrow()).contains("@Undoable");
    }

    @Test
    void theMemoryPortLeavesTheRestOfAnArrayToOtherThreads() throws Exception {
        juggler.juggle("copy");
        byte[] source = bytes(random, 40_000);
        byte[] target = new byte[source.length + Integer.BYTES];
        AtomicBoolean isOver = new AtomicBoolean();
        Future<Integer> lostWrites = rig.inBackground(() -> {
            ByteBuffer counter = ByteBuffer.wrap(target).slice(source.length, Integer.BYTES);
            int lost = 0;
            for (int count = 1; !isOver.get(); count++) {
                counter.putInt(0, count);
                Thread.sleep(1);
                lost += counter.getInt(0) == count ? 0 : 1;
            }
            return lost;
        });

        for (int call = 0; call < 5; call++) {
            rig.service(Copy.class, "copy").copy(source, target);
        }
        isOver.set(true);

        assertThat(lostWrites.get()).isZero();
        assertThat(Arrays.copyOf(target, source.length)).isEqualTo(source);
        assertThat(rig.calls("copy", Side.FPGA)).isEqualTo(5);
    }

    @ParameterizedTest
    @ValueSource(strings = {"dma-error", "wrong-answers"})
    void aHardwareOnlyCallThatThrowsHasChangedNothing(String fault) throws Exception {
        rig.install(TestBundle.shippedWithoutJava("aes"));
        String key = rig.bundle("bare-aes").getBundleId() + "/aes-modes";
        for (int outputAt : List.of(0, 16, 400_000)) {
            juggler.juggle(JuggleRequest.of(key).overridingHold());
            CipherService cipher = rig.session(CipherService.class, key).service();
            byte[] data = bytes(random, 800_000);
            byte[] before = data.clone();
            cipher.init(CipherService.Mode.CTR, false, new byte[16], new byte[16]);
            juggler.injectFault(fault, null, 30_000);

            assertThatThrownBy(() -> cipher.update(data, 0, 300_003, data, outputAt))
                    .isInstanceOf(ServiceException.class);
            assertThat(Arrays.mismatch(data, before))
                    .as("output at %d", outputAt)
                    .isEqualTo(-1);
        }
    }
}
