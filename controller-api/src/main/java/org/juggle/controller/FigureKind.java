package org.juggle.controller;

import java.util.Locale;

/** How a figure was obtained. Whatever shows a figure also shows this. */
public enum FigureKind {
    /** By the wall clock of this host. */
    MEASURED,
    /** Counted in the fabric. */
    CYCLES,
    /** Simulated cycles at 100 MHz, plus the measured host time outside the simulator. */
    MODELLED;

    /** The name as people read it. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
