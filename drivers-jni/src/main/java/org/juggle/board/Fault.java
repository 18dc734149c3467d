package org.juggle.board;

import java.util.Locale;

/** What a simulated board can be made to do wrong. */
public enum Fault {
    PORT_STALL(0, "The configuration port takes no more words until the load is aborted."),
    PORT_DEAF(1, "The port takes the rest of the load and does nothing with it, as when another port has the device."),
    CRC_ERROR(2, "A bit of frame data flips on its way into the port."),
    HUNG_CORE(3, "The core answers nothing until it is loaded again."),
    WRONG_ANSWERS(4, "The core flips a bit in all that it returns, but its id, until it is loaded again."),
    DMA_ERROR(5, "The memory answers a DMA's burst with an error."),
    LOST_COMPLETION(6, "An interrupt never reaches the CPU."),
    UPSET_BIT(7, "The core gets one word in 64 wrong, depending on the data, until it is loaded again.");

    private final int code;
    private final String effect;

    Fault(int code, String effect) {
        this.effect = effect;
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

    /** What it does, in a sentence. */
    public String effect() {
        return effect;
    }

    /** Whether it strikes the configuration port, which belongs to no region. */
    public boolean isOfPort() {
        return this == PORT_STALL || this == PORT_DEAF || this == CRC_ERROR;
    }
}
