package org.juggle.system.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Hashtable;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.juggle.controller.Controller;
import org.juggle.controller.JuggleRequest;
import org.juggle.controller.Juggler;
import org.juggle.controller.ServiceStatus;
import org.juggle.fixtures.api.BiasedAdder;
import org.juggle.framework.LaunchException;
import org.juggle.framework.Launcher;
import org.juggle.framework.socket.ShellClient;
import org.juggle.services.math.AddService;
import org.juggle.services.math.MulService;
import org.juggle.system.support.Rig;
import org.juggle.system.support.Run;
import org.juggle.system.support.Service;
import org.juggle.system.support.TestBundle;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StateTest {
    @TempDir
    Path folder;

    private Rig start(UnaryOperator<Launcher> options) throws LaunchException {
        Rig rig = new Rig(launcher -> options.apply(launcher.withState(folder).withConfigAdmin()));
        rig.framework.awaitRestored();
        return rig;
    }

    private Rig start() throws LaunchException {
        return start(launcher -> launcher);
    }

    @Test
    void aChangeThatCannotBeSavedFailsAndSaysThatItWasMade() throws Exception {
        try (Rig rig = start()) {
            Path inTheWay = Files.createDirectory(folder.resolve("state.json.new"));
            Juggler juggler = rig.juggler();
            for (ThrowingCallable change : List.<ThrowingCallable>of(
                    () -> juggler.juggle("add"),
                    () -> juggler.setSmallestCall("add", 8),
                    () -> juggler.keepInJava("mul", 0, true),
                    () -> juggler.useController("adaptive", Map.of()),
                    () -> juggler.release("add"))) {
                assertThatThrownBy(change).hasMessageContainingAll("a restart would lose it", "state.json");
            }

            Files.delete(inTheWay);
            juggler.juggle("mul");
            assertThat(folder.resolve("state.json")).content().contains("adaptive", "mul");
        }
    }

    @Test
    void theRegionsOfAServiceComeBackButForOneThatFaulted() throws Exception {
        try (Rig rig = start()) {
            rig.juggler().juggle(JuggleRequest.of("add").inRegions(4));
            rig.juggler().juggle(JuggleRequest.of("add").inRegions(3));
            rig.juggler().injectFault("hung-core", "r0", 0);
            rig.service(AddService.class, "add").add(1, 2);
            Rig.eventually(() -> !Files.readString(folder.resolve("state.json")).contains("\"r0\""));
        }
        try (Rig rig = start()) {
            assertThat(rig.floor()).isEqualTo(Map.of("r1", "add", "r2", "add"));
            assertThat(rig.status("add").pinned()).isTrue();
        }
    }

    @Test
    void whatAPersonChoseComesBackAndWhatTheyUndidDoesNot() throws Exception {
        try (Rig rig = start()) {
            Juggler juggler = rig.juggler();
            juggler.juggle("add");
            juggler.juggle("mul");
            juggler.juggle(
                    JuggleRequest.of("tdes").into("r2").evicting(List.of("add")).verifying());
            juggler.setSmallestCall("tdes", 512);
            juggler.release("mul");
            rig.install(TestBundle.hardwareOnlyAdder("bare", "add_r0.bit"));
            juggler.juggle("bare");
            long mail = rig.install(new TestBundle("mail")).getBundleId();
            juggler.keepInJava("tdes", mail, true);
            juggler.keepInJava("mul", mail, true);
            juggler.keepInJava("mul", mail, false);
            juggler.useController("adaptive", Map.of("lead", "3"));
            juggler.useController("foreground", Map.of("settleMillis", "7"));
            assertThatThrownBy(this::start).hasMessageContaining("another Juggle uses it");
        }
        try (Rig rig = start()) {
            assertThat(rig.floor()).isEqualTo(Map.of("r2", "tdes"));
            assertThat(rig.log).singleElement().asString().startsWith("the pin of bare in r0 cannot be restored until");
            long mail = rig.install(new TestBundle("mail")).getBundleId();
            assertThat(rig.status("tdes"))
                    .extracting(
                            ServiceStatus::pinned,
                            ServiceStatus::verified,
                            ServiceStatus::smallestCall,
                            ServiceStatus::keptInJava)
                    .containsExactly(true, true, 512L, List.of(mail));
            assertThat(rig.status("mul").keptInJava()).isEmpty();
            assertThat(rig.juggler().snapshot().controller().settings()).containsEntry("settleMillis", 7.0);

            // A late co-module gets its region from whatever a controller has put there.
            Controller eager = controls -> {
                if (controls.snapshot().services().stream()
                        .allMatch(service -> service.juggles() == 0 || service.pinned())) {
                    controls.juggle(JuggleRequest.of("mul").into("r01"));
                }
            };
            rig.context.registerService(Controller.class, eager, new Hashtable<>(Map.of(Controller.NAME, "eager")));
            rig.juggler().useController("eager", Map.of());
            Rig.eventually(() -> rig.status("mul").region().isPresent());
            rig.install(TestBundle.hardwareOnlyAdder("bare", "add_r0.bit"));
            Rig.eventually(() -> rig.reference(BiasedAdder.class, "bare").isPresent());
        }
        try (Rig rig = start()) {
            assertThat(rig.log).anyMatch(line -> line.startsWith("nothing steers, as there is no controller 'eager'"));
        }
        try (Rig rig = start(launcher -> launcher.controller("adaptive"))) {
            assertThat(rig.juggler().snapshot().controller().settings()).containsEntry("lead", 3.0);
        }
    }

    @Test
    void aPinThatCannotBeRestoredIsLoggedAndKeptUntilItsRegionIsGivenAway() throws Exception {
        try (Rig rig = start()) {
            rig.juggler().juggle(JuggleRequest.of("add").into("r1"));
            rig.juggler().juggle(JuggleRequest.of("mul").into("r2"));
        }
        try (Rig rig = start(launcher -> launcher.board("virtual-single"))) {
            assertThat(rig.log)
                    .hasSize(2)
                    .anyMatch(line -> line.startsWith("the pin of add in r1 cannot be restored, so it runs in Java: "));
            assertThat(rig.service(AddService.class, "add").add(1, 2)).isEqualTo(3);
        }
        try (Rig rig = start()) {
            assertThat(rig.floor()).isEqualTo(Map.of("r1", "add", "r2", "mul"));
            rig.bundle("org.juggle.add").stop();
            rig.juggler().juggle(JuggleRequest.of("des").into("r01"));
            assertThat(folder.resolve("state.json"))
                    .content()
                    .contains("\"des\"", "\"mul\"")
                    .doesNotContain("\"add\"");

            rig.juggler().injectFault("hung-core", "r2", 0);
            rig.service(MulService.class, "mul").mul(2, 3);
            Rig.eventually(() -> !Files.readString(folder.resolve("state.json")).contains("\"mul\""));
        }
    }

    @Test
    void aKillInMidWriteLeavesAWholeState() throws Exception {
        Path file = folder.resolve("state/state.json");
        try (Service service =
                        Service.headless(folder, "--state", "state", "-c", "juggle tdes; juggle:route tdes 0 java");
                ShellClient client = ShellClient.connect(folder.resolve("s"))) {
            CompletableFuture.runAsync(() -> assertThatThrownBy(() -> client.execute(
                    "while { true } { juggle:route add 0 java; juggle:route add 0 fpga }",
                    new PrintStream(OutputStream.nullOutputStream()),
                    System.err)));
            for (int changes = 0; changes < 20; changes++) {
                boolean routed = changes % 2 == 0;
                Rig.eventually(() -> {
                    String text = Files.readString(file);
                    assertThat(text).endsWith("}\n");
                    return text.contains("\"add\"") == routed;
                });
            }
            Run.juggle(folder, "run", "--state", "state", "-c", "lb").failedInOneLine(1, "another Juggle uses it");
            assertThat(service.process.isAlive()).isTrue();
        }
        Files.writeString(file.resolveSibling("state.json.new"), "{\"version\": 1, \"pi");

        Run next = Run.juggle(folder, "run", "--state", "state", "-c", "juggle:stats tdes --json")
                .succeeded();
        assertThat(next.err()).isEmpty();
        assertThat(next.out()).contains("\"region\":\"r0\"", "\"pinned\":true", "\"keptInJava\":[0]");
    }
}
