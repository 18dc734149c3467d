package org.juggle.controller;

import java.util.Locale;

/** Where a call runs. */
public enum Side {
    JAVA,
    FPGA;

    /** The name as people read it. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
