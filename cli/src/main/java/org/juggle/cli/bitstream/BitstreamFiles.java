package org.juggle.cli.bitstream;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.juggle.bitstreams.Bitstream;
import org.juggle.bitstreams.BitstreamException;
import org.juggle.bitstreams.Inspection;
import org.juggle.console.Failure;

/** Reads bitstream files whole. */
final class BitstreamFiles {
    private BitstreamFiles() {}

    static Bitstream read(Path file) throws Failure, BitstreamException {
        try {
            // This takes no memory, and refuses what is too large or is something else.
            Inspection.read(file);
            return Bitstream.parse(Files.readAllBytes(file));
        } catch (IOException e) {
            throw Failure.cannot("read", file, e);
        }
    }

    static Failure tooLargeForHeap(Path file) {
        return new Failure(file + " needs a larger heap; give one, as in JUGGLE_OPTS=-Xmx1g");
    }
}
