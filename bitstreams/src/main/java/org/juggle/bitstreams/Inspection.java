package org.juggle.bitstreams;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** What can be read from a bitstream file, sound or not. Immutable. */
public final class Inspection {
    private static final int XC2VP30 = 0x0127E093;
    private static final int XC2VP30_FRAME_WORDS = 206;

    private final Payload payload;
    private final PacketScan scan;

    private Inspection(Payload payload) {
        this.payload = payload;
        this.scan = new PacketScan(payload.words());
    }

    /** Refuses only a file that has no sync word, or an unreadable header. */
    public static Inspection of(byte[] file) throws BitstreamException {
        return new Inspection(Payload.of(file));
    }

    /** Why {@link Bitstream#parse} refuses the file, if it does. */
    public Optional<String> problem() {
        return isCutShort() ? Optional.of(Payload.cutShort(payload.missingBytes())) : Optional.ofNullable(scan.problem);
    }

    /** Whether its header promises more than there is. */
    public boolean isCutShort() {
        return payload.missingBytes() > 0;
    }

    /** Absent for a {@code .bin} file. */
    public Optional<BitHeader> header() {
        return Optional.ofNullable(payload.header());
    }

    public WordOrder order() {
        return payload.order();
    }

    /** Where in the file the first sync word is, in bytes. */
    public int syncOffset() {
        return payload.offset() + scan.firstSync * Integer.BYTES;
    }

    /** Without the revision bits. Absent where it is encrypted. */
    public OptionalInt idcode() {
        return scan.idcode == 0 ? OptionalInt.empty() : OptionalInt.of(scan.idcode);
    }

    public Family family() {
        return switch (scan.dialect) {
            case MODERN -> Family.of(scan.idcode);
            case VIRTEX_2 -> Family.VIRTEX_2;
            case SIXTEEN_BIT -> Family.SPARTAN_6;
        };
    }

    public boolean isEncrypted() {
        return scan.encrypted;
    }

    /** Whether its packets can be read. If not, only its header and perhaps its IDCODE are known. */
    public boolean isReadable() {
        return !scan.encrypted && scan.dialect != Dialect.SIXTEEN_BIT;
    }

    /** Whether it neither starts the device up anew nor reboots it. If it is unreadable, its header must say so. */
    public boolean isPartial() {
        return isReadable()
                ? !scan.restartsDevice
                : header().flatMap(header -> header.option("PARTIAL")).equals(Optional.of("TRUE"));
    }

    /** Whether it writes equal frames by copying. */
    public boolean isCompressed() {
        return scan.compressed;
    }

    public boolean hasCrcPerFrame() {
        return scan.crcPerFrame;
    }

    /** How often it goes from a sync word to DESYNC. */
    public int sections() {
        return scan.sections;
    }

    public int crcChecks() {
        return scan.crcChecks;
    }

    public int crcFailures() {
        return scan.crcFailures;
    }

    /** Whether a CRC check follows the last frame data, so that damage to any frame would show. */
    public boolean isCoveredByCrc() {
        return scan.isCoveredByCrc();
    }

    public List<FrameWrite> frameWrites() {
        return scan.frameWrites;
    }

    FrameWrites packedWrites() {
        return scan.frameWrites;
    }

    /** The words in a frame, where the family or the file tells. */
    public OptionalInt frameWords() {
        int words = Math.max(family().frameWords(), scan.declaredFrameWords);
        if (words == 0 && scan.idcode == XC2VP30) {
            words = XC2VP30_FRAME_WORDS;
        }
        return words == 0 ? OptionalInt.empty() : OptionalInt.of(words);
    }

    /** The frames that it writes. */
    public Footprint footprint() throws BitstreamException {
        return Footprint.of(this);
    }

    int[] words() {
        return payload.words();
    }
}
