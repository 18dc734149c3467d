package org.juggle.controllers.adaptive;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.juggle.controller.Room;
import org.junit.jupiter.api.Test;

class ClaimTest {
    private static final Room ROOM = new Room("r0", 1, List.of());

    private final Claim claim = new Claim();

    private void stay(double earnedJuggles) {
        claim.beginStay(ROOM, 1000);
        claim.earn(earnedJuggles * 1000);
        claim.endStay();
    }

    @Test
    void aLeadStartsFromZeroHoweverFarBehindItWas() {
        claim.compete(ROOM, 0, 1e9);
        claim.compete(ROOM, 30, 10);
        claim.compete(ROOM, 5, 0);
        assertThat(claim.leadNanos(ROOM)).isEqualTo(25);
    }

    @Test
    void staysThatDoNotPayDoubleTheLeadNeededAndRichOnesHalveIt() {
        stay(0.9);
        stay(0.9);
        assertThat(claim.patience()).isEqualTo(4);
        stay(2);
        assertThat(claim.patience()).isEqualTo(4);
        stay(100);
        assertThat(claim.patience()).isEqualTo(2);
    }

    @Test
    void aLongGoodRecordForgivesOnlyAFewBadStays() {
        for (int good = 0; good < 100; good++) {
            stay(2);
        }
        stay(0);
        stay(0);
        stay(0);
        assertThat(claim.patience()).isEqualTo(1);
        stay(0);
        assertThat(claim.patience()).isEqualTo(2);
    }
}
