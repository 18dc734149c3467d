package org.juggle.system.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.juggle.system.support.Ciphers.assertEncrypts;
import static org.juggle.system.support.Ciphers.bytes;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.juggle.controller.CallStatistics;
import org.juggle.controller.JuggleEvent;
import org.juggle.controller.JuggleListener;
import org.juggle.controller.Side;
import org.juggle.fixtures.api.BiasedAdder;
import org.juggle.fixtures.api.ChainCipher;
import org.juggle.fixtures.api.Probe;
import org.juggle.fixtures.impl.JavaChain;
import org.juggle.services.crypto.EncryptionService;
import org.juggle.services.math.MulService;
import org.juggle.system.support.Hold;
import org.juggle.system.support.OnFelix;
import org.juggle.system.support.Rig;
import org.juggle.system.support.TestBundle;
import org.junit.jupiter.api.Test;

class ConcurrencyTest extends OnFelix {
    @Test
    void manyThreadsSessionsAndServicesUnderJuggles() throws Exception {
        rig.install(TestBundle.chain("chain", "tdes_r2.bit", "tdes_r3.bit"));
        byte[] sharedKey = bytes(random, 24);
        EncryptionService shared = rig.service(EncryptionService.class, "tdes");
        shared.loadKey(sharedKey);
        AtomicBoolean juggling = new AtomicBoolean(true);
        List<Future<Long>> callers = IntStream.range(0, 6)
                .mapToObj(seed -> rig.inBackground(() -> {
                    Random own = new Random(seed);
                    EncryptionService des =
                            rig.session(EncryptionService.class, "des").service();
                    ChainCipher chain = rig.session(ChainCipher.class, "chain").service();
                    ChainCipher alone = new JavaChain();
                    long rounds = 0;
                    for (; juggling.get(); rounds++) {
                        byte[] key = bytes(own, 8);
                        byte[] data = bytes(own, 8 + 8 * own.nextInt(50));
                        des.loadKey(key);
                        assertEncrypts(des, key, data);
                        assertEncrypts(shared, sharedKey, data);
                        assertThat(chain.encrypt(data)).isEqualTo(alone.encrypt(data));
                        Thread.sleep(1);
                    }
                    return rounds;
                }))
                .toList();
        List<String> names = List.of("des", "tdes", "chain");
        for (int move = 0; move < 18; move++) {
            juggler.juggle(names.get(move % 3), names.get((move + 1) % 3));
        }
        juggling.set(false);
        long rounds = 0;
        for (Future<Long> caller : callers) {
            rounds += caller.get();
        }
        for (String name : names) {
            assertThat(List.of(rig.calls(name, Side.JAVA), rig.calls(name, Side.FPGA)))
                    .as(name)
                    .doesNotContain(0L);
            assertThat(rig.calls(name, Side.JAVA) + rig.calls(name, Side.FPGA))
                    .as("calls of %s counted", name)
                    .isEqualTo(rounds);
            assertThat(rig.status(name).faults()).isZero();
        }
    }

    @Test
    void aLongCallLendsItsCoreBetweenPackets() throws Exception {
        rig.install(TestBundle.adder("probed", "tdes_r0.bit"));
        BiasedAdder longCaller = rig.session(BiasedAdder.class, "probed").service();
        BiasedAdder shortCaller = rig.session(BiasedAdder.class, "probed").service();
        juggler.juggle("probed");
        List<String> order = new CopyOnWriteArrayList<>();
        Thread waiter = new Thread(() -> shortCaller.add(0, 0));
        Probe.inDriver = region -> {
            if (Thread.currentThread() == waiter) {
                order.add("short call");
                return;
            }
            waiter.start();
            while (waiter.getState() != Thread.State.TIMED_WAITING) {
                Thread.onSpinWait();
            }
            ByteBuffer data = ByteBuffer.allocate(2 * region.packetLimit());
            region.stream(data, data, () -> order.add("restore"));
            order.add("end of the long call");
        };
        longCaller.add(0, 0);
        waiter.join();
        assertThat(order).containsExactly("short call", "restore", "end of the long call");
    }

    @Test
    void longCallsThatLendTheirCoreKeepTheirKeyAndChain() throws Exception {
        rig.install(TestBundle.chain("chain", "tdes_r0.bit"));
        juggler.juggle("chain");
        juggler.juggle("tdes");
        byte[] key = bytes(random, 24);
        EncryptionService cipher = rig.session(EncryptionService.class, "tdes").service();
        cipher.loadKey(key);
        byte[] blocks = bytes(random, 256 * 1024 + 64);
        ChainCipher chain = rig.session(ChainCipher.class, "chain").service();
        Future<?> longCalls = rig.inBackground(() -> {
            assertEncrypts(cipher, key, bytes(new Random(1), 2 << 20));
            return assertThat(chain.encrypt(blocks)).isEqualTo(new JavaChain().encrypt(blocks));
        });
        EncryptionService other = rig.service(EncryptionService.class, "tdes");
        other.loadKey(new byte[24]);
        while (!longCalls.isDone()) {
            assertEncrypts(other, new byte[24], new byte[8]);
            assertEncrypts(cipher, key, new byte[8]);
            rig.service(ChainCipher.class, "chain").encrypt(new byte[8]);
        }
        longCalls.get();
        assertThat(rig.status("tdes").total(Side.FPGA, CallStatistics::bytes)).isGreaterThan(2 << 20);
        assertThat(rig.status("chain").total(Side.FPGA, CallStatistics::bytes)).isGreaterThan(blocks.length);
    }

    @Test
    void anInterruptedCallerGetsItsResultAndKeepsItsInterrupt() throws Exception {
        rig.install(TestBundle.adder("probed", "add_r0.bit"));
        BiasedAdder adder = rig.service(BiasedAdder.class, "probed");
        Thread.currentThread().interrupt();
        juggler.juggle("probed");
        assertThat(adder.add(1, 2)).isEqualTo(3);
        assertThat(Thread.interrupted()).isTrue();

        FutureTask<Boolean> waiting = new FutureTask<>(() -> adder.add(3, 4) == 7 && Thread.interrupted());
        try (Hold hold = new Hold()) {
            Probe.inDriver = region -> hold.stopHere();
            rig.inBackground(() -> adder.add(1, 2));
            hold.awaitArrival();
            Thread thread = new Thread(waiting);
            thread.start();
            Rig.eventually(() -> thread.getState() == Thread.State.TIMED_WAITING);
            thread.interrupt();
        }
        assertThat(waiting.get()).isTrue();
    }

    @Test
    void aServiceMayCallServicesAndJuggleFromInsideACall() throws Exception {
        rig.install(TestBundle.adder("probed", "add_r0.bit"));
        BiasedAdder adder = rig.service(BiasedAdder.class, "probed");
        Probe.inJava =
                () -> assertThat(catchThrowable(() -> juggler.juggle("probed"))).isNull();
        assertThat(adder.add(1, 2)).isEqualTo(3);
        assertThat(rig.status("probed").side()).isEqualTo(Side.FPGA);

        juggler.juggle("mul");
        List<Object> inside = new ArrayList<>();
        Probe.inJava = () -> {};
        Probe.inDriver = region -> {
            inside.add(rig.service(MulService.class, "mul").mul(6, 7));
            inside.add(adder.add(20, 30));
            inside.add(
                    catchThrowable(() -> juggler.release("probed")).getMessage().substring(0, 22));
        };
        assertThat(adder.add(3, 4)).isEqualTo(7);
        assertThat(inside).containsExactly(42, 50, "a driver cannot juggle");
        assertThat(List.of(rig.calls("probed", Side.FPGA), rig.calls("mul", Side.FPGA)))
                .containsOnly(1L);
    }

    @Test
    void driversThatCallEachOtherDoNotDeadlock() throws Exception {
        rig.install(TestBundle.adder("ping", "add_r0.bit"));
        rig.install(TestBundle.adder("pong", "add_r1.bit"));
        juggler.juggle("ping");
        juggler.juggle("pong");
        List<BiasedAdder> adders =
                List.of(rig.service(BiasedAdder.class, "ping"), rig.service(BiasedAdder.class, "pong"));
        ThreadLocal<BiasedAdder> callee = new ThreadLocal<>();
        CompletableFuture<?>[] holdsItsCore = {new CompletableFuture<>(), new CompletableFuture<>()};
        Probe.inDriver = region -> {
            BiasedAdder other = callee.get();
            if (other != null) {
                callee.remove();
                holdsItsCore[adders.indexOf(other)].complete(null);
                CompletableFuture.allOf(holdsItsCore).join();
                other.add(0, 0);
            }
        };
        List<Future<Integer>> calls = IntStream.range(0, 2)
                .mapToObj(i -> rig.inBackground(() -> {
                    callee.set(adders.get(1 - i));
                    return adders.get(i).add(1, 2);
                }))
                .toList();
        assertThat(List.of(calls.get(0).get(), calls.get(1).get())).containsOnly(3);
        assertThat(rig.status("ping").declined() + rig.status("pong").declined())
                .isPositive();
    }

    @Test
    void aListenerThatBlocksOrThrowsHarmsNobody() throws Exception {
        BlockingQueue<JuggleEvent.Kind> heard = new LinkedBlockingQueue<>();
        try (Hold hold = new Hold()) {
            rig.context.registerService(JuggleListener.class, event -> hold.stopHere(), null);
            rig.context.registerService(
                    JuggleListener.class,
                    event -> {
                        heard.add(event.kind());
                        throw new IllegalStateException();
                    },
                    null);
            juggler.juggle("add");
            juggler.release("add");
            assertThat(List.of(heard.take(), heard.take()))
                    .containsExactly(JuggleEvent.Kind.JUGGLED, JuggleEvent.Kind.RELEASED);
        }
    }
}
