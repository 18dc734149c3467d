package org.juggle.board.file;

import java.util.List;

/** The ways to a device's configuration memory, each with the keys that it takes beside {@code type}. */
public enum PortKind {
    JUGGLE_ICAP("registers", "dma", "dma-interrupt", "dma-length-bits", "dma-address-bits"),
    AXI_HWICAP("registers", "lite"),
    ICAP_DEVICE("device", "byte-order"),
    FPGA_MANAGER("device"),
    XDEVCFG;

    private final String keys;

    PortKind(String... keys) {
        this.keys = "type " + String.join(" ", keys);
    }

    List<String> keys() {
        return List.of(keys.strip().split(" "));
    }

    /** As a board file has it. */
    public String label() {
        return Setting.labelOf(this);
    }
}
