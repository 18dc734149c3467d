package org.juggle.bitstreams;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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

    private static final int RESET_MASK_BLOCK = 2;
    private static final int BRAM_COLUMN_FRAMES = 128;
    private static final int PADS_PER_ROW = 2;

    /** The xc7z020: top row 0, then bottom rows 0 and 1. */
    public static final Geometry XC7Z020 = new Geometry(List.of(0, 1 << 5, 1 << 5 | 1), xc7z020Columns(), 6);

    private final List<Integer> rows;
    private final int[] addresses;
    private final Map<Integer, Integer> indexOfAddress = new HashMap<>();

    private Geometry(List<Integer> rows, int[] logicColumns, int bramColumns) {
        this.rows = rows;
        int[] contentColumns = new int[bramColumns];
        Arrays.fill(contentColumns, BRAM_COLUMN_FRAMES);
        addresses = IntStream.concat(block(LOGIC_BLOCK, rows, logicColumns), block(BRAM_BLOCK, rows, contentColumns))
                .toArray();
        for (int index = 0; index < addresses.length; index++) {
            indexOfAddress.put(addresses[index], index);
        }
        indexOfAddress.remove(PAD);
    }

    private static int[] xc7z020Columns() {
        int[] frames = new int[74];
        Arrays.fill(frames, 36);
        IntStream.of(0, 73).forEach(column -> frames[column] = 42);
        IntStream.of(1, 33, 50, 72).forEach(column -> frames[column] = 30);
        IntStream.of(6, 9, 14, 17, 22, 25, 36, 56, 59, 64, 67).forEach(column -> frames[column] = 28);
        return frames;
    }

    private static IntStream block(int block, List<Integer> rows, int[] columnFrames) {
        IntStream.Builder addresses = IntStream.builder();
        for (int row : rows) {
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

    private static int address(int block, int halfAndRow, int column) {
        return block << 23 | halfAndRow << 17 | column << 7;
    }

    /** The address of each position. */
    public int[] frameAddresses() {
        return addresses.clone();
    }

    /** The positions of whole columns, both ends included. Rows count from 0 in the order of FAR. */
    public BitSet columns(int block, int row, int firstColumn, int lastColumn) {
        int first = address(block, rows.get(row), firstColumn);
        int beyond = address(block, rows.get(row), lastColumn + 1);
        BitSet frames = new BitSet();
        for (int index = 0; index < addresses.length; index++) {
            frames.set(index, addresses[index] >= first && addresses[index] < beyond);
        }
        return frames;
    }

    /** The positions that a bitstream writes. The reset mask, which spans the device, is left out. */
    public BitSet framesWrittenBy(Bitstream bitstream) throws BitstreamException {
        BitSet frames = new BitSet();
        for (FrameWrite write : bitstream.frameWrites()) {
            if (write.address() >>> 23 == RESET_MASK_BLOCK) {
                continue;
            }
            Integer first = indexOfAddress.get(write.address());
            int count = write.words() == 0 ? 1 : write.words() / FRAME_WORDS - 1;
            if (first == null || count > addresses.length - first) {
                throw new BitstreamException(
                        String.format("it writes frames that the device lacks, from 0x%08X on", write.address()));
            }
            for (int index = first; index < first + count; index++) {
                if (addresses[index] != PAD) {
                    frames.set(index);
                }
            }
        }
        return frames;
    }
}
