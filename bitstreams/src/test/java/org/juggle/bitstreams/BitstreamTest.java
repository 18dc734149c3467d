package org.juggle.bitstreams;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class BitstreamTest {
    private static final BitHeader HEADER = new BitHeader("top;PARTIAL=TRUE", "7z020clg400", "2011/12/12", "09:00:00");
    private static final int IDCODE = 0x03727093;
    private static final int FILE_BYTES = 1844;

    private static byte[] sample() {
        return new BitstreamWriter(IDCODE)
                .frames(0x400D00, new Random(5).ints(3 * Geometry.FRAME_WORDS).toArray())
                .finish(HEADER);
    }

    @Test
    void theCrcGivesThePublishedAnswer() {
        assertThat(ConfigCrc.feed(0, Packets.CMD, 11)).isEqualTo(0x5DA98E32);
    }

    @Test
    void readsWhatItWrites() throws Exception {
        Bitstream bitstream = Bitstream.parse(sample());
        assertThat(bitstream.header()).contains(HEADER);
        assertThat(bitstream.idcode()).isEqualTo(IDCODE);
        assertThat(bitstream.isPartial() && bitstream.isCoveredByCrc()).isTrue();
        assertThat(bitstream.frameWrites()).containsExactly(new FrameWrite(0x400D00, 4 * Geometry.FRAME_WORDS));
        assertThat(Geometry.XC7Z020.framesWrittenBy(bitstream).cardinality()).isEqualTo(3);
    }

    @Test
    void readsThePayloadAloneInEveryOrder() throws Exception {
        Bitstream original = Bitstream.parse(sample());
        Map<WordOrder, String> syncs = Map.of(
                WordOrder.BIG_ENDIAN,
                "aa995566",
                WordOrder.BYTE_SWAPPED,
                "665599aa",
                WordOrder.BIT_MIRRORED,
                "5599aa66");
        for (WordOrder order : WordOrder.values()) {
            byte[] bin = order.toBytes(original.words());
            assertThat(HexFormat.of().formatHex(bin, 48, 52)).isEqualTo(syncs.get(order));
            assertThat(Inspection.of(bin).order()).isEqualTo(order);
            assertThat(Bitstream.parse(bin).words()).isEqualTo(original.words());
        }
    }

    @Test
    void everyCutIsRefused() {
        byte[] file = sample();
        for (int length = 0; length < file.length; length++) {
            byte[] cut = Arrays.copyOf(file, length);
            assertThatThrownBy(() -> Bitstream.parse(cut)).isInstanceOf(BitstreamException.class);
        }
    }

    /** Damage is refused, or is to bits that change nothing which the device is told. */
    @Property(seed = "6", tries = 2000)
    void noFlippedBitPassesWithOtherFrames(@ForAll @IntRange(max = FILE_BYTES * 8) int bit) throws Exception {
        byte[] file = sample();
        file[bit / 8 % file.length] ^= (byte) (1 << bit % 8);
        Bitstream damaged;
        try {
            damaged = Bitstream.parse(file);
        } catch (BitstreamException refused) {
            return;
        }
        if (damaged.isCoveredByCrc()) {
            Bitstream original = Bitstream.parse(sample());
            assertThat(damaged.frameWrites()).isEqualTo(original.frameWrites());
            assertThat(damaged.words().slice(30, 404))
                    .isEqualTo(original.words().slice(30, 404));
        }
    }
}
