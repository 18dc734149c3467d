package org.juggle.comodules.aes;

import java.nio.ByteBuffer;
import org.juggle.comodule.Region;

/** The registers of {@code aes_engine.v}, which both cores have. */
final class AesRegisters {
    static final int MODE = 0x00;
    static final int CHAIN = 0x10;

    private static final int SETUP = 0x04;
    private static final int KEY = 0x08;
    private static final int DECRYPTS = 4;

    private AesRegisters() {}

    static void loadKey(Region region, byte[] key, boolean decrypt) {
        for (int at = 0; at < key.length; at += Integer.BYTES) {
            region.write(KEY, ByteBuffer.wrap(key).getInt(at));
        }
        int keySize = (key.length - 16) / 8;
        region.write(SETUP, keySize | (decrypt ? DECRYPTS : 0));
    }
}
