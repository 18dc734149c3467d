package org.juggle.comodules.sha;

import org.juggle.comodule.CoreId;
import org.juggle.comodule.Region;

/** Drives {@code sha256_core.v}. */
@CoreId("S256")
public final class Sha256Driver extends ShaDriver {
    public Sha256Driver(Region region) {
        super(
                region,
                Family.SHA256,
                "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad",
                "060254d0101d123132c7a2233cef7d437f890fdf25a05082c33e5443f3992842");
    }
}
