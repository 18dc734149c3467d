package org.juggle.bitstreams.flow;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.juggle.bitstreams.BitstreamException;
import org.juggle.bitstreams.virtual.VirtualBitstream;
import org.juggle.bitstreams.virtual.VirtualRegion;

/** {@code PackCore LIBRARY FOLDER NAME SLOTS}: writes {@code NAME_REGION.bit} for each region of at least SLOTS. */
public final class PackCore {
    private PackCore() {}

    public static void main(String[] args) throws IOException, BitstreamException {
        byte[] library = Files.readAllBytes(Path.of(args[0]));
        Path folder = Files.createDirectories(Path.of(args[1]));
        String name = args[2];
        for (VirtualRegion region : VirtualRegion.values()) {
            if (region.slots().size() >= Integer.parseInt(args[3])) {
                Path file = folder.resolve(name + "_" + region.label() + ".bit");
                Files.write(file, VirtualBitstream.pack(name, library, region));
            }
        }
    }
}
