package org.juggle.system.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.Tuple;
import org.juggle.controller.CallStatistics;
import org.juggle.controller.JuggleException;
import org.juggle.controller.JuggleRequest;
import org.juggle.controller.ServiceStatus;
import org.juggle.controller.Session;
import org.juggle.controller.Side;
import org.juggle.fixtures.api.ChainCipher;
import org.juggle.fixtures.impl.JavaChain;
import org.juggle.framework.Launcher;
import org.juggle.system.support.Ciphers;
import org.juggle.system.support.Rig;
import org.juggle.system.support.TestBundle;
import org.osgi.framework.Bundle;

/**
 * Random histories of three co-modules that compete for two regions, against the Java class and a model of
 * the floor.
 */
class ModelTest {
    private static final List<String> NAMES = List.of("a", "b", "c");
    private static final List<String> FAULTS =
            List.of("port-stall", "port-deaf", "crc-error", "hung-core", "dma-error", "lost-completion");

    enum Act {
        CALL,
        OPEN,
        CLOSE,
        JUGGLE,
        RELEASE,
        FAULT,
        INSTALL,
        UPDATE,
        UNINSTALL
    }

    record Action(Act act, String service, int seed) {}

    /** A session, and the Java class that has had the same calls. */
    private record Pair(Session<ChainCipher> session, ChainCipher alone, Object revision) {}

    private static final class Module {
        Bundle bundle;
        Object revision;
        boolean inHardware;
        final List<Pair> pairs = new ArrayList<>();
    }

    private final Map<String, Module> modules = new TreeMap<>();
    private Rig rig;
    private int faultsArmed;

    @Provide
    Arbitrary<List<Action>> histories() {
        Arbitrary<Act> acts = Arbitraries.frequency(
                Tuple.of(14, Act.CALL),
                Tuple.of(2, Act.OPEN),
                Tuple.of(1, Act.CLOSE),
                Tuple.of(6, Act.JUGGLE),
                Tuple.of(1, Act.RELEASE),
                Tuple.of(2, Act.FAULT),
                Tuple.of(2, Act.INSTALL),
                Tuple.of(1, Act.UPDATE),
                Tuple.of(1, Act.UNINSTALL));
        return Combinators.combine(acts, Arbitraries.of(NAMES), Arbitraries.integers())
                .as(Action::new)
                .list()
                .ofMinSize(50)
                .ofMaxSize(80);
    }

    @Property(seed = "2011", tries = 10, edgeCases = EdgeCasesMode.NONE, shrinking = ShrinkingMode.OFF)
    void everyHistoryAgreesWithTheModel(@ForAll("histories") List<Action> history) throws Exception {
        modules.clear();
        faultsArmed = 0;
        try (Rig started = new Rig(Launcher::withoutCoModules)) {
            rig = started;
            for (String name : NAMES) {
                modules.put(name, new Module());
                apply(new Action(Act.INSTALL, name, 0));
            }
            for (Action action : history) {
                apply(action);
                assertThat(rig.floor().values())
                        .as("after %s", action)
                        .containsExactlyInAnyOrderElementsOf(inHardware());
            }
        }
    }

    private List<String> inHardware() {
        return NAMES.stream().filter(name -> modules.get(name).inHardware).toList();
    }

    private void apply(Action action) throws Exception {
        String name = action.service;
        Module module = modules.get(name);
        Random random = new Random(action.seed);
        TestBundle jar = TestBundle.chain(name, "tdes_r0.bit", "tdes_r1.bit");
        if (module.bundle == null && action.act != Act.CALL) {
            assertThatThrownBy(() -> rig.juggler().juggle(name)).hasMessageContaining("no service");
            module.bundle = rig.install(jar);
            revise(module);
            open(name, random);
            return;
        }
        switch (action.act) {
            case CALL -> call(name, random);
            case OPEN, INSTALL -> open(name, random);
            case CLOSE -> {
                Pair closed = module.pairs.remove(random.nextInt(module.pairs.size()));
                closed.session.close();
                module.pairs.add(new Pair(closed.session, closed.alone, "closed"));
            }
            case JUGGLE ->
                juggle(
                        name,
                        NAMES.stream()
                                .filter(other -> !other.equals(name)
                                        && modules.get(other).bundle != null
                                        && random.nextInt(3) == 0)
                                .toList());
            case RELEASE -> {
                rig.juggler().release(name);
                module.inHardware = false;
            }
            case FAULT -> {
                rig.juggler().injectFault(FAULTS.get(random.nextInt(FAULTS.size())), null, random.nextInt(2000));
                faultsArmed++;
            }
            case UPDATE -> {
                module.bundle.update(jar.stream());
                revise(module);
                open(name, random);
            }
            case UNINSTALL -> {
                module.bundle.uninstall();
                module.bundle = null;
                revise(module);
            }
        }
    }

    private static void revise(Module module) {
        module.revision = new Object();
        module.inHardware = false;
    }

    private void open(String name, Random random) throws JuggleException {
        Module module = modules.get(name);
        Pair pair = new Pair(rig.session(ChainCipher.class, name), new JavaChain(), module.revision);
        byte[] key = Ciphers.bytes(random, 24);
        // In Java, so that the classes are loaded while their bundle is there.
        rig.juggler().keepInJava(name, 0, true);
        for (ChainCipher cipher : List.of(pair.session.service(), pair.alone)) {
            cipher.init(key, new byte[8]);
            cipher.encrypt(new byte[8]);
        }
        rig.juggler().keepInJava(name, 0, false);
        module.pairs.add(pair);
    }

    /** Every session is called, also the closed ones and those of a bundle that has gone. */
    private void call(String name, Random random) throws JuggleException {
        Module module = modules.get(name);
        for (Pair pair : module.pairs) {
            byte[] blocks = Ciphers.bytes(random, 8 + 8 * random.nextInt(40));
            boolean goesToHardware = module.inHardware && pair.revision == module.revision;
            ServiceStatus before = module.bundle == null ? null : rig.status(name);
            assertThat(pair.session.service().encrypt(blocks)).isEqualTo(pair.alone.encrypt(blocks));
            if (before != null) {
                boolean faulted = rig.status(name).faults() > before.faults();
                assertThat(!faulted || (goesToHardware && faultsArmed-- > 0))
                        .as("a fault has a cause")
                        .isTrue();
                assertThat(rig.calls(name, Side.FPGA) - before.total(Side.FPGA, CallStatistics::count))
                        .isEqualTo(goesToHardware && !faulted ? 1 : 0);
                module.inHardware &= !faulted;
            }
        }
    }

    private void juggle(String name, List<String> evicted) {
        boolean hasRoom = modules.get(name).inHardware
                || inHardware().stream()
                                .filter(other -> !evicted.contains(other))
                                .count()
                        < 2;
        JuggleException thrown = catchThrowableOfType(
                JuggleException.class,
                () -> rig.juggler()
                        .juggle(JuggleRequest.of(name).evicting(evicted).overridingHold()));
        assertThat(thrown != null && thrown.isRefusal())
                .as("refused: %s", thrown)
                .isEqualTo(!hasRoom);
        if (thrown == null) {
            evicted.forEach(other -> modules.get(other).inHardware = false);
            modules.get(name).inHardware = true;
        } else if (hasRoom) {
            assertThat(faultsArmed--).as("a cause for %s", thrown).isPositive();
            for (String other : evicted) {
                if (thrown.getMessage().contains(other + " could not be put back")) {
                    assertThat(faultsArmed--).isPositive();
                    modules.get(other).inHardware = false;
                }
            }
        }
    }
}
