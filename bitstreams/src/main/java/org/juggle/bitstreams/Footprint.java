package org.juggle.bitstreams;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * A set of frames of one part, without the reset mask. Immutable.
 *
 * <p>A burst runs on from column to column. Where the part's geometry is unknown, so is where it goes,
 * and its frames are counted as if its first column had them all. Such footprints compare rightly if
 * their bursts start at the same columns, as those of one region's uncompressed partials do.
 */
public final class Footprint {
    private final @Nullable Geometry geometry;
    /** Where each run of frames starts and ends, in order: positions in the geometry, or column and frame. */
    private final long[] bounds;

    private Footprint(@Nullable Geometry geometry, long[] bounds) {
        this.geometry = geometry;
        this.bounds = bounds;
    }

    /** Takes positions in a geometry. */
    public static Footprint of(Geometry geometry, BitSet frames) {
        LongStream.Builder bounds = LongStream.builder();
        for (int first = frames.nextSetBit(0); first >= 0; first = frames.nextSetBit(frames.nextClearBit(first))) {
            bounds.add(first).add(frames.nextClearBit(first));
        }
        return new Footprint(geometry, bounds.build().toArray());
    }

    static Footprint of(Inspection file) throws BitstreamException {
        Optional<Geometry> geometry = Geometry.of(file.idcode().orElse(0));
        FrameWrites writes = file.packedWrites();
        if (geometry.isPresent()) {
            return of(geometry.get(), geometry.get().framesOf(writes));
        }
        Family family = file.family();
        int frameWords = file.frameWords()
                .orElseThrow(() -> new BitstreamException("Juggle does not know the frames of its family"));
        long[] starts = new long[writes.size()];
        long[] ends = new long[writes.size()];
        int count = 0;
        for (int index = 0; index < writes.size(); index++) {
            int address = writes.address(index);
            if (!family.isResetMask(address)) {
                starts[count] = (long) family.columnOf(address) << Integer.SIZE | family.minorOf(address);
                ends[count] = starts[count] + writes.frames(index, frameWords);
                count++;
            }
        }
        return new Footprint(null, union(starts, ends, count));
    }

    /** With starts and ends each in order, the union has a gap wherever a start lies beyond the end before it. */
    private static long[] union(long[] starts, long[] ends, int count) {
        Arrays.sort(starts, 0, count);
        Arrays.sort(ends, 0, count);
        int runs = 0;
        for (int index = 0; index < count; index++) {
            if (runs == 0 || starts[index] > ends[runs - 1]) {
                starts[runs++] = starts[index];
            }
            ends[runs - 1] = ends[index];
        }
        long[] bounds = new long[2 * runs];
        Arrays.setAll(bounds, index -> (index % 2 == 0 ? starts : ends)[index / 2]);
        return bounds;
    }

    /** Present if the part's geometry is known. */
    public Optional<Geometry> geometry() {
        return Optional.ofNullable(geometry);
    }

    /** Its positions in its {@link #geometry}, which must be present. */
    public BitSet positions() {
        requireNonNull(geometry, "the geometry");
        BitSet frames = new BitSet();
        for (int index = 0; index < bounds.length; index += 2) {
            frames.set((int) bounds[index], (int) bounds[index + 1]);
        }
        return frames;
    }

    /** How many frames it has. */
    public long size() {
        return framesAlsoIn(this);
    }

    /** How many of its frames the other has too. */
    public long framesAlsoIn(Footprint other) {
        long shared = 0;
        int mine = 0;
        int theirs = 0;
        while (mine < bounds.length && theirs < other.bounds.length) {
            long start = Math.max(bounds[mine], other.bounds[theirs]);
            long end = Math.min(bounds[mine + 1], other.bounds[theirs + 1]);
            shared += end > start ? end - start : 0;
            if (end == bounds[mine + 1]) {
                mine += 2;
            } else {
                theirs += 2;
            }
        }
        return shared;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Footprint footprint && Arrays.equals(bounds, footprint.bounds);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(bounds);
    }
}
