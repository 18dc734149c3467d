package org.juggle.comodules.des;

import org.juggle.comodule.CoreId;
import org.juggle.comodule.Region;
import org.juggle.comodules.cipher.DesCore;
import org.juggle.comodules.cipher.ModesDriver;

/** Drives {@code des_core.v} for {@code des-modes}. */
@CoreId("DES ")
public final class DesModesDriver extends ModesDriver {
    public DesModesDriver(Region region) {
        super(new DesCore(region, DesCore.SINGLE));
    }
}
