package org.juggle.board;

import java.util.Locale;

/** What a simulated board can be made to do wrong. */
public enum Fault {
    /** The configuration port takes no more words until the load is aborted. */
    PORT_STALL(0),
    /** The port takes the rest of the load and does nothing with it, as when another port has the device. */
    PORT_DEAF(1),
    /** A bit of frame data flips on its way into the port. */
    CRC_ERROR(2),
    /** The core answers nothing until it is loaded again. */
    HUNG_CORE(3),
    /** The core flips a bit in all that it returns, but its id, until it is loaded again. */
    WRONG_ANSWERS(4),
    /** The memory answers a DMA's burst with an error. */
    DMA_ERROR(5),
    /** An interrupt never reaches the CPU. */
    LOST_COMPLETION(6);

    private final int code;

    Fault(int code) {
        this.code = code;
    }

    /** Its number in the simulator. */
    public int code() {
        return code;
    }

    /** The name as people write it, such as {@code port-stall}. */
    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
