package org.juggle.examples.fir;

import org.juggle.comodule.driver.Core;
import org.juggle.comodule.driver.Register;
import org.juggle.comodule.driver.StreamIn;
import org.juggle.comodule.driver.StreamOut;
import org.juggle.comodule.driver.To;

/** Drives {@code fir_core.v}. A call that is no whole number of beats stays in Java, and the state follows it. */
@Core(value = "fir", id = "FIR ", exportsState = true)
abstract class FilterHardware implements Filter {
    @Register(words = TAPS / 2, state = true)
    static final int COEFFICIENTS = 0x00;

    @Register(words = TAPS / 2, state = true)
    static final int HISTORY = 0x40;

    @Override
    public abstract void setTaps(@To(COEFFICIENTS) short[] taps);

    @Override
    public abstract void filter(@StreamIn(multipleOf = 8) @StreamOut short[] samples);
}
