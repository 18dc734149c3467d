package org.juggle.bitstreams;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A bitstream whose packets are whole and whose CRC checks all pass. Immutable. */
public final class Bitstream {
    private final @Nullable BitHeader header;
    private final int[] words;
    private final PacketScan scan;

    private Bitstream(@Nullable BitHeader header, int[] words) throws BitstreamException {
        this.header = header;
        this.words = words;
        this.scan = new PacketScan(words);
    }

    /** Reads a {@code .bit} file, or a {@code .bin} file in either byte order. */
    public static Bitstream parse(byte[] file) throws BitstreamException {
        ByteBuffer buffer = ByteBuffer.wrap(file);
        Optional<BitHeader> header = BitHeader.read(buffer);
        ByteBuffer payload = buffer.slice();
        int[] words = new int[payload.remaining() / Integer.BYTES];
        payload.order(byteOrderOf(payload)).asIntBuffer().get(words);
        return new Bitstream(header.orElse(null), words);
    }

    private static ByteOrder byteOrderOf(ByteBuffer payload) throws BitstreamException {
        for (int at = 0; at <= payload.limit() - Integer.BYTES; at += Integer.BYTES) {
            if (payload.getInt(at) == Packets.SYNC) {
                return ByteOrder.BIG_ENDIAN;
            }
            if (payload.getInt(at) == Integer.reverseBytes(Packets.SYNC)) {
                return ByteOrder.LITTLE_ENDIAN;
            }
        }
        throw new BitstreamException("it is not a Xilinx bitstream: there is no sync word");
    }

    /** Absent for a {@code .bin} file. */
    public Optional<BitHeader> header() {
        return Optional.ofNullable(header);
    }

    /** The part that it is for, without the revision bits. */
    public int idcode() {
        return scan.idcode();
    }

    /** Whether it leaves the rest of the device running: it neither starts it up anew nor reboots it. */
    public boolean isPartial() {
        return !scan.restartsDevice();
    }

    /** How many CRC checks it holds. */
    public int crcChecks() {
        return scan.crcChecks();
    }

    /** Whether a CRC check follows the last frame data, so that damage to any frame would show. */
    public boolean isCoveredByCrc() {
        return scan.isCoveredByCrc();
    }

    public List<FrameWrite> frameWrites() {
        return scan.frameWrites();
    }

    /** The payload as word values, in a read-only buffer. */
    public IntBuffer words() {
        return IntBuffer.wrap(words).asReadOnlyBuffer();
    }

    /** The size of the payload, which is what a port is given. */
    public int payloadBytes() {
        return words.length * Integer.BYTES;
    }
}
