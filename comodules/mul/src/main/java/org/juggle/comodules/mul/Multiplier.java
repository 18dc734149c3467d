package org.juggle.comodules.mul;

import org.juggle.services.math.MulService;

/** The Java side. */
public final class Multiplier implements MulService {
    @Override
    public int mul(int a, int b) {
        return a * b;
    }
}
