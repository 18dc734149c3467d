package org.juggle.comodules.tdes;

import org.juggle.comodule.CoreId;
import org.juggle.comodule.Region;
import org.juggle.comodule.SelfTest;
import org.juggle.comodules.descommon.DesEngineDriver;

/** Drives {@code tdes_core.v}. */
@CoreId("TDES")
public final class TripleDesDriver extends DesEngineDriver implements SelfTest {
    public TripleDesDriver(Region region) {
        super(region, 3);
    }

    @Override
    public void selfTest() {
        // The example of NIST SP 800-67.
        checkAnswer(
                "0123456789ABCDEF23456789ABCDEF01456789ABCDEF0123",
                "54686520717566636B2062726F776E20666F78206A756D70",
                "A826FD8CE53B855FCCE21C8112256FE668D5C05DD9B6B900");
    }
}
