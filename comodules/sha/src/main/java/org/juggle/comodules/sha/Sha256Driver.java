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
                "beb97e6b1864798ca85c755b7e7e1aa89b13032fb23e3e0a0feacb243f120c65");
    }
}
