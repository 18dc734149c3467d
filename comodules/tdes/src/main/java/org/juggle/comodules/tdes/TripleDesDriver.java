package org.juggle.comodules.tdes;

import java.util.HexFormat;
import org.juggle.comodule.CoreId;
import org.juggle.comodule.Region;
import org.juggle.comodule.SelfTest;
import org.juggle.comodules.descommon.DesEngineDriver;

/** Drives {@code tdes_core.v}. */
@CoreId("TDES")
public final class TripleDesDriver extends DesEngineDriver implements SelfTest {
    // The example of NIST SP 800-67.
    private static final byte[] KEY = HexFormat.of().parseHex("0123456789ABCDEF23456789ABCDEF01456789ABCDEF0123");
    private static final byte[] PLAINTEXT = HexFormat.of().parseHex("54686520717566636B2062726F776E20666F78206A756D70");
    private static final byte[] CIPHERTEXT =
            HexFormat.of().parseHex("A826FD8CE53B855FCCE21C8112256FE668D5C05DD9B6B900");

    public TripleDesDriver(Region region) {
        super(region, 3);
    }

    @Override
    public void selfTest() {
        checkAnswer(KEY, PLAINTEXT, CIPHERTEXT);
    }
}
