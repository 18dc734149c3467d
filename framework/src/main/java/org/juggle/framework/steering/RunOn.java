package org.juggle.framework.steering;

import org.juggle.framework.Launcher;

/** Where a program's calls are to run: the values of {@code --on}. */
public enum RunOn {
    JAVA,
    /** In hardware, or not at all. */
    FPGA,
    /** Back and forth all the while. */
    FLIP,
    /** Where the adaptive controller decides. */
    AUTO;

    /** Chooses the controller that goes with it. */
    public Launcher prepare(Launcher launcher) {
        return launcher.controller(this == AUTO ? "adaptive" : "manual");
    }
}
