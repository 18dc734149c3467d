package org.juggle.controller;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CostModelTest {
    private static SizeClass timed(Side side, long bytes, double nanos) {
        return new SizeClass("run", side, Long.highestOneBit(bytes), 1, bytes, (long) nanos, bytes, nanos, 1, 0);
    }

    private static SizeClass copies(long bytes, double nanos, int runs, double spread) {
        return new SizeClass("run", Side.FPGA, Long.highestOneBit(bytes), 0, 0, 0, bytes, nanos, runs, spread);
    }

    @Test
    void aSizeThatOnlyCopiesHaveTimedDoesNotRaiseTheBreakEven() {
        CostModel costs = new CostModel(List.of(
                timed(Side.JAVA, 35_840, 1_200_000), timed(Side.FPGA, 35_840, 100_000), copies(32_767, 95_000, 1, 0)));
        assertThat(costs.breakEven().orElseThrow()).isLessThan(4096);
    }

    @Test
    void aMethodThatHasNeverRunInHardwareDoesNotRaiseTheBreakEven() {
        SizeClass untried = new SizeClass("other", Side.JAVA, 32_768, 40, 40 * 32_768, 0, 32_768, 1_100_000, 8, 0);
        CostModel costs =
                new CostModel(List.of(timed(Side.JAVA, 35_840, 1_200_000), timed(Side.FPGA, 35_840, 100_000), untried));
        assertThat(costs.breakEven().orElseThrow()).isLessThan(4096);
    }

    @Test
    void hardwareThatIsLevelKeepsUpWithoutBreakingEven() {
        SizeClass inJava = timed(Side.JAVA, 4096, 1_000_000);
        CostModel level = new CostModel(List.of(inJava, copies(4096, 1_050_000, 8, 0)));
        assertThat(level.breakEven()).isEmpty();
        assertThat(level.hardwareKeepsUpFrom(4000)).isTrue();
        assertThat(new CostModel(List.of(inJava, copies(4096, 1_200_000, 8, 0))).hardwareKeepsUpFrom(4000))
                .isFalse();
    }

    @ParameterizedTest
    @CsvSource({"111000000, 1, 0, false", "3000000, 3, 0.1, true", "1600000, 8, 0, false", "3000000, 3, 0.8, false"})
    void aLossIsClearOnlyAfterWarmCallsThatAgreeAndAreWellBehind(
            double nanos, int runs, double spread, boolean isClear) {
        CostModel costs = new CostModel(List.of(timed(Side.JAVA, 4096, 1_400_000), copies(4096, nanos, runs, spread)));
        assertThat(costs.hardwareClearlyLoses()).isEqualTo(isClear);
    }

    /** Java takes 10 ns a byte, and hardware 2 us and 1 ns a byte. */
    private static final CostModel LINEAR = new CostModel(List.of(
            timed(Side.JAVA, 16, 160),
            timed(Side.JAVA, 4096, 40_960),
            timed(Side.FPGA, 16, 2016),
            timed(Side.FPGA, 4096, 6096)));

    @Test
    void interpolatesBetweenTimedSizesAndBoundsBeyondThem() {
        assertThat(LINEAR.leastNanos("run", Side.FPGA, 1000)).isCloseTo(3000, within(0.01));
        assertThat(LINEAR.leastNanos("run", Side.FPGA, 8192)).isEqualTo(6096);
        assertThat(LINEAR.mostNanos("run", Side.FPGA, 8192)).isEqualTo(12_192);
        assertThat(LINEAR.mostNanos("other", Side.FPGA, 16)).isInfinite();
    }

    @Test
    void theBreakEvenIsWhereHardwareIsATenthFaster() {
        // 10 n > 1.1 (2000 + n)
        assertThat(LINEAR.breakEven()).hasValue(248);
    }

    @Test
    void thereIsNoneUntilHardwareHasWon() {
        assertThat(new CostModel(List.of(timed(Side.JAVA, 4096, 40_960))).breakEven())
                .isEmpty();
        assertThat(new CostModel(List.of(timed(Side.JAVA, 4096, 400), timed(Side.FPGA, 4096, 6096))).breakEven())
                .isEmpty();
    }

    @Test
    void oneSlowCallDoesNotSpoilItsSize() {
        CostModel costs = new CostModel(List.of(
                timed(Side.JAVA, 1024, 40_000),
                timed(Side.JAVA, 4096, 160_000),
                timed(Side.FPGA, 1024, 7_000_000),
                timed(Side.FPGA, 4096, 11_000)));
        assertThat(costs.mostNanos("run", Side.FPGA, 1024)).isEqualTo(11_000);
        assertThat(costs.breakEven().orElseThrow()).isLessThan(1024);
    }

    @Test
    void callsWithoutASizeBreakEvenAtZero() {
        assertThat(new CostModel(List.of(timed(Side.JAVA, 0, 9000), timed(Side.FPGA, 0, 2000))).breakEven())
                .hasValue(0);
    }
}
