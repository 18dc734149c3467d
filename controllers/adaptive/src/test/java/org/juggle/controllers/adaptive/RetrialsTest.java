package org.juggle.controllers.adaptive;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class RetrialsTest {
    private static final long SECOND = 1_000_000_000;

    private final Retrials retrials = new Retrials();

    private boolean isDueAfter(long nanos) {
        return retrials.isDue(0.005, 2e6, nanos);
    }

    @Test
    void aClearLossStandsUntilTheServiceHasWorkedForAnotherTrial() {
        retrials.lost(250e6, false, 0);
        assertThat(isDueAfter(3600 * SECOND)).isFalse();
        retrials.addWorkInJava(101.0 * SECOND);
        assertThat(isDueAfter(0)).isTrue();
    }

    @Test
    void aDoubtfulLossIsTakenAgainSoonButNotForEver() {
        for (int appeal = 0; appeal < 4; appeal++) {
            retrials.lost(250e6, true, 0);
            assertThat(isDueAfter((SECOND << appeal) / 2 - 1)).isFalse();
            assertThat(isDueAfter((SECOND << appeal) / 2)).isTrue();
        }
        retrials.lost(250e6, true, 0);
        assertThat(isDueAfter(3600 * SECOND)).isFalse();
    }
}
