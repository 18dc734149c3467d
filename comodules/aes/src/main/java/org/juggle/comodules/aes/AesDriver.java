package org.juggle.comodules.aes;

import org.juggle.comodule.CoreId;
import org.juggle.comodule.Region;
import org.juggle.comodules.cipher.EcbDriver;

/** Drives {@code aes_core.v} for {@code aes}. */
@CoreId("AES ")
public final class AesDriver extends EcbDriver {
    public AesDriver(Region region) {
        super(new AesCore(region));
    }
}
