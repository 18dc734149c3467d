package org.juggle.system.checks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.juggle.controller.CallStatistics;
import org.juggle.controller.Side;
import org.juggle.fixtures.api.BiasedAdder;
import org.juggle.fixtures.api.Terms;
import org.juggle.fixtures.impl.JavaTerms;
import org.juggle.system.support.OnFelix;
import org.juggle.system.support.TestBundle;
import org.junit.jupiter.api.Test;

/** State follows its session, and goes to no other. */
class ReplayTest extends OnFelix {
    private Terms session() throws Exception {
        return rig.session(Terms.class, "terms").service();
    }

    @Test
    void settersWithAnIndexAndOnesThatAddUpFollowEachOfTwoSessions() throws Exception {
        rig.install(TestBundle.terms().tested());
        List<Terms> sessions = List.of(session(), session());
        List<Terms> alone = List.of(new JavaTerms(), new JavaTerms());
        juggler.juggle("terms");

        for (int step = 0; step < 400; step++) {
            int which = random.nextInt(4) / 3;
            int index = random.nextInt(2);
            int value = random.nextInt(1000);
            for (Terms terms : List.of(sessions.get(which), alone.get(which))) {
                if (step % 7 == 0) {
                    terms.raise(value);
                } else {
                    terms.setTerm(index, value);
                }
            }
            assertThat(sessions.get(which).sum(step)).isEqualTo(alone.get(which).sum(step));
        }
        assertThat(rig.calls("terms", Side.FPGA)).isEqualTo(400);
    }

    @Test
    void aHistoryStaysShortWhereEarlierCallsNoLongerMatter() throws Exception {
        rig.install(TestBundle.terms().tested());
        Terms terms = session();
        juggler.juggle("terms");
        terms.setTerm(0, 100);
        assertThat(terms.sum(0)).isEqualTo(100);

        for (int value = 0; value <= 20_000; value++) {
            terms.setTerm(1, value);
        }

        assertThat(terms.sum(1)).isEqualTo(20_101);
        assertThat(rig.calls("terms", Side.FPGA)).isEqualTo(2);
    }

    @Test
    void aSessionWhoseHistoryCannotBeShortenedStaysInJavaAndSaysWhy() throws Exception {
        rig.install(TestBundle.terms().tested());
        Terms terms = session();
        juggler.juggle("terms");

        for (int call = 0; call < 5_000; call++) {
            terms.raise(1);
        }

        assertThat(terms.sum(0)).isEqualTo(5_000);
        assertThat(rig.status("terms").lastDeclined().orElseThrow()).contains("keep=\"latest\"", "<export>");
    }

    @Test
    void aSetterThatThrowsHalfwayKeepsItsSessionInJavaAndOneThatChangedNothingDoesNot() throws Exception {
        rig.install(TestBundle.terms().tested());
        Terms terms = session();
        juggler.juggle("terms");

        assertThatThrownBy(() -> terms.setTerm(2, 5)).isInstanceOf(IndexOutOfBoundsException.class);
        assertThat(terms.sum(1)).isEqualTo(1);
        assertThatThrownBy(() -> terms.setBoth(5, -1)).isInstanceOf(IndexOutOfBoundsException.class);
        assertThat(terms.sum(1)).isEqualTo(6);

        assertThat(List.of(rig.calls("terms", Side.FPGA), rig.calls("terms", Side.JAVA)))
                .containsOnly(1L);
    }

    @Test
    void aCoreThatIsNotKnownToForgetIsRewrittenForEachNewSessionAndOnlyThen() throws Exception {
        rig.install(TestBundle.adder("leaky", "add_r0.bit").without(TestBundle.noteThatItForgets("add_r0.bit")));
        long rewrite = juggler.juggle("leaky").writeCycles();
        BiasedAdder one = rig.session(BiasedAdder.class, "leaky").service();
        BiasedAdder other = rig.session(BiasedAdder.class, "leaky").service();

        for (BiasedAdder session : List.of(one, one, other, other, other, one)) {
            assertThat(session.add(1, 2)).isEqualTo(3);
        }

        assertThat((double) rig.status("leaky").total(Side.FPGA, CallStatistics::cycles) / rewrite)
                .isBetween(2.0, 2.1);
    }
}
