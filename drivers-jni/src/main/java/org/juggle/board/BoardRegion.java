package org.juggle.board;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import org.juggle.bitstreams.Bitstream;
import org.juggle.comodule.Declined;
import org.juggle.comodule.HardwareFault;
import org.juggle.comodule.SharedBuffer;
import org.osgi.annotation.versioning.ProviderType;

/**
 * A region with its bridge and DMA. Operations on one region run one at a time. Each ends within a
 * deadline, and throws {@link HardwareFault} if the hardware fails.
 */
@ProviderType
public interface BoardRegion {
    /** What the last two words of a core's register window hold. */
    record Identity(int id, int version) {}

    /** What an {@link #isolate} does to the state of the region's core. */
    enum Clearing {
        /** Nothing, as the core has no reset. */
        NONE,
        /** It resets the core, which keeps whatever its reset leaves alone. */
        RESET,
        /** The board's owner has declared that the core then holds nothing of its last user. */
        COMPLETE
    }

    String name();

    List<Integer> slots();

    /**
     * If this is no reconfigurable region but a core that is always there: the names of the services that it
     * implements. Otherwise empty. A fixed core is never {@linkplain #load loaded}.
     */
    default List<String> fixedServices() {
        return List.of();
    }

    /** The most bytes that one packet can hold; a multiple of 1,024. */
    int packetLimit();

    /** From any state: isolates the bridge, holds the core in reset, stops the DMA and wipes its buffers. */
    void isolate();

    Clearing clearing();

    /** After a wrong answer: what may still be on its way to or from the core is dropped at the next connection. */
    default void discardPending() {}

    /** Ends the wait under way with a fault, and every later one until the next {@link #isolate}. It does not wait. */
    void cancelWaits();

    /**
     * Writes a bitstream through the configuration port. The caller has isolated every region that
     * shares a slot with this one.
     *
     * @throws IllegalArgumentException if the bitstream is not for this region
     */
    void load(Bitstream bitstream);

    /** Lets the core out of reset, and connects the bridge. */
    void connect();

    boolean isConnected();

    /** Absent where the region has no id registers. */
    Optional<Identity> identify();

    int read(int offset);

    void write(int offset, int value);

    /** Polls a register until {@code (value & mask) == expected}. */
    void await(int offset, int mask, int expected, long maxCycles);

    void awaitInterrupt(long maxCycles);

    /**
     * Sends what remains of {@code input} as one packet, and puts the core's answer into {@code
     * output}. Either may be empty. Neither position moves, and {@code output} changes only on success, unless both
     * are {@linkplain Board#allocate board buffers}.
     *
     * @param exact whether an answer shorter than {@code output} is a fault
     * @return the bytes received
     */
    int exchange(ByteBuffer input, ByteBuffer output, boolean exact, long maxCycles);

    /**
     * Prepares to send any amount of data to a core that answers each packet with one as long, or with nothing if
     * {@code output} is empty. The buffers may overlap, and their positions do not move.
     *
     * @param mayOverwrite whether a failure, or undoing, may leave changes in an output that is apart from the input
     */
    PacketStream stream(ByteBuffer input, ByteBuffer output, boolean mayOverwrite);

    /** Throws if the latest writes may not have reached the core. Any answer from the core shows that as well. */
    void confirm();

    /** The most bytes that a packet and its answer can now have together, if either is beyond {@link #packetLimit}. */
    int longPacketLimit();

    /** Sends a packet, which may be a long one, and returns the answer up to its {@code tlast}. */
    ByteBuffer exchangeUntilLast(ByteBuffer input, int mostBytes, long maxCycles);

    /** Sends a packet, which may be a long one, and fills {@code output} whatever {@code tlast} says. */
    void exchangeUntilFull(ByteBuffer input, ByteBuffer output, long maxCycles);

    /**
     * Copies buffers to where the core's memory port reaches them, and returns the core's address of each.
     *
     * @throws Declined if they do not fit, or the region has no memory port
     */
    long[] share(List<SharedBuffer> buffers);

    /** Closes the shared buffers to the core. With {@code keep}, those that it may write are then copied back. */
    void unshare(boolean keep);
}
