package org.juggle.bitstreams.virtual;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.BitSet;
import java.util.zip.CRC32;
import java.util.zip.Deflater;
import org.juggle.bitstreams.BitHeader;
import org.juggle.bitstreams.BitstreamException;
import org.juggle.bitstreams.BitstreamWriter;
import org.juggle.bitstreams.Geometry;

/**
 * Packs a compiled core into a partial bitstream that fills a virtual region.
 *
 * <p>The region's frames, in the order of FAR, hold six header words (magic, format, the region's
 * size in words, packed bytes, library bytes, CRC-32 of all the words after the header), then the
 * library as a zlib stream in little-endian words, then zeros.
 */
public final class VirtualBitstream {
    private static final int MAGIC = 0x4A55474C;
    private static final int FORMAT = 1;
    private static final int HEADER_BYTES = 6 * Integer.BYTES;

    private static final int ELF_MAGIC = 0x464C457F;
    private static final int ELF_MACHINE_OFFSET = 18;
    // IEEE 1149.1 forbids the manufacturer code 0x7F, so no chip accepts these.
    private static final int IDCODE_BASE = 0x0A0000FF;
    private static final int IDCODE_MACHINE_SHIFT = 12;

    private VirtualBitstream() {}

    /**
     * The IDCODE of the virtual board on the processor that a library is for. Each processor has its
     * own, so a bundle can carry bitstreams for several.
     */
    public static int idcodeFor(byte[] library) throws BitstreamException {
        ByteBuffer elf = ByteBuffer.wrap(library).order(ByteOrder.LITTLE_ENDIAN);
        if (library.length < ELF_MACHINE_OFFSET + Short.BYTES || elf.getInt(0) != ELF_MAGIC) {
            throw new BitstreamException("the compiled core is no ELF library");
        }
        return IDCODE_BASE | (elf.getShort(ELF_MACHINE_OFFSET) & 0xFFF) << IDCODE_MACHINE_SHIFT;
    }

    /** Returns a {@code .bit} file. The same library always gives the same bytes. */
    public static byte[] pack(String design, byte[] library, VirtualRegion region) throws BitstreamException {
        BitSet frames = region.frames();
        IntBuffer image = image(library, region, frames.cardinality() * Geometry.FRAME_WORDS);
        int[] addresses = VirtualRegion.GEOMETRY.frameAddresses();
        BitstreamWriter writer = new BitstreamWriter(idcodeFor(library));
        for (int first = frames.nextSetBit(0); first >= 0; first = frames.nextSetBit(frames.nextClearBit(first))) {
            int[] burst = new int[(frames.nextClearBit(first) - first) * Geometry.FRAME_WORDS];
            image.get(burst);
            writer.frames(addresses[first], burst);
        }
        return writer.finish(new BitHeader(design + ";PARTIAL=TRUE", "virtual", "1970/01/01", "00:00:00"));
    }

    private static IntBuffer image(byte[] library, VirtualRegion region, int words) throws BitstreamException {
        ByteBuffer image = ByteBuffer.allocate(words * Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        Deflater deflater = new Deflater();
        int packedBytes;
        try {
            deflater.setInput(library);
            deflater.finish();
            packedBytes = deflater.deflate(image.array(), HEADER_BYTES, image.capacity() - HEADER_BYTES);
            if (!deflater.finished()) {
                throw new BitstreamException("the compiled core, " + library.length + " bytes, does not fit the "
                        + image.capacity() + " bytes of " + region.label() + " even when compressed");
            }
        } finally {
            deflater.end();
        }
        CRC32 checksum = new CRC32();
        checksum.update(image.array(), HEADER_BYTES, image.capacity() - HEADER_BYTES);
        int[] header = {MAGIC, FORMAT, words, packedBytes, library.length, (int) checksum.getValue()};
        return image.asIntBuffer().put(header).rewind();
    }
}
