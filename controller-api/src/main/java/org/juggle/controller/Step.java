package org.juggle.controller;

import java.util.Locale;

/** The steps of a juggle, in order. */
public enum Step {
    /** Names, slots and the bitstream are checked. Nothing has changed yet. */
    CHECK,
    /** The evicted services' new calls go to Java, and their calls in hardware finish. */
    DRAIN,
    /** The bridges are isolated, and the cores put into reset. */
    ISOLATE,
    /** The bitstream goes through the configuration port. */
    WRITE,
    /** The new core leaves reset, and its bridge is connected. */
    CONNECT,
    /** The core's id and version are compared with the driver's. */
    IDENTIFY,
    /** The driver tries the core on known answers. */
    SELF_TEST,
    /** Calls are routed to hardware. */
    ROUTE;

    /** The name as people read it, such as {@code self-test}. */
    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
