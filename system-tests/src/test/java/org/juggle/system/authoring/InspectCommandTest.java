package org.juggle.system.authoring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.juggle.system.support.Run;
import org.juggle.system.support.TestBundle;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InspectCommandTest {
    private static final Path VENDOR = Path.of(System.getProperty("juggle.shared"), "bitstreams");

    @TempDir
    Path folder;

    private static String vendor(String name) {
        assumeTrue(Files.isDirectory(VENDOR), "the vendor bitstreams are not at " + VENDOR);
        return VENDOR.resolve(name).toString();
    }

    private JsonObject inspect(String file) throws Exception {
        return JsonParser.parseString(Run.juggle(folder, "inspect", file, "--json")
                        .succeeded()
                        .out())
                .getAsJsonObject();
    }

    @Test
    void readsEveryVendorFileAsItsManifestSays() throws Exception {
        JsonArray files = JsonParser.parseString(Files.readString(Path.of(vendor("manifest.json"))))
                .getAsJsonObject()
                .getAsJsonArray("files");
        assertThat(files).isNotEmpty();
        for (JsonElement entry : files) {
            JsonObject facts = entry.getAsJsonObject();
            String name = facts.get("file").getAsString();
            JsonObject found = inspect(vendor(name));
            for (String key : List.of("part", "idcode", "partial", "crcChecks", "byteOrder", "fdriWords")) {
                assertThat(found.get(key)).as("%s of %s", key, name).isEqualTo(facts.get(key));
            }
            JsonArray syncs = facts.getAsJsonArray("syncOffsets");
            assertThat(found.get("syncOffset")).as(name).isEqualTo(syncs.get(0));
            assertThat(found.get("sections").getAsInt()).as(name).isEqualTo(syncs.size());
            assertThat(found.get("encrypted").getAsBoolean()).as(name).isEqualTo(name.contains("encrypted"));
            assertThat(found.get("compressed").getAsBoolean()).as(name).isEqualTo(name.contains("compressed"));
        }
    }

    @Test
    void drawsTheFramesAndNamesWhatItCannotRead() throws Exception {
        assertThat(Run.juggle(folder, "inspect", vendor("z7020_r0_gpio.bit"))
                        .succeeded()
                        .out())
                .contains("prio_wrapper", "7z020clg400", "0x03727093", "partial", "3 checks pass", "72 written")
                .contains("row 1  " + ".".repeat(26) + "##.");
        assertThat(Run.juggle(folder, "inspect", vendor("s6lx9_full_16bit.bit"))
                        .succeeded()
                        .out())
                .contains("Spartan-6", "good: 67 checks pass", "Not checked", "cannot parse");
    }

    @Test
    void describesADamagedFileAndFails() throws Exception {
        byte[] file = TestBundle.resource("add_r0.bit");
        file[5000] ^= 4;
        Files.write(folder.resolve("bad.bit"), file);
        Run run = Run.juggle(folder, "inspect", "bad.bit");
        run.failedInOneLine(1, "bad.bit: it is damaged");
        assertThat(run.out()).contains("BAD: 1 of 1");
        Files.writeString(folder.resolve("text"), "no bitstream");
        Run.juggle(folder, "inspect", "text").failedInOneLine(1, "no sync word");
        Run.juggle(folder, "inspect", "missing").failedInOneLine(1, "cannot read missing");
    }

    @Test
    void noiseIsRefusedInOneLineUnderASmallHeap() throws Exception {
        byte[] noise = new byte[1 << 20];
        try (OutputStream file = Files.newOutputStream(folder.resolve("noise"))) {
            for (int megabyte = 0; megabyte < 48; megabyte++) {
                new Random(megabyte).nextBytes(noise);
                // A sync word alone makes no bitstream.
                ByteBuffer.wrap(noise).putInt(400, 0xAA995566);
                file.write(noise);
            }
        }
        ProcessBuilder command = Run.command(folder, "inspect", "noise");
        Run.addJvmOptions(command, "-Xms16m -Xmx16m");
        Run.of(command, new byte[0]).failedInOneLine(1, "not a Xilinx bitstream");
    }

    @Test
    void stampRecordsTheStaticDesignInAllFilesOrNone() throws Exception {
        byte[] sound = TestBundle.resource("add_r0.bit");
        Files.write(folder.resolve("a.bit"), sound);
        Files.write(folder.resolve("cut.bit"), Arrays.copyOf(sound, 1000));
        Files.writeString(folder.resolve("static.dcp"), "abc");
        String digestOfAbc = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";

        Run.juggle(folder, "stamp", "--static", "static.dcp", "a.bit", "cut.bit")
                .failedInOneLine(1, "cut short");
        assertThat(folder.resolve("a.bit")).hasBinaryContent(sound);

        assertThat(Run.juggle(folder, "stamp", "--static", "static.dcp", "a.bit")
                        .succeeded()
                        .out())
                .isEqualToIgnoringNewLines(digestOfAbc);
        assertThat(inspect("a.bit").get("staticDesign").getAsString()).isEqualTo(digestOfAbc);
    }
}
