package org.juggle.comodules.tdes;

import org.juggle.comodule.CoreId;
import org.juggle.comodule.Region;
import org.juggle.comodules.cipher.DesCore;
import org.juggle.comodules.cipher.ModesDriver;

/** Drives {@code tdes_core.v} for {@code tdes-modes}. */
@CoreId("TDES")
public final class TripleDesModesDriver extends ModesDriver {
    public TripleDesModesDriver(Region region) {
        super(new DesCore(region, DesCore.TRIPLE));
    }
}
