package org.juggle.bitstreams.virtual;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.Random;
import org.juggle.bitstreams.Bitstream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class VirtualBitstreamTest {
    private static byte[] library(int size, int machine) {
        byte[] library = new byte[size];
        new Random(7).nextBytes(library);
        ByteBuffer.wrap(library).putInt(0x7F454C46).put(18, (byte) machine).put(19, (byte) 0);
        return library;
    }

    @ParameterizedTest
    @EnumSource(VirtualRegion.class)
    void fillsItsRegionAndNoMore(VirtualRegion region) throws Exception {
        Bitstream bitstream = Bitstream.parse(VirtualBitstream.pack("core", library(1000, 62), region));
        assertThat(VirtualRegion.GEOMETRY.framesWrittenBy(bitstream)).isEqualTo(region.frames());
        for (VirtualRegion other : VirtualRegion.values()) {
            assertThat(other.frames().intersects(region.frames()))
                    .isEqualTo(!Collections.disjoint(other.slots(), region.slots()));
        }
    }

    @Test
    void eachProcessorHasAnIdcodeOfNoManufacturer() throws Exception {
        assertThat(VirtualBitstream.idcodeFor(library(100, 62))).isEqualTo(0x0A03E0FF);
        assertThat(VirtualBitstream.idcodeFor(library(100, 183))).isEqualTo(0x0A0B70FF);
    }

    @Test
    void saysWhenACoreDoesNotFit() {
        assertThatThrownBy(() -> VirtualBitstream.pack("core", library(600_000, 62), VirtualRegion.R0))
                .hasMessageContaining("does not fit");
    }
}
