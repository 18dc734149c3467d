package org.juggle.comodules.tdes;

import org.juggle.comodule.CoreId;
import org.juggle.comodule.Region;
import org.juggle.comodules.cipher.DesCore;
import org.juggle.comodules.cipher.EcbDriver;

/** Drives {@code tdes_core.v} for {@code tdes}. */
@CoreId("TDES")
public final class TripleDesDriver extends EcbDriver {
    public TripleDesDriver(Region region) {
        super(new DesCore(region, DesCore.TRIPLE));
    }
}
