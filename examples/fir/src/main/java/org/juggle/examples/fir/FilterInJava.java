package org.juggle.examples.fir;

import java.util.Arrays;
import java.util.stream.IntStream;

/** The Java side. */
public final class FilterInJava implements Filter {
    private static final int FRACTION_BITS = 15;

    /** The taps, and then the latest samples with the newest last: the core's registers. */
    private final short[] state = new short[2 * TAPS];

    @Override
    public void setTaps(short[] taps) {
        if (taps.length != TAPS) {
            throw new IllegalArgumentException("there are " + TAPS + " taps, not " + taps.length);
        }
        System.arraycopy(taps, 0, state, 0, TAPS);
    }

    @Override
    public void filter(short[] samples) {
        short[] window = Arrays.copyOfRange(state, TAPS, 2 * TAPS + samples.length);
        System.arraycopy(samples, 0, window, TAPS, samples.length);
        for (int at = 0; at < samples.length; at++) {
            long sum = 0;
            for (int tap = 0; tap < TAPS; tap++) {
                sum += (long) state[tap] * window[TAPS + at - tap];
            }
            samples[at] = (short) Math.max(Short.MIN_VALUE, Math.min(Short.MAX_VALUE, sum >> FRACTION_BITS));
        }
        System.arraycopy(window, samples.length, state, TAPS, TAPS);
    }

    public int[] save() {
        return IntStream.range(0, TAPS)
                .map(word -> Short.toUnsignedInt(state[2 * word]) | state[2 * word + 1] << Short.SIZE)
                .toArray();
    }

    public void restore(int[] saved) {
        for (int at = 0; at < state.length; at++) {
            state[at] = (short) (saved[at / 2] >> (at % 2 * Short.SIZE));
        }
    }
}
