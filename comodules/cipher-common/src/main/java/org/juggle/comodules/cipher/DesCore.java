package org.juggle.comodules.cipher;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Set;
import org.juggle.comodule.Region;
import org.juggle.services.crypto.CipherService.Mode;

/** Drives {@code rtl/des/des_engine.v}. */
public final class DesCore extends BlockCore {
    public static final CipherShape SINGLE = new CipherShape(8, List.of(8), Set.of(Mode.ECB, Mode.CBC));
    public static final CipherShape TRIPLE = new CipherShape(8, List.of(16, 24), SINGLE.modes());

    private static final int MODE = 0x00;
    private static final int CHAIN = 0x08;
    private static final int KEY = 0x10;
    private static final int DECRYPTS = 1;
    private static final int CHAINS = 2;

    /** For one, two and three keys: ECB and CBC, each encrypting and decrypting. */
    private static final int[][] KNOWN_CHECKSUMS = {
        {0xAD9CDA39, 0x4E627072, 0x67FC3E9A, 0xB2A3D964},
        {0x5229FFB9, 0xC8D9B439, 0x570C4E2B, 0x34181D2F},
        {0xA4009597, 0x7EA451CF, 0x8194435A, 0x8265F8D9}
    };

    public DesCore(Region region, CipherShape shape) {
        super(region, shape, CHAIN);
    }

    @Override
    protected void setUp(Mode mode, boolean decrypt, byte[] key) {
        // With two keys, the third is the first.
        for (int at = 0; at < (shape().equals(TRIPLE) ? 24 : 8); at += Integer.BYTES) {
            region.write(KEY + at, ByteBuffer.wrap(key).getInt(at % key.length));
        }
        region.write(MODE, (decrypt ? DECRYPTS : 0) | (mode == Mode.CBC ? CHAINS : 0));
    }

    @Override
    protected int knownChecksum(Mode mode, boolean decrypt, int keyBytes) {
        return KNOWN_CHECKSUMS[keyBytes / 8 - 1][(mode == Mode.CBC ? 2 : 0) + (decrypt ? 1 : 0)];
    }

    /** The examples of NIST SP 800-67, with its second block masked as CBC will mask it again, and of FIPS 81. */
    @Override
    protected void selfTest() {
        if (shape().equals(TRIPLE)) {
            checkAnswer(
                    Mode.CBC,
                    "0123456789ABCDEF23456789ABCDEF01456789ABCDEF0123",
                    "0000000000000000",
                    "5468652071756663C3069FFE8A4CEB7F",
                    "A826FD8CE53B855FCCE21C8112256FE6");
        } else {
            checkAnswer(
                    Mode.CBC,
                    "0123456789ABCDEF",
                    "1234567890ABCDEF",
                    "4E6F77206973207468652074696D6520",
                    "E5C7CDDE872BF27C43E934008C389C0F");
        }
    }
}
