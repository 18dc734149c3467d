package org.juggle.system.controllers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;
import static org.juggle.system.support.Rig.eventually;

import java.time.Duration;
import java.util.Dictionary;
import java.util.Hashtable;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import org.juggle.controller.Controller;
import org.juggle.controller.ControllerStatus;
import org.juggle.controller.Controls;
import org.juggle.controller.JuggleException;
import org.juggle.controller.JuggleRequest;
import org.juggle.services.math.AddService;
import org.juggle.system.support.Hold;
import org.juggle.system.support.OnEveryFramework;
import org.juggle.system.support.Rig;
import org.juggle.system.support.TestBundle;
import org.junit.jupiter.api.Test;
import org.osgi.framework.Bundle;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.ServiceRegistration;

/** What the extender owes any controller, and what it holds against one. */
class ControllersTest extends OnEveryFramework {
    private ServiceRegistration<Controller> use(String name, Controller controller) throws JuggleException {
        ServiceRegistration<Controller> registration = rig.context.registerService(
                Controller.class, controller, new Hashtable<>(Map.of(Controller.NAME, name)));
        juggler.useController(name, Map.of());
        return registration;
    }

    private ControllerStatus controller() {
        return rig.juggler().snapshot().controller();
    }

    @Test
    void oneIsActiveAtATimeAndAPersonsJugglePinsUntilReleased() throws Exception {
        assertThat(controller().name()).isEqualTo("manual");
        assertThat(controller().available()).containsExactly("adaptive", "foreground", "manual");
        AtomicReference<Controls> given = new AtomicReference<>();
        use("mine", given::set);
        eventually(() -> given.get() != null);
        Controls controls = given.get();

        controls.juggle(JuggleRequest.of("add").forCallsFrom(100).because("It is my favourite."));
        assertThat(rig.status("add").explanation()).contains("It is my favourite.");
        juggler.juggle("add");
        assertThat(rig.status("add").smallestCall()).isZero();
        assertThatThrownBy(() -> controls.release("add", "")).hasMessageContaining("pinned");
        assertThatThrownBy(() -> controls.setSmallestCall("add", 8)).hasMessageContaining("pinned");
        assertThatThrownBy(() -> controls.juggle(JuggleRequest.of("mul").evicting(List.of("add"))))
                .hasMessageContaining("pinned");
        juggler.release("add");
        controls.juggle(JuggleRequest.of("add"));
        assertThat(rig.status("add").pinned()).isFalse();

        juggler.useController("manual", Map.of());
        assertThatThrownBy(() -> controls.release("add", "")).hasMessageContaining("no longer the active controller");
        assertThat(rig.floor()).containsValue("add");
        assertThatThrownBy(() -> juggler.useController("none", Map.of())).hasMessageContaining("there are adaptive");
    }

    @Test
    void oneThatThrowsOrBlocksHarmsNoCallAndCanBeReplaced() throws Exception {
        AddService adder = rig.service(AddService.class, "add");
        ServiceRegistration<?> thrower = use("thrower", controls -> {
            throw new StackOverflowError("deep");
        });
        eventually(() -> controller().problem().orElse("").contains("threw java.lang.StackOverflowError: deep"));
        assertThat(adder.add(1, 2)).isEqualTo(3);
        thrower.unregister();
        assertThat(controller().problem().orElseThrow()).contains("there is no controller 'thrower'");

        try (Hold hold = new Hold()) {
            use("blocker", controls -> {
                controls.watch("add", Duration.ZERO);
                hold.stopHere();
            });
            hold.awaitArrival();
            assertThat(adder.add(2, 3)).isEqualTo(5);
            juggler.juggle("add");
            assertThat(adder.add(3, 4)).isEqualTo(7);
            use("next", controls -> controls.juggle(JuggleRequest.of("mul")));
            eventually(() -> rig.floor().containsValue("mul"));
        }
    }

    @Test
    void eachRefusalIsNewsAndOneThatLastsIsReported() throws Exception {
        List<Boolean> hadNews = new CopyOnWriteArrayList<>();
        use("stubborn", controls -> {
            hadNews.add(controls.hasNews());
            controls.snapshot();
            controls.watch("none", Duration.ZERO);
        });

        eventually(() -> controller().problem().orElse("").contains("gave up: there is no service 'none'"));

        assertThat(hadNews).hasSizeGreaterThan(1).containsOnly(true);
    }

    @Test
    void servicesThatGoOneAfterAnotherAreNotHeldAgainstIt() throws Exception {
        Map<String, Bundle> adders = new ConcurrentHashMap<>();
        for (int i = 0; i < 6; i++) {
            adders.put("adder" + i, rig.install(TestBundle.adder("adder" + i, "add_r0.bit")));
        }
        use("overtaken", controls -> {
            for (String name : adders.keySet()) {
                stopElsewhere(adders.remove(name));
                controls.watch(name, Duration.ZERO);
            }
        });

        eventually(() -> adders.isEmpty() && !controller().busy());

        assertThat(rig.log).isEmpty();
    }

    /** What a controller does on its own thread is no news to it. */
    private static void stopElsewhere(Bundle bundle) {
        CompletableFuture.runAsync(() -> assertThatCode(bundle::stop).doesNotThrowAnyException())
                .join();
    }

    @Test
    void configAdminHoldsTheChoiceAndTheSettings() throws Exception {
        rig.close();
        rig = new Rig(launcher ->
                launcher.framework(kind).withConfigAdmin().property("juggle.controller.foreground.idleMillis", "7"));
        rig.juggler().useController("foreground", Map.of("settleMillis", "123"));
        assertThatThrownBy(() -> rig.juggler().useController("foreground", Map.of("settleMillis", "-1")))
                .hasMessageContaining("must be a number");
        assertThatThrownBy(() -> rig.juggler().useController("adaptive", Map.of("led", "1")))
                .hasMessageContaining("no setting 'led'");
        rig.bundle("org.juggle.extender").stop();
        rig.bundle("org.juggle.extender").start();
        assertThat(controller().settings()).containsOnly(entry("settleMillis", 123.0), entry("idleMillis", 7.0));

        configure(Map.of("controller", "adaptive", "adaptive.lead", 3));
        eventually(() -> controller().settings().getOrDefault("lead", 0.0) == 3);
    }

    /** By reflection, as Config Admin's classes are its bundle's own. */
    private void configure(Map<String, Object> values) throws Exception {
        String api = "org.osgi.service.cm.";
        ServiceReference<?> admin = rig.context.getAllServiceReferences(api + "ConfigurationAdmin", null)[0];
        Object configuration = admin.getBundle()
                .loadClass(api + "ConfigurationAdmin")
                .getMethod("getConfiguration", String.class, String.class)
                .invoke(rig.context.getService(admin), "org.juggle.controller", "?");
        admin.getBundle()
                .loadClass(api + "Configuration")
                .getMethod("update", Dictionary.class)
                .invoke(configuration, new Hashtable<>(values));
    }
}
