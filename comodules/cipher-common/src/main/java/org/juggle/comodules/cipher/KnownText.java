package org.juggle.comodules.cipher;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;
import java.util.zip.CRC32C;
import org.juggle.comodule.HardwareFault;

/** What a cipher's core is given after each call. Its answers are known by their CRC-32C. */
public final class KnownText {
    /** A fault that spoils one block in 64 spares all of these less than once in 400. */
    public static final int BLOCKS = 384;

    private static final byte[] BYTES = new byte[BLOCKS * 16];

    static {
        // Random's sequence is part of its specification.
        new Random(BLOCKS).nextBytes(BYTES);
    }

    private KnownText() {}

    /** A key, or an IV. */
    public static byte[] bytes(int length) {
        return Arrays.copyOfRange(BYTES, BYTES.length - length, BYTES.length);
    }

    /** It is only to be read. */
    public static ByteBuffer text(int length) {
        return ByteBuffer.wrap(BYTES, 0, length);
    }

    public static int checksum(byte[] answer, int offset, int length) {
        CRC32C crc = new CRC32C();
        crc.update(answer, offset, length);
        return (int) crc.getValue();
    }

    public static void check(int checksum, int expected) {
        if (checksum != expected) {
            throw new HardwareFault("the core got a known answer wrong");
        }
    }
}
