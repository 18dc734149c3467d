package org.juggle.system.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.function.IntBinaryOperator;
import org.juggle.controller.JuggleEvent;
import org.juggle.controller.JuggleException;
import org.juggle.controller.Side;
import org.juggle.fixtures.api.BiasedAdder;
import org.juggle.fixtures.api.Probe;
import org.juggle.fixtures.impl.EagerController;
import org.juggle.fixtures.impl.TrackingConsumer;
import org.juggle.services.math.AddService;
import org.juggle.system.support.Hold;
import org.juggle.system.support.OnEveryFramework;
import org.juggle.system.support.Rig;
import org.juggle.system.support.TestBundle;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.osgi.framework.Bundle;

class LifeCycleTest extends OnEveryFramework {
    private static final String EXTENDER = "org.juggle.extender";
    private static final String BOARD = "org.juggle.drivers-jni";

    private TestBundle withActivator(String name, Class<?> activator) {
        return new TestBundle(name).classes(activator).header("Bundle-Activator", activator.getName());
    }

    @Test
    void someStartOrdersEndAlike() throws Exception {
        startInOrders(11);
    }

    @Test
    @Tag("long")
    void everyStartOrderEndsAlike() throws Exception {
        startInOrders(1);
    }

    private void startInOrders(int stride) throws Exception {
        List<Bundle> bundles = List.of(
                rig.bundle(EXTENDER),
                rig.bundle(BOARD),
                rig.bundle("org.juggle.add"),
                rig.install(withActivator("consumer", TrackingConsumer.class)),
                rig.install(withActivator("controller", EagerController.class)));
        for (int permutation = 0; permutation < 120; permutation += stride) {
            List<Bundle> order = permutation(bundles, permutation);
            for (Bundle bundle : order) {
                bundle.stop();
            }
            for (Bundle bundle : order) {
                bundle.start();
            }
            Rig.eventually(() -> rig.status("add").side() == Side.FPGA);
            assertThat(rig.context
                            .getService(rig.context.getServiceReference(IntBinaryOperator.class))
                            .applyAsInt(permutation, 1))
                    .isEqualTo(permutation + 1);
            assertThat(rig.calls("add", Side.FPGA)).as("%s", order).isEqualTo(1);
            assertThat(rig.floor()).isEqualTo(Map.of("r0", "add"));
            assertThat(rig.context.getServiceReferences(AddService.class, null)).hasSize(1);
        }
        assertThat(rig.log).isEmpty();
    }

    private static List<Bundle> permutation(List<Bundle> bundles, int number) {
        List<Bundle> left = new ArrayList<>(bundles);
        List<Bundle> order = new ArrayList<>();
        for (int rest = number; !left.isEmpty(); rest /= left.size() + 1) {
            order.add(left.remove(rest % left.size()));
        }
        return order;
    }

    /** The juggle is stuck in a driver's self-test, and stays so until after the stop has returned. */
    @ParameterizedTest
    @ValueSource(strings = {EXTENDER, BOARD, "probed"})
    void stoppingDoesNotWaitForAStuckJuggle(String name) throws Exception {
        rig.install(TestBundle.adder("probed", "add_r0.bit"));
        BiasedAdder adder = rig.service(BiasedAdder.class, "probed");
        Future<JuggleEvent> juggle;
        try (Hold hold = new Hold()) {
            Probe.inSelfTest = region -> hold.stopHere();
            juggle = rig.inBackground(() -> juggler.juggle("probed"));
            hold.awaitArrival();
            rig.bundle(name).stop();
        }
        assertThatThrownBy(juggle::get)
                .cause()
                .isInstanceOf(JuggleException.class)
                .hasMessageContaining("stopped");
        assertThat(adder.add(1, 2)).isEqualTo(3);
        rig.bundle(name).start();
        assertJugglesAgain();
    }

    @ParameterizedTest
    @ValueSource(strings = {EXTENDER, BOARD, "probed", "consumer", "controller"})
    void refreshingInMidWriteEndsWell(String name) throws Exception {
        rig.install(TestBundle.adder("probed", "add_r23.bit"));
        rig.install(withActivator("consumer", TrackingConsumer.class));
        rig.install(withActivator("controller", EagerController.class));
        rig.inBackground(() -> juggler.juggle("probed"));
        Rig.eventually(() -> !rig.floor().isEmpty());
        rig.framework.refresh(List.of(rig.bundle(name)));
        assertJugglesAgain();
        Rig.eventually(() -> rig.status("add").side() == Side.FPGA);
        assertThat(rig.log).isEmpty();
    }

    private void assertJugglesAgain() throws Exception {
        rig.juggler().juggle("probed");
        long before = rig.calls("probed", Side.FPGA);
        assertThat(rig.service(BiasedAdder.class, "probed").add(3, 4)).isEqualTo(7);
        assertThat(rig.calls("probed", Side.FPGA)).isEqualTo(before + 1);
    }

    @Test
    void stoppingTheBoardSendsAStuckCallToJava() throws Exception {
        rig.install(TestBundle.adder("probed", "add_r0.bit"));
        juggler.juggle("probed");
        Future<Integer> call;
        try (Hold hold = new Hold()) {
            Probe.inDriver = region -> hold.stopHere();
            call = rig.inBackground(
                    () -> rig.service(BiasedAdder.class, "probed").add(1, 2));
            hold.awaitArrival();
            rig.bundle(BOARD).stop();
        }
        assertThat(call.get()).isEqualTo(3);
        assertThat(rig.status("probed").faults()).isZero();
        assertThatThrownBy(() -> juggler.juggle("probed")).hasMessageContaining("no hardware");
    }

    @Test
    void aCoModuleMayRequireTheExtenderAndMayBeLazy() throws Exception {
        rig.install(TestBundle.adder("strict", "add_r0.bit")
                .header("Require-Capability", "osgi.extender;filter:=\"(&(osgi.extender=juggle)(version>=1.0))\""));
        TestBundle lazy = TestBundle.adder("lazy", "add_r1.bit").header("Bundle-ActivationPolicy", "lazy");
        rig.context.installBundle("lazy", lazy.stream()).start(Bundle.START_ACTIVATION_POLICY);
        assertThat(rig.service(BiasedAdder.class, "strict").add(1, 2)).isEqualTo(3);
        assertThat(rig.service(BiasedAdder.class, "lazy").add(1, 2)).isEqualTo(3);
        assertThat(rig.context.getServiceReferences(BiasedAdder.class, null)).hasSize(2);
    }
}
