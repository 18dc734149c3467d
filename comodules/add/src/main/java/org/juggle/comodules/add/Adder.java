package org.juggle.comodules.add;

import org.juggle.services.math.AddService;

/** The Java side. */
public final class Adder implements AddService {
    @Override
    public int add(int a, int b) {
        return a + b;
    }
}
