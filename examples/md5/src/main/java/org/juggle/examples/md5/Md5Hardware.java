package org.juggle.examples.md5;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.juggle.comodule.Undoable;
import org.juggle.comodule.driver.Core;
import org.juggle.comodule.driver.DoneWhen;
import org.juggle.comodule.driver.From;
import org.juggle.comodule.driver.Register;
import org.juggle.comodule.driver.StreamIn;
import org.juggle.comodule.driver.To;

/** Drives {@code md5_core.v}: padding is written here, and the rest is generated. */
@Core(value = "md5", id = "MD5 ")
@Undoable
abstract class Md5Hardware implements Md5 {
    private static final int BLOCK = 64;
    private static final int BUSY = 1;
    private static final int[] INITIAL_HASH = {0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476};

    @Register
    static final int STATUS = 0x00;

    @Register(words = 4, state = true)
    static final int HASH = 0x10;

    @From(HASH)
    @DoneWhen(register = STATUS, mask = BUSY, value = 0)
    abstract byte[] compress(@To(HASH) int[] from, @StreamIn(multipleOf = BLOCK) ByteBuffer blocks);

    @Override
    public final byte[] digest(byte[] message) {
        ByteBuffer blocks = ByteBuffer.allocate(Math.addExact(message.length, Long.BYTES + BLOCK) & -BLOCK)
                .order(ByteOrder.LITTLE_ENDIAN);
        blocks.put(message).put((byte) 0x80).putLong(blocks.capacity() - Long.BYTES, (long) Byte.SIZE * message.length);
        return compress(INITIAL_HASH, blocks.rewind());
    }
}
