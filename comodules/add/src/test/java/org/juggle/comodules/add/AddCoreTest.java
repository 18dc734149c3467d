package org.juggle.comodules.add;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.IntStream;
import org.juggle.testbench.CoreBench;
import org.junit.jupiter.api.Test;

class AddCoreTest {
    @Test
    void addsAsJavaDoes() throws Exception {
        int[] edges = {0, 1, -1, Integer.MAX_VALUE, Integer.MIN_VALUE, 0xFFFF};
        int[] values =
                IntStream.concat(IntStream.of(edges), new Random(1).ints(30)).toArray();
        try (CoreBench bench = new CoreBench("add_r0.bit")) {
            for (int a : values) {
                for (int b : values) {
                    bench.region().write(0, a);
                    bench.region().write(4, b);
                    assertThat(bench.region().read(8)).isEqualTo(a + b);
                }
            }
            bench.reset();
            assertThat(bench.region().read(8)).isZero();
        }
    }
}
