package org.juggle.comodules.des;

import org.juggle.comodule.CoreId;
import org.juggle.comodule.Region;
import org.juggle.comodules.cipher.DesCore;
import org.juggle.comodules.cipher.EcbDriver;

/** Drives {@code des_core.v} for {@code des}. */
@CoreId("DES ")
public final class DesDriver extends EcbDriver {
    public DesDriver(Region region) {
        super(new DesCore(region, DesCore.SINGLE));
    }
}
