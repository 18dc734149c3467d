package org.juggle.bitstreams;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files made by Xilinx's tools, against what their manifest says of them. */
class VendorBitstreamTest {
    private static final Path FOLDER = Path.of(System.getProperty("juggle.shared", "../shared"), "bitstreams");

    private static byte[] read(String name) throws IOException {
        assumeTrue(Files.isDirectory(FOLDER), "the vendor bitstreams are not at " + FOLDER);
        return Files.readAllBytes(FOLDER.resolve(name));
    }

    @Test
    void everyCrcOfThe32BitFamiliesMatches() throws Exception {
        int checks = 0;
        for (JsonElement entry : JsonParser.parseString(new String(read("manifest.json"), UTF_8))
                .getAsJsonObject()
                .getAsJsonArray("files")) {
            JsonObject facts = entry.getAsJsonObject();
            String name = facts.get("file").getAsString();
            if (name.matches("s3e.*|s6lx.*|.*encrypted.*")) {
                continue;
            }
            Bitstream bitstream = Bitstream.parse(read(name));
            assertThat(bitstream.crcChecks())
                    .as(name)
                    .isEqualTo(facts.get("crcChecks").getAsInt());
            assertThat(bitstream.isCoveredByCrc()).as(name).isTrue();
            assertThat(bitstream.idcode())
                    .as(name)
                    .isEqualTo(Integer.decode(facts.get("idcode").getAsString()));
            assertThat(bitstream.isPartial())
                    .as(name)
                    .isEqualTo(facts.get("partial").getAsBoolean());
            assertThat(bitstream.frameWrites().stream()
                            .mapToInt(FrameWrite::words)
                            .sum())
                    .as(name)
                    .isEqualTo(facts.get("fdriWords").getAsInt());
            assertThat(bitstream.header().map(BitHeader::part).orElse(null))
                    .as(name)
                    .isEqualTo(
                            facts.get("part").isJsonNull()
                                    ? null
                                    : facts.get("part").getAsString());
            checks += bitstream.crcChecks();
        }
        assertThat(checks).isGreaterThan(5000);
    }

    @Test
    void aFlippedBitFailsTheCrc() throws Exception {
        byte[] file = read("z7020_r0_gpio.bit");
        file[file.length / 2] ^= 0x10;
        assertThatThrownBy(() -> Bitstream.parse(file)).hasMessageContaining("CRC");
    }

    @Test
    void theGeometryPlacesRealFrames() throws Exception {
        Geometry z7020 = Geometry.XC7Z020;
        assertThat(z7020.framesWrittenBy(Bitstream.parse(read("z7020_r0_gpio.bit"))))
                .isEqualTo(z7020.columns(Geometry.LOGIC_BLOCK, 1, 26, 27));
        Bitstream full = Bitstream.parse(read("z7020_full.bit"));
        assertThat(z7020.frameAddresses()).hasSize(full.frameWrites().get(0).words() / Geometry.FRAME_WORDS);
    }

    @ParameterizedTest
    @CsvSource({"7series_full_encrypted.bin, encrypted", "s3e100_full_compressed.bit, ''", "s6lx9_full_16bit.bit, ''"})
    void refusesWhatItCannotCheck(String name, String cause) throws Exception {
        byte[] file = read(name);
        assertThatThrownBy(() -> Bitstream.parse(file))
                .isInstanceOf(BitstreamException.class)
                .hasMessageContaining(cause);
    }
}
