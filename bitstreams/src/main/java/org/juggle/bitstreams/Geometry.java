package org.juggle.bitstreams;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The frames of a 7-series device, numbered in the order in which FAR steps through them. Each row
 * ends with two pad positions that hold no frame.
 */
public final class Geometry {
    public static final int FRAME_WORDS = 101;
    /** Stands for a pad position in {@link #frameAddresses}. */
    public static final int PAD = -1;

    public static final int LOGIC_BLOCK = 0;
    public static final int BRAM_BLOCK = 1;
    static final int RESET_MASK_BLOCK = 2;

    private static final int BRAM_COLUMN_FRAMES = 128;
    private static final int PADS_PER_ROW = 2;
    private static final int BOTTOM = 1 << 5;

    /**
     * One row of clock regions. Its logic columns are a letter each: I/O, clocks, slices, a transceiver, and
     * {@code b} or {@code d} for the routing of block RAM or DSPs.
     */
    private record Row(int halfAndNumber, String columns) {
        int[] framesOfColumns(int block) {
            if (block == BRAM_BLOCK) {
                return columns.chars()
                        .filter(kind -> kind == 'b')
                        .map(kind -> BRAM_COLUMN_FRAMES)
                        .toArray();
            }
            return columns.chars()
                    .map(kind -> switch (kind) {
                        case 'i' -> 42;
                        case 'c' -> 30;
                        case 't' -> 32;
                        case 'b', 'd' -> 28;
                        default -> 36;
                    })
                    .toArray();
        }

        /** Both halves count their rows from the middle of the die. */
        int height() {
            return halfAndNumber < BOTTOM ? halfAndNumber : BOTTOM - 1 - halfAndNumber;
        }
    }

    private static final String Z020_ROW = "ic....b..d....d..b....b..d.......c..b.............c.....b..d....d..b....ci";
    private static final String Z010_ROW = "ic....b..d....d..b....b..d........c....c..b...d..b....ci";
    private static final String A50T_ROW = "ic....b..d........c....c......b...d..";

    /** The xc7z020: top row 0, then bottom rows 0 and 1. */
    public static final Geometry XC7Z020 =
            new Geometry(new Row(0, Z020_ROW), new Row(BOTTOM, Z020_ROW), new Row(BOTTOM | 1, Z020_ROW));

    private static final Geometry XC7Z010 = new Geometry(new Row(0, Z010_ROW), new Row(BOTTOM, Z010_ROW));
    /** The xc7a35t is the same die. */
    private static final Geometry XC7A50T = new Geometry(
            new Row(0, A50T_ROW + "b....ci"), new Row(1, A50T_ROW + "t"), new Row(BOTTOM, A50T_ROW + "b....ci"));

    private final List<Row> rows;
    private final int[] addresses;
    /** The addresses with each pad standing just after the frame before it, so that they can be searched. */
    private final int[] ascending;

    private Geometry(Row... rows) {
        this.rows = List.of(rows);
        addresses = IntStream.concat(block(LOGIC_BLOCK), block(BRAM_BLOCK)).toArray();
        ascending = addresses.clone();
        for (int index = 1; index < ascending.length; index++) {
            ascending[index] = addresses[index] == PAD ? ascending[index - 1] + 1 : addresses[index];
        }
    }

    /** Present for the parts whose columns Juggle knows. */
    public static Optional<Geometry> of(int idcode) {
        if (!Family.isXilinx(idcode) && Family.of(idcode) == Family.SERIES_7) {
            return Optional.of(XC7Z020);
        }
        return Parts.nameOf(idcode).map(part -> switch (part) {
            case "xc7z020" -> XC7Z020;
            case "xc7z010" -> XC7Z010;
            case "xc7a35t", "xc7a50t" -> XC7A50T;
            default -> null;
        });
    }

    private IntStream block(int block) {
        IntStream.Builder addresses = IntStream.builder();
        for (Row row : rows) {
            int[] columnFrames = row.framesOfColumns(block);
            for (int column = 0; column < columnFrames.length; column++) {
                for (int minor = 0; minor < columnFrames[column]; minor++) {
                    addresses.add(address(block, row, column) | minor);
                }
            }
            for (int pad = 0; pad < PADS_PER_ROW; pad++) {
                addresses.add(PAD);
            }
        }
        return addresses.build();
    }

    private static int address(int block, Row row, int column) {
        return block << 23 | row.halfAndNumber << 17 | column << 7;
    }

    /** The address of each position. */
    public int[] frameAddresses() {
        return addresses.clone();
    }

    /** The rows as {@link #columns} numbers them, in the order of Vivado's clock regions: from the bottom up. */
    public List<Integer> rowsFromBottom() {
        return IntStream.range(0, rows.size())
                .boxed()
                .sorted(Comparator.comparingInt(row -> rows.get(row).height()))
                .toList();
    }

    public int columnCount(int block, int row) {
        return rows.get(row).framesOfColumns(block).length;
    }

    /** The positions of whole columns, both ends included. Rows count from 0 in the order of FAR. */
    public BitSet columns(int block, int row, int firstColumn, int lastColumn) {
        int found = Arrays.binarySearch(ascending, address(block, rows.get(row), firstColumn));
        int beyond = address(block, rows.get(row), lastColumn + 1);
        BitSet frames = new BitSet();
        for (int index = found; index >= 0 && addresses[index] != PAD && addresses[index] < beyond; index++) {
            frames.set(index);
        }
        return frames;
    }

    /** The positions that a bitstream writes. The reset mask, which spans the device, is left out. */
    public BitSet framesWrittenBy(Bitstream bitstream) throws BitstreamException {
        return framesOf(bitstream.inspection().packedWrites());
    }

    BitSet framesOf(FrameWrites writes) throws BitstreamException {
        BitSet frames = new BitSet();
        for (int write = 0; write < writes.size(); write++) {
            int address = writes.address(write);
            if (Family.SERIES_7.isResetMask(address)) {
                continue;
            }
            int first = Arrays.binarySearch(ascending, address);
            int count = writes.frames(write, FRAME_WORDS);
            if (first < 0 || addresses[first] == PAD || count > addresses.length - first) {
                throw new BitstreamException(String.format(
                        "it writes frames that the device lacks, from 0x%08X on%s", address, Remedies.COPY_AGAIN));
            }
            for (int index = first; index < first + count; index++) {
                frames.set(index, addresses[index] != PAD);
            }
        }
        return frames;
    }
}
