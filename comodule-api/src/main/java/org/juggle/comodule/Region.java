package org.juggle.comodule;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Consumer;
import org.osgi.annotation.versioning.ProviderType;

/**
 * A driver's handle on its core, passed to the driver's constructor.
 *
 * <p>A driver serves one session, and starts with a core fresh from reset. When the core goes to
 * another session, Juggle resets it and drops the driver, so a driver may remember in its fields
 * what it has written to the core. The handle works only on the thread that Juggle called the
 * driver on, and only until that call returns; at any other time it throws {@link HardwareFault}.
 *
 * <p>Every wait has a deadline, and ends in {@link HardwareFault} when that passes. Let the fault
 * propagate: Juggle then runs the call again in Java. Register offsets are in bytes and multiples
 * of four.
 */
@ProviderType
public interface Region {
    /** Reads the register at {@code offset}. */
    int read(int offset);

    /** Writes the register at {@code offset}. */
    void write(int offset, int value);

    /** Polls a register until {@code (value & mask) == expected}. */
    void await(int offset, int mask, int expected);

    /** Waits until the core's interrupt line is high. */
    void awaitInterrupt();

    /**
     * Sets the deadline of later waits, in fabric cycles. It starts at a million. A transfer gets 64
     * cycles more for each byte.
     */
    void setDeadline(long cycles);

    /** The most bytes that one packet can hold. */
    int packetLimit();

    /**
     * Sends what remains of {@code input} as one packet, and puts the packet that the core answers
     * with into {@code output}. With an empty input nothing is sent; with an empty output nothing is
     * awaited. Neither buffer's position moves, and {@code output} changes only on success.
     *
     * @return the bytes received
     * @throws IllegalArgumentException if the input exceeds {@link #packetLimit}
     */
    int exchange(ByteBuffer input, ByteBuffer output);

    /**
     * Streams any amount of data through a core that answers each packet with one of the same
     * length, or with nothing if {@code output} is empty. The data is cut into packets of {@link
     * #packetLimit} bytes, a multiple of 1,024, and between them other sessions get their turn. The
     * buffers may overlap. Neither position moves, and {@code output} changes only once all packets
     * have succeeded, as far as the driver can see.
     *
     * <p>Between two board buffers that do not overlap, the DMA writes the output itself, and packets may be longer.
     *
     * @throws IllegalArgumentException if {@code output} is neither empty nor as long as the input
     */
    void stream(ByteBuffer input, ByteBuffer output, Checkpoint checkpoint);

    /**
     * As {@link #stream}, but a fault may leave the output overwritten where it does not overlap the input. That is
     * faster, and does no harm if the Java class then fills the output without reading it. Without a Java class it is
     * {@link #stream}. Packets near the two ends may be shorter; all but the last are still multiples of 1,024 bytes.
     */
    default void streamOver(ByteBuffer input, ByteBuffer output, Checkpoint checkpoint) {
        stream(input, output, checkpoint);
    }

    /** As {@link #streamOver}, and returns whether the trailer has followed the data. Not every stream has room. */
    default boolean streamOver(ByteBuffer input, ByteBuffer output, Checkpoint checkpoint, Trailer trailer) {
        streamOver(input, output, checkpoint);
        return false;
    }

    /**
     * Notes what remains of a buffer, and puts it back if the call does not happen after all. An {@link Undoable}
     * method calls this before it writes to that part of an argument.
     */
    default void keep(Buffer part) {}

    /** The most bytes that a packet and its answer can have together, if either is beyond {@link #packetLimit}. */
    default int longPacketLimit() {
        return 0;
    }

    /**
     * Sends what remains of {@code input} as one packet, which may be a long one, and returns the core's answer up to
     * its {@code tlast}. An answer of more than {@code mostBytes}, or than the DMA memory holds, is a fault.
     *
     * @throws IllegalArgumentException if the input exceeds both limits
     */
    default ByteBuffer exchangeUntilLast(ByteBuffer input, int mostBytes) {
        ByteBuffer answer = ByteBuffer.allocate(Math.min(mostBytes, packetLimit()));
        return answer.limit(exchange(input, answer));
    }

    /**
     * As {@link #exchange}, but the packet may be a long one, and the answer ends when {@code output} is full. So it
     * may come in several packets, or without {@code tlast}.
     */
    default void exchangeUntilFull(ByteBuffer input, ByteBuffer output) {
        throw new HardwareFault("this region ends an answer only at tlast");
    }

    /**
     * Lets the core reach up to 15 buffers through its memory port, while {@code work} runs. That gets the core's
     * address of each, starts the core and waits for it; each wait has 64 cycles more for each byte. The core works on
     * copies. Those that it may write are copied back only if {@code work} returns and the core has kept to them. No
     * position moves.
     *
     * @throws Declined before {@code work} runs, if the buffers exceed the region's DMA memory, or there is none
     */
    default void share(List<SharedBuffer> buffers, Consumer<long[]> work) {
        throw new Declined("this region has no memory port");
    }
}
