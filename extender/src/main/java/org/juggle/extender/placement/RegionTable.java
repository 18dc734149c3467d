package org.juggle.extender.placement;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.juggle.board.Board;
import org.juggle.board.BoardRegion;

/** A board, and what occupies its regions. Anyone may free a region; only a juggle takes one. */
public final class RegionTable {
    private final Board board;
    private final List<Placement> placements = new CopyOnWriteArrayList<>();
    private final RegionUsage usage;
    private final Map<BoardRegion, AtomicReference<@Nullable Object>> residues = new ConcurrentHashMap<>();
    private volatile boolean closed;

    RegionTable(Board board) {
        this.board = board;
        this.usage = new RegionUsage(board);
    }

    public Board board() {
        return board;
    }

    public RegionUsage usage() {
        return usage;
    }

    /** Whose data a fixed core may hold. Nothing rewrites it, so that outlasts a placement. */
    AtomicReference<@Nullable Object> residueIn(BoardRegion fixedCore) {
        return residues.computeIfAbsent(fixedCore, core -> new AtomicReference<>());
    }

    public List<Placement> placements() {
        return List.copyOf(placements);
    }

    public static boolean overlap(BoardRegion a, BoardRegion b) {
        return !Collections.disjoint(a.slots(), b.slots());
    }

    /** Returns false if the board is going, in which case the caller must vacate. */
    public boolean add(Placement placement) {
        usage.begin(placement.region());
        placements.add(placement);
        return !closed;
    }

    void remove(Placement placement) {
        // Under one lock, so that the next stay in that region cannot begin in between.
        synchronized (usage) {
            if (placements.remove(placement)) {
                usage.end(placement.region());
            }
        }
    }

    public void close(String reason) {
        closed = true;
        Placement.retire(placements(), reason);
    }

    /** Finishes what an error left half done. The caller holds the juggle lock. */
    public void settle() {
        for (Placement placement : placements) {
            placement.settle();
        }
    }
}
