package org.juggle.flow;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.juggle.bitstreams.BitstreamException;
import org.juggle.bitstreams.virtual.VirtualBitstream;
import org.juggle.bitstreams.virtual.VirtualRegion;

/** {@code PackCore LIBRARY FOLDER NAME SLOTS}: writes {@code NAME_REGION.bit} for each region of at least SLOTS. */
public final class PackCore {
    private PackCore() {}

    public static void main(String[] args) throws IOException, BitstreamException {
        pack(Path.of(args[0]), Path.of(args[1]), args[2], Integer.parseInt(args[3]));
    }

    static List<VirtualRegion> regionsOf(int slots) {
        return Stream.of(VirtualRegion.values())
                .filter(region -> region.slots().size() >= slots)
                .toList();
    }

    static Path fileOf(Path folder, String name, VirtualRegion region) {
        return folder.resolve(name + "_" + region.label() + ".bit");
    }

    static void remove(Path folder, String name) throws IOException {
        for (VirtualRegion region : VirtualRegion.values()) {
            Files.deleteIfExists(fileOf(folder, name, region));
        }
    }

    static void pack(Path library, Path folder, String name, int slots) throws IOException, BitstreamException {
        Files.createDirectories(folder);
        remove(folder, name);
        byte[] code = Files.readAllBytes(library);
        for (VirtualRegion region : regionsOf(slots)) {
            Files.write(fileOf(folder, name, region), VirtualBitstream.pack(name, code, region));
        }
    }
}
