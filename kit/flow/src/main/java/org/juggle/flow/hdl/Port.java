package org.juggle.flow.hdl;

import java.util.Locale;

/**
 * A port of a top module.
 *
 * @param isArray whether it is unpacked, with elements of {@code width}
 * @param place {@code FILE:LINE}
 */
public record Port(String name, Direction direction, int width, boolean isArray, String place) {
    public enum Direction {
        INPUT,
        OUTPUT,
        INOUT
    }

    public boolean isInput() {
        return direction == Direction.INPUT;
    }

    /** As Verilog declares it, such as {@code input [7:0] a}. */
    public String declaration() {
        return direction.name().toLowerCase(Locale.ROOT) + (width == 1 ? " " : " [" + (width - 1) + ":0] ") + name;
    }
}
