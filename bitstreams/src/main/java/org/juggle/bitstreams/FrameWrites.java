package org.juggle.bitstreams;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;

/** A list of frame writes at eight bytes each, as a compressed file has one for every few words. */
final class FrameWrites extends AbstractList<FrameWrite> implements RandomAccess {
    private static final int CHUNK = 512;

    private final List<long[]> chunks = new ArrayList<>();
    private int size;

    void append(int address, int words) {
        if (size % CHUNK == 0) {
            chunks.add(new long[CHUNK]);
        }
        size++;
        replaceLast(address, words);
    }

    void replaceLast(int address, int words) {
        chunks.get((size - 1) / CHUNK)[(size - 1) % CHUNK] = (long) address << Integer.SIZE | words;
    }

    int address(int index) {
        return (int) (packed(index) >> Integer.SIZE);
    }

    int words(int index) {
        return (int) packed(index);
    }

    /** A burst of several frames ends in a pad frame, unless MFWR goes on to write that one where it has come to. */
    int frames(int index, int frameWords) {
        boolean lastIsCopied = index + 1 < size && words(index + 1) == 0 && address(index + 1) == address(index);
        return Math.max(1, words(index) / frameWords - (lastIsCopied ? 0 : 1));
    }

    private long packed(int index) {
        return chunks.get(Objects.checkIndex(index, size) / CHUNK)[index % CHUNK];
    }

    @Override
    public FrameWrite get(int index) {
        return new FrameWrite(address(index), words(index));
    }

    @Override
    public int size() {
        return size;
    }
}
