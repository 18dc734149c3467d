package org.juggle.comodules.mul;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.Random;
import org.juggle.testbench.CoreBench;
import org.junit.jupiter.api.Test;

class MulCoreTest {
    @Test
    void multipliesAsJavaDoesAtOnceAfterEitherOperandIsWritten() throws Exception {
        Random random = new Random(2);
        int[] operands = {Integer.MIN_VALUE, -1};
        try (CoreBench bench = new CoreBench("mul_r23.bit")) {
            bench.writeWords(
                    0,
                    ByteBuffer.allocate(8)
                            .putInt(operands[0])
                            .putInt(operands[1])
                            .array());
            for (int i = 0; i < 2000; i++) {
                assertThat(bench.region().read(8)).isEqualTo(operands[0] * operands[1]);
                int which = random.nextInt(2);
                operands[which] = random.nextInt() >> random.nextInt(32);
                bench.region().write(4 * which, operands[which]);
            }
        }
    }
}
