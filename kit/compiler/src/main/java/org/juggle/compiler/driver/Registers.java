package org.juggle.compiler.driver;

import java.util.ArrayList;
import java.util.List;
import org.juggle.compiler.graph.Kernel;
import org.juggle.compiler.graph.Op;
import org.juggle.compiler.graph.Range;

/**
 * The registers of a compiled core. Those from {@link #TABLES} on are the chosen kernel's, with small numbers packed
 * into one word.
 */
public record Registers(List<Slice> settings, List<Slice> state, boolean canGiveUp, boolean hasOpenLoops) {
    /** Chooses the kernel, and clears {@link #GAVE_UP}. */
    public static final int KERNEL = 0x00;

    public static final int STATUS = 0x04;
    /** The cycles of work after which the core gives up. */
    public static final int ALLOWANCE = 0x08;
    /** Each table has a word here, which takes its entries in turn; the low half of a {@code long} comes first. */
    public static final int TABLES = 0x10;

    public static final int SETTINGS = 0x4000;
    public static final int STATE = 0x8000;
    public static final int MOST_WORDS = 0x1000;
    public static final int BUSY = 1;
    public static final int GAVE_UP = 2;

    /** Where a number lies, in bits from the first word of its kind. A wide one begins at a word. */
    public record Slice(int from, Range range) {
        public int width() {
            return range.width();
        }
    }

    public static Registers of(Kernel kernel) {
        boolean isOpen = kernel.hasOpenLoops();
        return new Registers(
                pack(kernel.settings()),
                pack(kernel.state()),
                isOpen || !kernel.givesUp().is(0),
                isOpen);
    }

    private static List<Slice> pack(List<Range> ranges) {
        List<Slice> slices = new ArrayList<>();
        int next = 0;
        for (Range range : ranges) {
            if (next % Integer.SIZE + range.width() > Integer.SIZE) {
                next += -next & (Integer.SIZE - 1);
            }
            slices.add(new Slice(next, range));
            next += range.width();
        }
        return slices;
    }

    public static int wordsOf(List<Slice> slices) {
        Slice last = slices.isEmpty() ? null : slices.get(slices.size() - 1);
        return last == null ? 0 : (last.from + last.width() + Integer.SIZE - 1) / Integer.SIZE;
    }

    static int[] encode(List<Slice> slices, long[] values) {
        int[] words = new int[wordsOf(slices)];
        for (int at = 0; at < values.length; at++) {
            Slice slice = slices.get(at);
            long bits = (values[at] & Op.mask(slice.width())) << slice.from % Integer.SIZE;
            words[slice.from / Integer.SIZE] |= (int) bits;
            if (slice.width() > Integer.SIZE) {
                words[slice.from / Integer.SIZE + 1] |= (int) (bits >>> Integer.SIZE);
            }
        }
        return words;
    }

    static void decode(List<Slice> slices, int[] words, long[] values) {
        for (int at = 0; at < values.length; at++) {
            Slice slice = slices.get(at);
            int word = slice.from / Integer.SIZE;
            long high = slice.width() > Integer.SIZE ? (long) words[word + 1] << Integer.SIZE : 0;
            long bits = (Integer.toUnsignedLong(words[word]) | high) >>> slice.from % Integer.SIZE;
            values[at] = slice.range.isSigned() ? Op.wrap(slice.width(), bits) : bits & Op.mask(slice.width());
        }
    }
}
