package org.juggle.system.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.ArrayList;
import java.util.List;
import org.juggle.comodule.HardwareFault;
import org.juggle.controller.Side;
import org.juggle.fixtures.api.BiasedAdder;
import org.juggle.fixtures.api.Probe;
import org.juggle.framework.FrameworkKind;
import org.juggle.services.crypto.EncryptionService;
import org.juggle.services.math.AddService;
import org.juggle.system.support.OnEveryFramework;
import org.juggle.system.support.Rig;
import org.juggle.system.support.TestBundle;
import org.junit.jupiter.api.Test;
import org.osgi.framework.Bundle;
import org.osgi.framework.Constants;
import org.osgi.framework.ServiceEvent;
import org.osgi.framework.ServiceException;
import org.osgi.framework.ServiceObjects;
import org.osgi.framework.ServiceReference;

class ConsumersTest extends OnEveryFramework {
    @Test
    void oneServiceRunsInHardwareForOneConsumerAndInJavaForAnother() throws Exception {
        Bundle mail = rig.install(new TestBundle("mail"));
        Bundle backup = rig.install(new TestBundle("backup"));
        juggler.keepInJava("add", backup.getBundleId(), true);
        juggler.juggle("add");
        assertThat(rig.service(AddService.class, "add", mail).add(1, 2)).isEqualTo(3);
        assertThat(rig.service(AddService.class, "add", backup).add(1, 2)).isEqualTo(3);
        assertThat(rig.status("add").calls())
                .extracting(row -> row.consumer() + " " + row.side())
                .containsExactly("mail FPGA", "backup JAVA");

        juggler.keepInJava("add", backup.getBundleId(), false);
        rig.service(AddService.class, "add", backup).add(1, 2);
        mail.uninstall();
        backup.uninstall();
        Rig.eventually(() -> rig.status("add").calls().stream().allMatch(row -> row.consumerId() == -1));
        assertThat(rig.calls("add", Side.FPGA)).isEqualTo(2);
        assertThat(rig.status("add").sessions()).isZero();
    }

    @Test
    void prototypeScopeGivesABundleSeveralSessions() throws Exception {
        assumeTrue(kind != FrameworkKind.CONCIERGE, "R5 has no prototype scope");
        rig.install(TestBundle.adder("probed", "add_r0.bit"));
        ServiceObjects<BiasedAdder> objects = rig.context.getServiceObjects(
                rig.reference(BiasedAdder.class, "probed").orElseThrow());
        BiasedAdder first = objects.getService();
        BiasedAdder second = objects.getService();
        first.loadKey(new byte[] {10});
        juggler.juggle("probed");
        assertThat(List.of(second.add(1, 2), first.add(1, 2))).containsExactly(3, 13);
        objects.ungetService(first);
        assertThat(rig.status("probed").sessions()).isEqualTo(1);
        assertThat(Probe.KEYS_GIVEN_TO_DRIVERS).singleElement().isEqualTo(new byte[1]);
    }

    @Test
    void aHardwareOnlyServiceIsRegisteredOnlyWhileItIsInHardware() throws Exception {
        rig.install(TestBundle.hardwareOnlyAdder("bare", "add_r0.bit"));
        assertThat(rig.reference(BiasedAdder.class, "bare")).isEmpty();
        juggler.juggle("bare");
        BiasedAdder adder = rig.service(BiasedAdder.class, "bare");
        adder.loadKey(new byte[] {10});
        assertThat(rig.session(BiasedAdder.class, "bare").service().add(1, 2)).isEqualTo(3);
        assertThat(adder.add(1, 2)).isEqualTo(13);

        List<Integer> whileUnregistering = new ArrayList<>();
        rig.context.addServiceListener(event -> {
            if (event.getType() == ServiceEvent.UNREGISTERING && whileUnregistering.isEmpty()) {
                whileUnregistering.add(adder.add(2, 2));
            }
        });
        juggler.juggle("mul", "bare");
        assertThat(whileUnregistering).containsExactly(14);
        assertThat(rig.reference(BiasedAdder.class, "bare")).isEmpty();
        assertThatThrownBy(() -> adder.add(1, 2))
                .isInstanceOf(ServiceException.class)
                .hasMessageContaining("stale");

        juggler.juggle("bare", "mul");
        juggler.injectFault("hung-core", null, 0);
        assertThatThrownBy(() -> rig.service(BiasedAdder.class, "bare").add(1, 2))
                .isInstanceOf(ServiceException.class)
                .hasCauseInstanceOf(HardwareFault.class);
        Rig.eventually(() -> rig.reference(BiasedAdder.class, "bare").isEmpty());
    }

    @Test
    void servicesCarryTheirPropertiesAndAnswerToTheirId() throws Exception {
        ServiceReference<EncryptionService> reference =
                rig.reference(EncryptionService.class, "tdes").orElseThrow();
        assertThat(reference.getProperty("algorithm")).isEqualTo("DESede");
        assertThat(reference.getBundle().getSymbolicName()).isEqualTo("org.juggle.tdes");
        assertThat(rig.status(reference.getProperty(Constants.SERVICE_ID).toString())
                        .name())
                .isEqualTo("tdes");

        Bundle twin = rig.install(TestBundle.adder("add", "add_r0.bit"));
        assertThatThrownBy(() -> juggler.juggle("add")).hasMessageContainingAll("several", twin.getBundleId() + "/add");
        assertThat(juggler.juggle(twin.getBundleId() + "/add").region()).contains("r0");
    }
}
