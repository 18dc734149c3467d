package org.juggle.controller;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;

class CostModelTest {
    private static SizeClass timed(Side side, long bytes, double nanos) {
        return new SizeClass("run", side, Long.highestOneBit(bytes), 1, bytes, (long) nanos, bytes, nanos);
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
