package org.juggle.comodules.cipher;

import java.nio.ByteBuffer;
import org.juggle.comodule.Region;

/** Values that span several registers, big-endian and first word first. */
public final class WideRegisters {
    private WideRegisters() {}

    public static void write(Region region, int offset, byte[] value) {
        for (int at = 0; at < value.length; at += Integer.BYTES) {
            region.write(offset + at, ByteBuffer.wrap(value).getInt(at));
        }
    }

    /** Fills {@code value}. */
    public static void read(Region region, int offset, byte[] value) {
        for (int at = 0; at < value.length; at += Integer.BYTES) {
            ByteBuffer.wrap(value).putInt(at, region.read(offset + at));
        }
    }
}
