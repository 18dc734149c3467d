package org.juggle.examples.gcd;

import org.juggle.comodule.driver.Core;
import org.juggle.comodule.driver.From;
import org.juggle.comodule.driver.Hls;
import org.juggle.comodule.driver.Register;
import org.juggle.comodule.driver.To;

/**
 * Drives {@code gcd_core.v}. For a core from HLS, these addresses come from its {@code _hw.h}. Such a core has no id.
 */
@Core("gcd")
abstract class GcdHardware implements Gcd {
    @Register(words = 2)
    static final int RESULT = 0x10;

    @Register(words = 2)
    static final int A = 0x1C;

    @Register(words = 2)
    static final int B = 0x28;

    @Hls
    @From(RESULT)
    abstract long polling(@To(A) long a, @To(B) long b);

    @Override
    public final int of(int a, int b) {
        return (int) polling(Integer.toUnsignedLong(a), Integer.toUnsignedLong(b));
    }

    @Override
    @Hls(interrupt = true)
    @From(RESULT)
    public abstract long ofLongs(@To(A) long a, @To(B) long b);
}
