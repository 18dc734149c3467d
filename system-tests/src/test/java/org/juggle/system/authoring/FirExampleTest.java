package org.juggle.system.authoring;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.juggle.controller.Side;
import org.juggle.examples.fir.Filter;
import org.juggle.system.support.Rig;
import org.junit.jupiter.api.Test;

/** Here and not beside its sources, as the filter is part of the distribution that a test needs. */
class FirExampleTest {
    @Test
    void aSignalComesOutAsItsConvolutionWhereverEachPieceIsFiltered() throws Exception {
        Random random = new Random(1);
        try (Rig rig = new Rig(launcher -> launcher.sharePackage(Filter.class.getPackageName() + ";version=1.0"))) {
            rig.framework.startExamples(List.of("fir"));
            rig.juggler().juggle("fir");
            rig.juggler().setBackPressure(30);
            // The second filter's taps are large enough to saturate.
            for (int shift : List.of(20, 16)) {
                Filter filter = rig.session(Filter.class, "fir").service();
                short[] taps = samples(random, Filter.TAPS, shift);
                short[] signal = samples(random, 4000, 16);
                filter.setTaps(taps);
                for (int at = 0, end; at < signal.length; at = end) {
                    end = Math.min(
                            signal.length, at + (random.nextInt(3) == 0 ? random.nextInt(9) : 4 * random.nextInt(60)));
                    short[] piece = Arrays.copyOfRange(signal, at, end);

                    filter.filter(piece);

                    for (int index = 0; index < piece.length; index++) {
                        assertThat(piece[index]).isEqualTo(convolution(taps, signal, at + index));
                    }
                }
            }
            assertThat(List.of(rig.calls("fir", Side.JAVA), rig.calls("fir", Side.FPGA)))
                    .allMatch(calls -> calls > 10);
        }
    }

    private static short[] samples(Random random, int count, int shift) {
        short[] samples = new short[count];
        for (int at = 0; at < count; at++) {
            samples[at] = (short) (random.nextInt() >> shift);
        }
        return samples;
    }

    private static short convolution(short[] taps, short[] signal, int at) {
        BigInteger sum = IntStream.range(0, Math.min(taps.length, at + 1))
                .mapToObj(tap -> BigInteger.valueOf(taps[tap] * signal[at - tap]))
                .reduce(BigInteger.ZERO, BigInteger::add);
        return sum.shiftRight(15)
                .max(BigInteger.valueOf(Short.MIN_VALUE))
                .min(BigInteger.valueOf(Short.MAX_VALUE))
                .shortValueExact();
    }
}
