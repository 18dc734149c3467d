package org.juggle.comodules.des;

import org.juggle.comodule.CoreId;
import org.juggle.comodule.Region;
import org.juggle.comodule.SelfTest;
import org.juggle.comodules.descommon.DesEngineDriver;

/** Drives {@code des_core.v}. */
@CoreId("DES ")
public final class DesDriver extends DesEngineDriver implements SelfTest {
    public DesDriver(Region region) {
        super(region, 1);
    }

    @Override
    public void selfTest() {
        // The ECB example of FIPS 81.
        checkAnswer(
                "0123456789ABCDEF",
                "4E6F77206973207468652074696D6520666F7220616C6C20",
                "3FA40E8A984D48156A271787AB8883F9893D51EC4B563B53");
    }
}
