package org.juggle.bitstreams;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.juggle.bitstreams.VendorFiles.parse;
import static org.juggle.bitstreams.VendorFiles.read;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files made by Xilinx's tools. {@code InspectCommandTest} holds each against its manifest. */
class VendorBitstreamTest {
    @Test
    void aFlippedBitFailsTheCrcOfEachFamily() throws Exception {
        for (String name : List.of("z7020_r0_gpio.bit", "zu7ev_r0_gpio.bit", "v5fx70t_adder.bit")) {
            byte[] file = read(name);
            file[file.length / 2] ^= 0x10;
            assertThatThrownBy(() -> Bitstream.parse(file)).as(name).hasMessageContaining("CRC");
        }
        byte[] virtex2 = read("s3e100_full_compressed.bit");
        virtex2[200] ^= 1;
        assertThat(Inspection.of(virtex2).crcFailures()).isEqualTo(1);
    }

    @Test
    void theGeometryPlacesRealFrames() throws Exception {
        Geometry z7020 = Geometry.XC7Z020;
        assertThat(z7020.framesWrittenBy(parse("z7020_r0_gpio.bit")))
                .isEqualTo(z7020.columns(Geometry.LOGIC_BLOCK, 1, 26, 27));
        assertThat(z7020.frameAddresses())
                .hasSize(parse("z7020_full.bit").frameWrites().get(0).words() / Geometry.FRAME_WORDS);
    }

    /** In one burst, by copying, and frame by frame. */
    @ParameterizedTest
    @ValueSource(strings = {"z7020_full.bit", "a35t_full_compressed.bit", "a50t_full_perframecrc.bit"})
    void aFullBitstreamWritesEveryFrameOfItsGeometry(String name) throws Exception {
        Footprint frames = parse(name).inspection().footprint();
        assertThat(frames.size())
                .isEqualTo(IntStream.of(frames.geometry().orElseThrow().frameAddresses())
                        .filter(address -> address != Geometry.PAD)
                        .count());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "z7020_r1_gpio.bit | logic row 1 columns 28-29",
                "z7020_otherstatic_3rows.bit | logic rows 0-2 columns 20-23, bram rows 0-2 column 2",
                "z7010_adder.bit | logic row 0 columns 20-27, bram row 0 column 2"
            })
    void aPartialWritesWholeColumns(String name, String columns) throws Exception {
        Footprint frames = parse(name).inspection().footprint();
        Geometry geometry = frames.geometry().orElseThrow();
        assertThat(ColumnRanges.describe(geometry, frames.positions())).isEqualTo(columns);
        assertThat(ColumnRanges.parse(geometry, columns)).isEqualTo(frames);
    }

    @ParameterizedTest
    @CsvSource({"z7020_r0_gpio", "zu7ev_r0_gpio"})
    void theSwappedOrderIsBootgens(String name) throws Exception {
        assertThat(read(name + ".swapped.bin"))
                .startsWith(WordOrder.BYTE_SWAPPED.toBytes(parse(name + ".bit").words()));
    }

    @ParameterizedTest
    @CsvSource({"7series_full_encrypted.bin, encrypted", "s6lx9_full_16bit.bit, Spartan-6"})
    void refusesWhatItCannotCheck(String name, String cause) throws Exception {
        byte[] file = read(name);
        assertThatThrownBy(() -> Bitstream.parse(file))
                .isInstanceOf(BitstreamException.class)
                .hasMessageContaining(cause);
    }
}
