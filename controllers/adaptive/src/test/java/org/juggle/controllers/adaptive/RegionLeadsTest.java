package org.juggle.controllers.adaptive;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.juggle.controller.Room;
import org.junit.jupiter.api.Test;

class RegionLeadsTest {
    private static final Room ROOM = new Room("r0", 1, List.of(), List.of());

    private final RegionLeads regionLeads = new RegionLeads();

    private void stay(double earnedJuggles) {
        regionLeads.beginStay(ROOM, 1000);
        regionLeads.earn(earnedJuggles * 1000);
        regionLeads.endStay();
    }

    @Test
    void aLeadStartsFromZeroHoweverFarBehindItWas() {
        regionLeads.compete(ROOM, 0, 1e9);
        regionLeads.compete(ROOM, 30, 10);
        regionLeads.compete(ROOM, 5, 0);
        assertThat(regionLeads.leadNanos(ROOM)).isEqualTo(25);
    }

    @Test
    void staysThatDoNotPayDoubleTheLeadNeededAndRichOnesHalveIt() {
        stay(0.9);
        stay(0.9);
        assertThat(regionLeads.patience()).isEqualTo(4);
        stay(2);
        assertThat(regionLeads.patience()).isEqualTo(4);
        stay(100);
        assertThat(regionLeads.patience()).isEqualTo(2);
    }

    @Test
    void aLongGoodRecordForgivesOnlyAFewBadStays() {
        for (int good = 0; good < 100; good++) {
            stay(2);
        }
        stay(0);
        stay(0);
        stay(0);
        assertThat(regionLeads.patience()).isEqualTo(1);
        stay(0);
        assertThat(regionLeads.patience()).isEqualTo(2);
    }
}
