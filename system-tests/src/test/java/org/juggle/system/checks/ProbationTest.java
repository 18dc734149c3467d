package org.juggle.system.checks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.juggle.controller.JuggleRequest;
import org.juggle.controller.Probation;
import org.juggle.fixtures.api.Terms;
import org.juggle.fixtures.impl.TermsDriver;
import org.juggle.system.support.Rig;
import org.juggle.system.support.TestBundle;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A core with a mistake of its own. */
class ProbationTest {
    @TempDir
    Path state;

    private Rig start(TestBundle bundle) throws Exception {
        Rig rig = new Rig(launcher -> launcher.withState(state));
        rig.install(bundle);
        rig.framework.awaitRestored();
        return rig;
    }

    private static void call(Rig rig, int times) {
        Terms terms = rig.service(Terms.class, "terms");
        for (int value = 0; value < times; value++) {
            assertThat(terms.sum(value)).isEqualTo(value);
        }
    }

    /** The same words, under another date. */
    private static TestBundle withAnotherBitstream() {
        byte[] file = TestBundle.resource("add_r0.bit");
        file[20] ^= 1;
        return TestBundle.terms().file("add_r0.bit", file);
    }

    @Test
    void aNewBitstreamRunsOnBothSidesAtFirstAndItsProgressOutlastsARestart() throws Exception {
        try (Rig rig = start(TestBundle.terms())) {
            rig.juggler().juggle("add");
            assertThat(rig.status("add").probation()).as("of Juggle's own core").isEmpty();
            rig.juggler().juggle(JuggleRequest.of("terms").into("r0").evicting(List.of("add")));
            call(rig, 1250);
            assertThat(rig.status("terms").probation()).contains(new Probation(1250, 0.25));
        }
        try (Rig rig = start(TestBundle.terms())) {
            call(rig, 3749);
            assertThat(rig.status("terms").probation().orElseThrow().calls()).isEqualTo(4999);
            call(rig, 2);
            assertThat(rig.status("terms").probation()).isEmpty();
            assertThat(rig.status("terms").selfTests()).isEqualTo(1);
        }
        try (Rig rig = start(TestBundle.terms())) {
            assertThat(rig.floor()).isEqualTo(Map.of("r0", "terms"));
            assertThat(rig.status("terms").probation()).isEmpty();
        }
        try (Rig rig = start(withAnotherBitstream())) {
            assertThat(rig.status("terms").probation()).contains(new Probation(0, 0));
        }
    }

    @Test
    void aMistakeKeepsTheBitstreamOutUntilAPersonLetsItBackOrItIsReplaced() throws Exception {
        try (Rig rig = start(TestBundle.terms())) {
            rig.juggler().juggle(JuggleRequest.of("terms").into("r0"));
            call(rig, 10);
            assertThat(rig.service(Terms.class, "terms").sum(TermsDriver.RARE)).isEqualTo(TermsDriver.RARE);
            assertThat(rig.floor()).isEmpty();
        }
        try (Rig rig = start(TestBundle.terms())) {
            assertThat(rig.status("terms").keptOut().orElseThrow()).contains("sum", "again after a reload");
            assertThatThrownBy(
                            () -> rig.juggler().juggle(JuggleRequest.of("terms").into("r1")))
                    .hasMessageContainingAll("kept out", "--force");

            rig.juggler().juggle(JuggleRequest.of("terms").into("r0").overridingHold());
            assertThat(rig.status("terms").keptOut()).isEmpty();
            assertThat(rig.status("terms").probation()).contains(new Probation(0, 0));
            assertThat(rig.service(Terms.class, "terms").sum(TermsDriver.RARE)).isEqualTo(TermsDriver.RARE);
            assertThat(rig.status("terms").keptOut()).isPresent();
        }
        try (Rig rig = start(withAnotherBitstream())) {
            assertThat(rig.status("terms").keptOut()).isEmpty();
        }
    }

    @Test
    void anUpsetThatAReloadMendsKeepsNothingOut() throws Exception {
        try (Rig rig = start(TestBundle.terms())) {
            rig.juggler().juggle("terms");
            rig.juggler().injectFault("wrong-answers", null, 0);
            call(rig, 3);

            assertThat(rig.status("terms").faults()).isEqualTo(1);
            assertThat(rig.status("terms").keptOut()).isEmpty();
        }
    }

    @Test
    void aSampleThatFindsAMistakeAfterTheProbationKeepsItOutToo() throws Exception {
        try (Rig rig = start(TestBundle.terms().tested())) {
            rig.juggler().juggle("terms");
            call(rig, 1);
            Terms terms = rig.service(Terms.class, "terms");

            Rig.eventually(() ->
                    terms.sum(TermsDriver.RARE) != 0 && rig.status("terms").faults() == 1);

            assertThat(rig.status("terms").keptOut()).isPresent();
            assertThat(rig.status("terms").lastFault().orElseThrow()).contains("its caller has had the core's result");
        }
    }
}
