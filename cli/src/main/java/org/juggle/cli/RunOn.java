package org.juggle.cli;

/** The values of {@code --on}. */
enum RunOn {
    JAVA,
    FPGA,
    FLIP,
    AUTO
}
