package org.juggle.board;

import java.util.function.BooleanSupplier;
import java.util.function.LongUnaryOperator;
import org.juggle.comodule.Trailer;
import org.osgi.annotation.versioning.ProviderType;

/**
 * A stream through a region's core, which may pause between packets. For one thread. Unless it has run to its end,
 * closing it leaves the input as it was.
 */
@ProviderType
public interface PacketStream extends AutoCloseable {
    /** Before it runs. Returns whether the trailer will follow the data. */
    default boolean append(Trailer trailer) {
        return false;
    }

    /**
     * Moves packets. During a pause it holds nothing in the region, so others may use or reset the core.
     *
     * @param deadline the cycles that a packet of so many bytes may take
     * @param shouldPause asked about once a packet
     * @param finish runs after the last packet, while a fault can still be undone; it may use only registers
     * @return whether it has come to the end
     */
    boolean run(LongUnaryOperator deadline, BooleanSupplier shouldPause, Runnable finish);

    /**
     * Takes back a stream that has run to its end, as a failure would have. It does not touch the region, which may
     * have been reset or given up since.
     *
     * @throws IllegalStateException if there was no memory to keep what it overwrote
     */
    void undo();

    /** It must be called, as it frees memory. It does not touch the region. */
    @Override
    void close();
}
