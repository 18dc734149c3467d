package org.juggle.board;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.juggle.bitstreams.Bitstream;
import org.juggle.bitstreams.BitstreamException;
import org.osgi.annotation.versioning.ProviderType;

/** A device with reconfigurable regions. Thread-safe. When it is opened, every region is isolated. */
@ProviderType
public interface Board {
    /** The framework property that chooses the board: {@code virtual}, {@code virtual-single} or a board file. */
    String PROPERTY = "juggle.board";

    /** The framework property that names the folder with {@code dev}, {@code sys} and {@code lib}, if not the root. */
    String ROOT_PROPERTY = "juggle.board.root";

    /** The framework property that moves the folder that native code loads from, for {@code noexec} mounts. */
    String NATIVE_FOLDER_PROPERTY = "juggle.native.dir";

    /** What the whole board draws: at rest, while a service runs in Java, and while it runs in hardware. */
    record Power(double idleWatts, double softwareWatts, double hardwareWatts) {}

    String name();

    /** Why there is no hardware, if there is none. Such a board has no regions. */
    Optional<String> problem();

    List<BoardRegion> regions();

    /** The folder under a bundle's {@code boards/} whose bitstreams stand in for those that its descriptor names. */
    default String bitstreamFolder() {
        return name();
    }

    /** The part, as bitstreams name it. */
    int idcode();

    /** Checks that a bitstream can be loaded safely, and finds the region whose frames it writes. */
    BoardRegion regionOf(Bitstream bitstream) throws BitstreamException;

    /** Fabric cycles since the board was opened. */
    long cycles();

    /**
     * The board's clock, from an arbitrary origin: modelled if it is simulated, else measured. In a simulation each
     * thread has its own place on it, and one that has slept is behind no other.
     */
    long nanoTime();

    /** For timing the calling thread's own work: as {@link #nanoTime}, but it never jumps to another thread's place. */
    default long threadNanos() {
        return nanoTime();
    }

    /**
     * A board buffer: zeros in memory that the DMAs reach, so that streams need not copy it. It stays valid for as long
     * as it is reachable, also once the board has been closed. Absent if the board has no such memory.
     *
     * @throws IllegalStateException if too little of that memory is free
     */
    default Optional<ByteBuffer> allocate(int bytes) {
        return Optional.empty();
    }

    /** The bytes that have been copied to, from or for the sake of its DMA memory, apart from bitstreams. */
    default long copiedBytes() {
        return 0;
    }

    /** Present if the board is simulated. */
    Optional<Simulation> simulation();

    /** What the board has drawn since it was opened. Present if it has a power sensor. */
    default OptionalDouble measuredJoules() {
        return OptionalDouble.empty();
    }

    /** The board file's figures, or else for all three the mean that its sensor has measured. */
    default Optional<Power> power() {
        return Optional.empty();
    }
}
