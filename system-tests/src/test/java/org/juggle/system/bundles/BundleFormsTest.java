package org.juggle.system.bundles;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.juggle.controller.Side;
import org.juggle.fixtures.api.BiasedAdder;
import org.juggle.fixtures.api.Probe;
import org.juggle.fixtures.impl.NotingActivator;
import org.juggle.fixtures.impl.ProbedAdder;
import org.juggle.fixtures.impl.ProbedAdderDriver;
import org.juggle.system.support.OnEveryFramework;
import org.juggle.system.support.TestBundle;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleException;

/** A co-module may take any form that a bundle can. */
class BundleFormsTest extends OnEveryFramework {
    private static final String EXTENDER = "org.juggle.extender";

    private Bundle installFragment(TestBundle fragment) throws BundleException {
        return rig.context.installBundle(fragment.name, fragment.asFragmentOf("host").stream());
    }

    private static TestBundle plainHost() {
        return new TestBundle("host").classes(ProbedAdder.class, ProbedAdderDriver.class);
    }

    private void assertJuggles(String service) throws Exception {
        assertThat(juggler.snapshot().problems()).isEmpty();
        juggler.juggle(service);
        assertThat(rig.service(BiasedAdder.class, service).add(1, 2)).isEqualTo(3);
        assertThat(rig.calls(service, Side.FPGA)).isEqualTo(1);
    }

    @Test
    void aFragmentMayHoldDescriptorsBesideItsHosts() throws Exception {
        installFragment(TestBundle.adder("first", "add_r1.bit"));
        installFragment(TestBundle.adder("second", "add_r2.bit")
                .move(TestBundle.DESCRIPTOR, "own.xml")
                .header("Co-Module", "own.xml"));
        rig.install(TestBundle.adder("host", "add_r0.bit"));
        for (String service : List.of("host", "first", "second")) {
            assertJuggles(service);
        }
    }

    @Test
    void aFragmentThatComesLateIsNamedUntilItsHostIsRefreshed() throws Exception {
        Bundle host = rig.install(plainHost());
        installFragment(TestBundle.adder("late", "add_r0.bit"));
        assertThat(juggler.snapshot().problems())
                .singleElement()
                .asString()
                .contains("fragment late", "refresh the host");

        rig.framework.refresh(List.of(host));

        assertJuggles("late");
    }

    @Test
    void aBoardsBitstreamsMayComeInAFragment() throws Exception {
        String processor = System.getProperty("os.arch").replace("amd64", "x86_64");
        installFragment(new TestBundle("for-this-board")
                .file("boards/virtual-" + processor + "/hw/any_name.bit", TestBundle.resource("add_r3.bit")));
        rig.install(TestBundle.adder("host", "add_r0.bit").editDescriptor("add_r0.bit", "hw/*.bit"));
        assertJuggles("host");
        assertThat(rig.floor()).containsOnlyKeys("r3");
    }

    @Test
    void theHeaderMayHaveWildcardsAndQuotes() throws Exception {
        installFragment(TestBundle.adder("theirs", "add_r1.bit").move(TestBundle.DESCRIPTOR, "hw/b.xml"));

        rig.install(TestBundle.adder("host", "add_r0.bit")
                .move(TestBundle.DESCRIPTOR, "hw/a.xml")
                .file("hw/notes.txt", "no descriptor")
                .header("Co-Module", "hw/*.xml, \"hw/a.xml\";note=twice"));
        assertJuggles("host");
        assertJuggles("theirs");

        rig.install(new TestBundle("empty").header("Co-Module", "hw/*.xml"));
        assertThat(juggler.snapshot().problems()).singleElement().asString().contains("hw/*.xml", "does not hold");
    }

    @Test
    void aRankingNeedsNoTypeAndAPropertyMayBeAnArray() throws Exception {
        rig.install(TestBundle.adder("low", "add_r0.bit"));
        rig.install(TestBundle.adder("high", "add_r0.bit")
                .editDescriptor(
                        "<state>",
                        "<service-properties><entry key='service.ranking' value='5'/>"
                                + "<entry key='bits' type='Integer'>16\n32</entry>" + "</service-properties><state>"));
        assertThat(rig.context.getServiceReference(BiasedAdder.class).getProperty("juggle.name"))
                .isEqualTo("high");
        assertThat(rig.context.getServiceReferences(BiasedAdder.class, "(bits=32)"))
                .hasSize(1);
    }

    private Bundle installLazy() throws BundleException {
        TestBundle lazy = TestBundle.adder("lazy", "add_r0.bit")
                .classes(NotingActivator.class)
                .header("Bundle-Activator", NotingActivator.class.getName())
                .header("Bundle-ActivationPolicy", "lazy");
        return rig.context.installBundle("lazy", lazy.stream());
    }

    @ParameterizedTest
    @ValueSource(ints = {0, Bundle.START_ACTIVATION_POLICY})
    void aLazyBundlesActivatorRunsBeforeItsServiceIsThere(int options) throws Exception {
        List<String> order = new CopyOnWriteArrayList<>();
        Probe.inActivator = () -> order.add("activator");
        rig.context.addServiceListener(event -> order.add("service"), "(juggle.name=lazy)");
        installLazy().start(options);
        assertThat(order).containsExactly("activator", "service");
    }

    @Test
    void alsoIfTheExtenderStartsWhileItRuns() throws Exception {
        Bundle lazy = installLazy();
        rig.bundle(EXTENDER).stop();
        List<Boolean> registered = new CopyOnWriteArrayList<>();
        Probe.inActivator = () -> {
            assertThatCode(rig.bundle(EXTENDER)::start).doesNotThrowAnyException();
            registered.add(rig.reference(BiasedAdder.class, "lazy").isPresent());
        };
        lazy.start();
        registered.add(rig.reference(BiasedAdder.class, "lazy").isPresent());
        assertThat(registered).containsExactly(false, true);
    }
}
