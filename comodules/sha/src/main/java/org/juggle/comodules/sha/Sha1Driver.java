package org.juggle.comodules.sha;

import org.juggle.comodule.CoreId;
import org.juggle.comodule.Region;

/** Drives {@code sha1_core.v}. */
@CoreId("SHA1")
public final class Sha1Driver extends ShaDriver {
    public Sha1Driver(Region region) {
        super(
                region,
                Family.SHA1,
                "a9993e364706816aba3e25717850c26c9cd0d89d",
                "5d7baf40609f8744b3bc77f322254ca563b0df8c");
    }
}
