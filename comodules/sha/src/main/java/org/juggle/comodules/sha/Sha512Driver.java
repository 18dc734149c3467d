package org.juggle.comodules.sha;

import org.juggle.comodule.CoreId;
import org.juggle.comodule.Region;

/** Drives {@code sha512_core.v}. */
@CoreId("S512")
public final class Sha512Driver extends ShaDriver {
    public Sha512Driver(Region region) {
        super(
                region,
                Family.SHA512,
                "ddaf35a193617abacc417349ae20413112e6fa4e89a97ea20a9eeee64b55d39a"
                        + "2192992a274fc1a836ba3c23a3feebbd454d4423643ce80e2a9ac94fa54ca49f",
                "cc3d18cfce211f954fd50e4aa3ad5d5a4aa6d5e2746e4aacbac6eb352f9991a7"
                        + "d0dc7805ff71d80489d3d4840f2440195fef142c33af0b8671275494b4323b00");
    }
}
