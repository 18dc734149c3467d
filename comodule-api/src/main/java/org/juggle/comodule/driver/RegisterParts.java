package org.juggle.comodule.driver;

import java.nio.ByteBuffer;
import java.util.function.BiConsumer;
import org.juggle.comodule.Declined;

/** A register in one or more parts of {@code words} each, among which an array is shared out. */
@SuppressWarnings("ArrayRecordComponent") // never compared
record RegisterParts(int[] addresses, int words) {

    /** The bytes that each part holds. Declines an array of another length than they hold together. */
    int shareOf(Object array) {
        int share = addresses.length > 1 && words == 1
                ? LittleEndian.elementBytes(array.getClass())
                : words * Integer.BYTES;
        if (LittleEndian.sizeOf(array) != (long) share * addresses.length) {
            throw new Declined("an array does not fill its register of " + share * addresses.length + " bytes");
        }
        return share;
    }

    /** Gives each part's address with its words. */
    void shareOut(Object array, BiConsumer<Integer, int[]> write) {
        int share = shareOf(array);
        ByteBuffer bytes = LittleEndian.bytesOf(array);
        for (int part = 0; part < addresses.length; part++) {
            int[] value = new int[words];
            for (int at = 0; at < share; at++) {
                value[at / Integer.BYTES] |=
                        Byte.toUnsignedInt(bytes.get(part * share + at)) << (at % Integer.BYTES * Byte.SIZE);
            }
            write.accept(addresses[part], value);
        }
    }

    /** The bytes for this array. */
    ByteBuffer gather(CoreAccess core, Object array) {
        int share = shareOf(array);
        ByteBuffer bytes = ByteBuffer.allocate(share * addresses.length);
        int[] value = new int[words];
        for (int address : addresses) {
            core.read(address, value, 0, words);
            bytes.put(LittleEndian.bytesOf(value).limit(share));
        }
        return bytes.flip();
    }
}
