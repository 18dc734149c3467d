package org.juggle.bitstreams;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Footprints as text, such as {@code logic rows 0-2 columns 52-71, bram row 1 column 4}, and as a map. Rows count
 * from the bottom, as Vivado's clock regions do; columns are those of the frame address.
 */
public final class ColumnRanges {
    private static final List<String> BLOCKS = List.of("logic", "bram");
    private static final String NUMBERS = "(\\d{1,4})(?:\\s*-\\s*(\\d{1,4}))?";
    private static final Pattern RANGE =
            Pattern.compile("(logic|bram)\\s+rows?\\s+" + NUMBERS + "\\s+columns?\\s+" + NUMBERS);

    private ColumnRanges() {}

    public static Footprint parse(Geometry geometry, String text) throws BitstreamException {
        BitSet frames = new BitSet();
        List<Integer> rows = geometry.rowsFromBottom();
        for (String range : text.split(",", -1)) {
            Matcher match = RANGE.matcher(range.strip());
            if (!match.matches()) {
                throw new BitstreamException("'" + range.strip()
                        + "' is no range such as 'logic rows 0-2 columns 52-71' or 'bram row 1 column 4'");
            }
            int block = BLOCKS.indexOf(match.group(1));
            int[] heights = bounds(match, 2, "rows", rows.size());
            for (int row : rows.subList(heights[0], heights[1] + 1)) {
                int[] columns = bounds(match, 4, match.group(1) + " columns", geometry.columnCount(block, row));
                frames.or(geometry.columns(block, row, columns[0], columns[1]));
            }
        }
        return Footprint.of(geometry, frames);
    }

    private static int[] bounds(Matcher match, int group, String what, int count) throws BitstreamException {
        int first = Integer.parseInt(match.group(group));
        int last = match.group(group + 1) == null ? first : Integer.parseInt(match.group(group + 1));
        if (first > last || last >= count) {
            throw new BitstreamException(
                    "'" + match.group() + "' does not fit: the part's " + what + " go from 0 up to " + (count - 1));
        }
        return new int[] {first, last};
    }

    /** The columns that hold any of the frames, in the form that {@link #parse} reads. */
    public static String describe(Geometry geometry, BitSet frames) {
        List<Integer> rows = geometry.rowsFromBottom();
        StringJoiner text = new StringJoiner(", ");
        for (int block = 0; block < BLOCKS.size(); block++) {
            for (int first = 0, last = 0; first < rows.size(); first = ++last) {
                String marks = marks(geometry, frames, block, rows.get(first));
                while (last + 1 < rows.size() && marks.equals(marks(geometry, frames, block, rows.get(last + 1)))) {
                    last++;
                }
                for (Matcher run = Pattern.compile("[#+]+").matcher(marks); run.find(); ) {
                    text.add(BLOCKS.get(block)
                            + span(" row", first, last)
                            + span(" column", run.start(), run.end() - 1));
                }
            }
        }
        return text.toString();
    }

    private static String span(String what, int first, int last) {
        return first == last ? what + " " + first : what + "s " + first + "-" + last;
    }

    /**
     * A line for each row, the top one first, with a mark for each logic column and then for each of block RAM:
     * {@code #} if all its frames are among these, {@code +} if some are, and otherwise a dot.
     */
    public static List<String> map(Geometry geometry, BitSet frames) {
        List<Integer> rows = geometry.rowsFromBottom();
        int width = rows.stream()
                .mapToInt(row -> geometry.columnCount(Geometry.LOGIC_BLOCK, row))
                .max()
                .orElseThrow();
        List<String> lines = new ArrayList<>();
        for (int height = rows.size() - 1; height >= 0; height--) {
            String logic = marks(geometry, frames, Geometry.LOGIC_BLOCK, rows.get(height));
            lines.add("row " + height + "  " + logic + " ".repeat(width - logic.length()) + "  "
                    + marks(geometry, frames, Geometry.BRAM_BLOCK, rows.get(height)));
        }
        return lines;
    }

    private static String marks(Geometry geometry, BitSet frames, int block, int row) {
        StringBuilder marks = new StringBuilder();
        for (int column = 0; column < geometry.columnCount(block, row); column++) {
            BitSet all = geometry.columns(block, row, column, column);
            int held = frames.get(all.nextSetBit(0), all.length()).cardinality();
            marks.append(held == 0 ? '.' : held == all.cardinality() ? '#' : '+');
        }
        return marks.toString();
    }
}
