package org.juggle.system.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.juggle.system.support.Ciphers.assertEncrypts;
import static org.juggle.system.support.Ciphers.bytes;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.assertj.core.api.ThrowingConsumer;
import org.juggle.comodule.HardwareFault;
import org.juggle.controller.JuggleRequest;
import org.juggle.controller.Side;
import org.juggle.fixtures.api.BiasedAdder;
import org.juggle.fixtures.api.ChainCipher;
import org.juggle.fixtures.api.ErrorPoints;
import org.juggle.fixtures.api.Probe;
import org.juggle.fixtures.impl.JavaChain;
import org.juggle.services.crypto.EncryptionService;
import org.juggle.services.math.AddService;
import org.juggle.services.math.MulService;
import org.juggle.system.support.OnFelix;
import org.juggle.system.support.TestBundle;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.osgi.framework.hooks.weaving.WeavingHook;

/** An error can strike anywhere. Wherever it does, no call runs twice, nothing stays locked, and the board stops. */
class ErrorsAnywhereTest extends OnFelix {
    private static final String BOARD = "org.juggle.drivers-jni";

    private interface Action {
        void run() throws Exception;
    }

    private void weave() throws Exception {
        rig.context.registerService(WeavingHook.class, new ErrorWeaver(), null);
        rig.framework.refresh(List.of(rig.bundle(BOARD), rig.bundle("org.juggle.extender")));
        juggler = rig.juggler();
    }

    /** Takes every n-th point that the action passes. The check is told whether the action returned. */
    private void atEachPoint(int stride, Action prepare, Action action, ThrowingConsumer<Boolean> check)
            throws Exception {
        List<ErrorPoints.Point> points = List.of();
        for (int warmUp = 0; warmUp < 2; warmUp++) {
            prepare.run();
            ErrorPoints.watchThisThread(null);
            action.run();
            points = ErrorPoints.stopWatching();
            check.accept(true);
        }
        assertThat(points).hasSizeGreaterThan(20);
        for (int at = 0; at < points.size(); at += stride) {
            prepare.run();
            ErrorPoints.watchThisThread(points.get(at));
            Throwable thrown = catchThrowable(action::run);
            ErrorPoints.stopWatching();
            try {
                if (thrown != null) {
                    assertThat(thrown).hasStackTraceContaining("thrown by the test");
                }
                // On another thread, which a lock that is still held would keep out.
                rig.inBackground(() -> {
                            check.accept(thrown == null);
                            return null;
                        })
                        .get(30, TimeUnit.SECONDS);
            } catch (Exception | AssertionError e) {
                throw new AssertionError("after an error at " + points.get(at), e);
            }
        }
        rig.bundle(BOARD).stop();
    }

    private void assertRunsInHardware(String service, Action call) throws Exception {
        long before = rig.calls(service, Side.FPGA);
        call.run();
        assertThat(rig.calls(service, Side.FPGA)).isEqualTo(before + 1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void inACallThatWorksInPlace(boolean verified) throws Exception {
        weave();
        byte[] key = bytes(random, 8);
        EncryptionService cipher = rig.service(EncryptionService.class, "des");
        EncryptionService other = rig.session(EncryptionService.class, "des").service();
        cipher.loadKey(key);
        other.loadKey(key);
        byte[] plain = bytes(random, 64);
        byte[] encrypted = plain.clone();
        cipher.encrypt(ByteBuffer.wrap(encrypted), 64);
        byte[] data = new byte[64];
        juggler.juggle(verified ? JuggleRequest.of("des").verifying() : JuggleRequest.of("des"));

        atEachPoint(
                1,
                () -> System.arraycopy(plain, 0, data, 0, 64),
                () -> cipher.encrypt(ByteBuffer.wrap(data), 64),
                returned -> {
                    assertThat(data).isIn(encrypted, returned ? encrypted : plain);
                    assertRunsInHardware("des", () -> assertEncrypts(cipher, key, bytes(random, 16)));
                    assertRunsInHardware("des", () -> assertEncrypts(other, key, bytes(random, 16)));
                });
    }

    @Test
    void inACallWithExportedState() throws Exception {
        weave();
        rig.install(TestBundle.chain("chain", "tdes_r0.bit"));
        ChainCipher chain = rig.service(ChainCipher.class, "chain");
        byte[] key = bytes(random, 24);
        ChainCipher alone = new JavaChain();
        alone.init(key, new byte[8]);
        List<byte[]> links = List.of(alone.encrypt(new byte[8]), alone.encrypt(new byte[8]));
        juggler.juggle("chain");

        atEachPoint(
                1,
                () -> chain.init(key, new byte[8]),
                () -> assertThat(chain.encrypt(new byte[8])).isEqualTo(links.get(0)),
                returned -> assertRunsInHardware(
                        "chain",
                        () -> assertThat(chain.encrypt(new byte[8])).isIn(links.get(1), links.get(returned ? 1 : 0))));
    }

    @Test
    void inASetter() throws Exception {
        weave();
        rig.install(TestBundle.adder("probed", "add_r0.bit"));
        BiasedAdder adder = rig.service(BiasedAdder.class, "probed");
        juggler.juggle("probed");
        long consumer = rig.context.getBundle().getBundleId();

        atEachPoint(
                1,
                () -> {
                    adder.loadKey(new byte[] {1});
                    assertRunsInHardware("probed", () -> adder.add(0, 0));
                },
                () -> adder.loadKey(new byte[] {2}),
                returned -> {
                    int routed = adder.add(0, 0);
                    juggler.keepInJava("probed", consumer, true);
                    assertThat(routed).isEqualTo(adder.add(0, 0)).isIn(2, returned ? 2 : 1);
                    juggler.keepInJava("probed", consumer, false);
                });
    }

    @Test
    void atSomePointsOfAFault() throws Exception {
        inACallThatFaults(9);
    }

    @Test
    @Tag("long")
    void atEveryPointOfAFault() throws Exception {
        inACallThatFaults(1);
    }

    private void inACallThatFaults(int stride) throws Exception {
        weave();
        rig.install(TestBundle.adder("probed", "add_r0.bit"));
        BiasedAdder adder = rig.service(BiasedAdder.class, "probed");
        JuggleRequest request = JuggleRequest.of("probed").overridingHold();
        juggler.juggle(request);

        atEachPoint(
                stride,
                () -> Probe.inDriver = region -> {
                    throw new HardwareFault("it is broken");
                },
                () -> assertThat(adder.add(1, 2)).isEqualTo(3),
                returned -> {
                    Probe.inDriver = region -> {};
                    assertThat(adder.add(3, 4)).isEqualTo(7);
                    juggler.juggle(request);
                    assertRunsInHardware("probed", () -> adder.add(5, 6));
                });
    }

    @Test
    void atSomePointsOfAJuggle() throws Exception {
        inAJuggle(17);
    }

    @Test
    @Tag("long")
    @Timeout(value = 20, unit = TimeUnit.MINUTES)
    void atEveryPointOfAJuggle() throws Exception {
        inAJuggle(1);
    }

    private void inAJuggle(int stride) throws Exception {
        weave();
        rig.install(TestBundle.hardwareOnlyAdder("bare", "add_r0.bit"));
        MulService multiplier = rig.service(MulService.class, "mul");
        JuggleRequest evicting = JuggleRequest.of("mul").into("r0").evicting(List.of("bare"));
        JuggleRequest back = JuggleRequest.of("bare").evicting(List.of("mul"));
        juggler.juggle(back);

        atEachPoint(stride, () -> {}, () -> juggler.juggle(evicting), returned -> {
            assertThat(multiplier.mul(6, 7)).isEqualTo(42);
            juggler.juggle(back);
            assertThat(rig.floor()).isEqualTo(Map.of("r0", "bare"));
            assertRunsInHardware(
                    "bare", () -> rig.service(BiasedAdder.class, "bare").add(1, 2));
        });
    }

    @Test
    void withLessAndLessStack() throws Exception {
        juggler.useController("adaptive", Map.of());
        AddService adder = rig.service(AddService.class, "add");
        juggler.juggle("add");
        for (int call = 0; call < 50; call++) {
            adder.add(1, 2);
        }
        for (int frames = 0; frames < 400; frames++) {
            withFramesLeft(frames, () -> adder.add(1, 1));
            withFramesLeft(frames * 4, () -> juggler.juggle("add"));
            assertRunsInHardware("add", () -> adder.add(1, 2));
        }
        assertThat(rig.status("add").faults()).isZero();
        rig.bundle(BOARD).stop();
    }

    private static void withFramesLeft(int frames, Action action) throws InterruptedException {
        Thread caller = new Thread(null, () -> descend(new int[] {frames}, action), "caller", 200_000);
        caller.start();
        caller.join();
    }

    private static void descend(int[] framesLeft, Action action) {
        try {
            descend(framesLeft, action);
        } catch (StackOverflowError e) {
            if (framesLeft[0]-- > 0) {
                throw e;
            }
            try {
                action.run();
            } catch (Throwable asInADirectCall) {
                // The caller's own problem.
            }
        }
    }
}
