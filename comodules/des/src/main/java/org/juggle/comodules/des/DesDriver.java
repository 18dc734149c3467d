package org.juggle.comodules.des;

import java.util.HexFormat;
import org.juggle.comodule.CoreId;
import org.juggle.comodule.Region;
import org.juggle.comodule.SelfTest;
import org.juggle.comodules.descommon.DesEngineDriver;

/** Drives {@code des_core.v}. */
@CoreId("DES ")
public final class DesDriver extends DesEngineDriver implements SelfTest {
    // The ECB example of FIPS 81.
    private static final byte[] KEY = HexFormat.of().parseHex("0123456789ABCDEF");
    private static final byte[] PLAINTEXT = HexFormat.of().parseHex("4E6F77206973207468652074696D6520666F7220616C6C20");
    private static final byte[] CIPHERTEXT =
            HexFormat.of().parseHex("3FA40E8A984D48156A271787AB8883F9893D51EC4B563B53");

    public DesDriver(Region region) {
        super(region, 1);
    }

    @Override
    public void selfTest() {
        checkAnswer(KEY, PLAINTEXT, CIPHERTEXT);
    }
}
