package org.juggle.compiler;

import org.juggle.compiler.schedule.Size;

/**
 * What a core must fit.
 *
 * @param slot what one slot of a region has
 * @param period the picoseconds of logic in a cycle, as the compiler estimates them
 */
public record Target(Size slot, int mostSlots, int period) {
    /** The virtual board's regions, less a margin for what the estimates miss. */
    public static final Target USUAL = new Target(new Size(9_500, 18_000, 40), 2, 4_700);

    /** With so many steps more of margin, for a core that synthesis has found too slow or too large. */
    public Target tightened(int steps) {
        return new Target(
                new Size(
                        slot.luts() - steps * slot.luts() / 10,
                        slot.flipFlops() - steps * slot.flipFlops() / 10,
                        slot.dsps()),
                mostSlots,
                period - steps * period / 8);
    }
}
