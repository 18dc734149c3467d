package org.juggle.bitstreams;

import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.Locale;

/** How a file or a port lays out a word, known by what it makes of the sync word. */
public enum WordOrder {
    /** {@code AA 99 55 66}: a {@code .bit} file, and Vivado's {@code .bin}. */
    BIG_ENDIAN,
    /** {@code 66 55 99 AA}: bootgen's {@code .bin}, and what a Zynq's FPGA manager takes. */
    BYTE_SWAPPED,
    /** {@code 55 99 AA 66}: the bits of each byte mirrored, as at the ICAP's pins. */
    BIT_MIRRORED;

    /** Turns a word into its four bytes read big-endian, and those back into the word. */
    public int convert(int word) {
        return switch (this) {
            case BIG_ENDIAN -> word;
            case BYTE_SWAPPED -> Integer.reverseBytes(word);
            case BIT_MIRRORED -> Integer.reverseBytes(Integer.reverse(word));
        };
    }

    /** The bytes of the words that remain in a buffer, whose position stays. */
    public byte[] toBytes(IntBuffer words) {
        ByteBuffer bytes = ByteBuffer.allocate(words.remaining() * Integer.BYTES);
        for (int at = words.position(); at < words.limit(); at++) {
            bytes.putInt(convert(words.get(at)));
        }
        return bytes.array();
    }

    /** The name as people write it, such as {@code byte-swapped}. */
    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
