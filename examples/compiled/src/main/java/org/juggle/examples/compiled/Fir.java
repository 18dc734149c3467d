package org.juggle.examples.compiled;

import java.util.Arrays;
import org.juggle.comodule.Accelerate;

/** The sliding window becomes a row of registers, and the sum a tree. */
public final class Fir implements FirCompiled {
    private final short[] taps = new short[TAPS];
    /** The newest sample is the last. */
    private final short[] history = new short[TAPS];

    @Override
    public void setTaps(short[] given) {
        if (given.length != TAPS) {
            throw new IllegalArgumentException("there are " + TAPS + " taps, not " + given.length);
        }
        System.arraycopy(given, 0, taps, 0, TAPS);
    }

    @Accelerate
    @Override
    public void filter(short[] samples) {
        short[] window = Arrays.copyOf(history, TAPS + samples.length);
        System.arraycopy(samples, 0, window, TAPS, samples.length);
        for (int at = 0; at < samples.length; at++) {
            long sum = 0;
            for (int tap = 0; tap < TAPS; tap++) {
                sum += (long) taps[tap] * window[TAPS + at - tap];
            }
            samples[at] = (short) Math.max(Short.MIN_VALUE, Math.min(Short.MAX_VALUE, sum >> 15));
        }
        System.arraycopy(window, samples.length, history, 0, TAPS);
    }
}
