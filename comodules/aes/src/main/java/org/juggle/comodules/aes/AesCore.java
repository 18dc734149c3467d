package org.juggle.comodules.aes;

import java.util.EnumSet;
import java.util.List;
import org.juggle.comodule.Region;
import org.juggle.comodules.cipher.BlockCore;
import org.juggle.comodules.cipher.CipherShape;
import org.juggle.services.crypto.CipherService.Mode;

/** Drives {@code aes_core.v}. */
final class AesCore extends BlockCore {
    static final CipherShape SHAPE = new CipherShape(16, List.of(16, 24, 32), EnumSet.allOf(Mode.class));

    /** For each size of key: ECB and CBC, each encrypting and decrypting, and CTR. */
    private static final int[][] KNOWN_CHECKSUMS = {
        {0x60515AE7, 0x01D1EE13, 0xC9079857, 0x06620628, 0x053899EB},
        {0x28F881AF, 0x2F13DCDC, 0x62AB4E5C, 0x28A034E7, 0xFE21A37D},
        {0x0FE7D888, 0xBB96B227, 0x5596F194, 0xBC255A1C, 0x823DADDE}
    };

    AesCore(Region region) {
        super(region, SHAPE, AesRegisters.CHAIN);
    }

    @Override
    protected void setUp(Mode mode, boolean decrypt, byte[] key) {
        AesRegisters.loadKey(region, key, decrypt && mode != Mode.CTR);
        region.write(
                AesRegisters.MODE,
                switch (mode) {
                    case ECB -> 0;
                    case CBC -> 1;
                    case CTR -> 2;
                });
    }

    @Override
    protected int knownChecksum(Mode mode, boolean decrypt, int keyBytes) {
        int column = switch (mode) {
            case ECB -> decrypt ? 1 : 0;
            case CBC -> decrypt ? 3 : 2;
            case CTR -> 4;
        };
        return KNOWN_CHECKSUMS[keyBytes / 8 - 2][column];
    }

    /** Examples of NIST SP 800-38A: each mode, and each size of key. */
    @Override
    protected void selfTest() {
        String plaintext = "6bc1bee22e409f96e93d7e117393172aae2d8a571e03ac9c9eb76fac45af8e51";
        checkAnswer(
                Mode.ECB,
                "603deb1015ca71be2b73aef0857d77811f352c073b6108d72d9810a30914dff4",
                "",
                plaintext,
                "f3eed1bdb5d2a03c064b5a7e3db181f8591ccb10d410ed26dc5ba74a31362870");
        checkAnswer(
                Mode.CBC,
                "8e73b0f7da0e6452c810f32b809079e562f8ead2522c6b7b",
                "000102030405060708090a0b0c0d0e0f",
                plaintext,
                "4f021db243bc633d7178183a9fa071e8b4d9ada9ad7dedf4e5e738763f69145a");
        checkAnswer(
                Mode.CTR,
                "2b7e151628aed2a6abf7158809cf4f3c",
                "f0f1f2f3f4f5f6f7f8f9fafbfcfdfeff",
                plaintext,
                "874d6191b620e3261bef6864990db6ce9806f66b7970fdff8617187bb9fffdff");
    }
}
