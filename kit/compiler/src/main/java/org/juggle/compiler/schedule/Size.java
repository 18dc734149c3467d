package org.juggle.compiler.schedule;

import java.util.Locale;

/** The compiler's own estimate of an area, which guides its choices. The build reports Yosys's. */
public record Size(int luts, int flipFlops, int dsps) {
    public static final Size NONE = new Size(0, 0, 0);

    public static Size ofLuts(int luts) {
        return new Size(luts, 0, 0);
    }

    public Size plus(Size other) {
        return new Size(luts + other.luts, flipFlops + other.flipFlops, dsps + other.dsps);
    }

    /** By its scarcest resource. */
    public double shareOf(Size room) {
        return Math.max(
                (double) luts / room.luts, Math.max((double) flipFlops / room.flipFlops, (double) dsps / room.dsps));
    }

    @Override
    public String toString() {
        return String.format(Locale.ROOT, "%,d LUTs, %,d flip-flops and %d DSPs", luts, flipFlops, dsps);
    }
}
