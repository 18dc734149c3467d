package org.juggle.examples.compiled;

/** A filter with a finite impulse response, for one channel of 16-bit audio. */
public interface FirCompiled {
    int TAPS = 32;

    /** Sets this session's coefficients, in units of 2<sup>-15</sup>. The first is for the newest sample. */
    void setTaps(short[] taps);

    /** Filters the next samples in place. Results are rounded down, and saturate. */
    void filter(short[] samples);
}
