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
                "b177270509e213be0ef70df75d766173662251ae3d8e155ea16a3c463849ebcc"
                        + "a044c43159d17b69cd2ef55eeabe76562ac04ae5564bd33b78e83a44ae549ec3");
    }
}
