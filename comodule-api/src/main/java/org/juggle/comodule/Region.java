package org.juggle.comodule;

import java.nio.ByteBuffer;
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
     * have succeeded.
     *
     * @throws IllegalArgumentException if {@code output} is neither empty nor as long as the input
     */
    void stream(ByteBuffer input, ByteBuffer output, Checkpoint checkpoint);
}
