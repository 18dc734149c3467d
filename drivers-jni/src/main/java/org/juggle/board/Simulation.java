package org.juggle.board;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/** What only a simulated board can do. */
@ProviderType
public interface Simulation {
    /** The framework property that names a file for the waveform of the whole run. */
    String WAVEFORM_PROPERTY = "juggle.waveform";

    /**
     * Makes a fault strike once, at the first chance after some cycles.
     *
     * @param region where, or null for wherever the chance comes first
     */
    void inject(Fault fault, @Nullable BoardRegion region, long afterCycles);

    /** A fault that has yet to strike, with its region's name if it has one. */
    record Armed(Fault fault, Optional<String> region) {}

    List<Armed> armedFaults();

    /** Withdraws the faults that have not struck, and returns how many there were. */
    int clearFaults();

    /** Waits while the simulator works for a thread that is behind the calling one on the board's clock. */
    void keepPace();

    /** Stalls each stream and memory channel in this share of cycles, at seeded random. From 0 to 90. */
    void setBackPressure(int percent);

    /** Writes the static design's ports to a VCD file from now on. Keys that cross them are in it. */
    void beginWaveform(Path file) throws IOException;

    void endWaveform();
}
