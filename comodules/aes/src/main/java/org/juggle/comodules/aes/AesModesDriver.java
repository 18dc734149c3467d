package org.juggle.comodules.aes;

import org.juggle.comodule.CoreId;
import org.juggle.comodule.Region;
import org.juggle.comodules.cipher.ModesDriver;

/** Drives {@code aes_core.v} for {@code aes-modes}. */
@CoreId("AES ")
public final class AesModesDriver extends ModesDriver {
    public AesModesDriver(Region region) {
        super(new AesCore(region));
    }
}
