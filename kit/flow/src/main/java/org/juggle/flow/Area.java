package org.juggle.flow;

import java.util.Locale;
import org.juggle.flow.hdl.DesignException;

/** Resources of a 7-series device. Two BRAM18 make one BRAM36. */
public record Area(int luts, int flipFlops, int bram18, int dsps) {
    /** One slot of the virtual board. */
    public static final Area SLOT = new Area(10_000, 20_000, 40, 40);
    /** What an xc7z020 has left for the static design beside four slots. */
    public static final Area STATIC = new Area(53_200, 106_400, 280, 220).plus(SLOT.times(-4));

    static final Area NONE = new Area(0, 0, 0, 0);

    /** What one of Yosys's cells takes. */
    static Area ofCell(String type) throws DesignException {
        return switch (type) {
            case "LUT1", "LUT2", "LUT3", "LUT4", "LUT5", "LUT6", "INV", "SRL16E", "SRLC32E" -> luts(1);
            case "RAM32X1S", "RAM64X1S" -> luts(1);
            case "RAM32X1D", "RAM64X1D", "RAM128X1S" -> luts(2);
            case "RAM32M", "RAM64M", "RAM128X1D", "RAM256X1S" -> luts(4);
            case "FDRE", "FDSE", "FDCE", "FDPE" -> new Area(0, 1, 0, 0);
            case "RAMB18E1" -> new Area(0, 0, 1, 0);
            case "RAMB36E1" -> new Area(0, 0, 2, 0);
            case "DSP48E1" -> new Area(0, 0, 0, 1);
            case "CARRY4", "MUXF7", "MUXF8", "VCC", "GND", "$scopeinfo" -> NONE;
            default ->
                throw new DesignException("synthesis left a cell of type " + type
                        + "; a core may use only rising-edge flip-flops, LUTs, RAMs and DSPs");
        };
    }

    private static Area luts(int count) {
        return new Area(count, 0, 0, 0);
    }

    public Area times(int count) {
        return new Area(luts * count, flipFlops * count, bram18 * count, dsps * count);
    }

    public Area plus(Area other) {
        return new Area(luts + other.luts, flipFlops + other.flipFlops, bram18 + other.bram18, dsps + other.dsps);
    }

    String describe() {
        return String.format(
                Locale.ROOT, "%,d LUTs, %,d flip-flops, %d BRAM36, %d DSPs", luts, flipFlops, (bram18 + 1) / 2, dsps);
    }

    public boolean fitsIn(Area room) {
        return luts <= room.luts && flipFlops <= room.flipFlops && bram18 <= room.bram18 && dsps <= room.dsps;
    }
}
