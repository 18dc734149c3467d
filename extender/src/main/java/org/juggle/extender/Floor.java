package org.juggle.extender;

import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.juggle.board.Board;
import org.juggle.board.BoardRegion;

/** A board, and what occupies its regions. Anyone may free a region; only a juggle takes one. */
final class Floor {
    private final Board board;
    private final List<Placement> placements = new CopyOnWriteArrayList<>();
    private final Occupancy occupancy;
    private volatile boolean closed;

    Floor(Board board) {
        this.board = board;
        this.occupancy = new Occupancy(board);
    }

    Board board() {
        return board;
    }

    Occupancy occupancy() {
        return occupancy;
    }

    List<Placement> placements() {
        return List.copyOf(placements);
    }

    static boolean overlap(BoardRegion a, BoardRegion b) {
        return !Collections.disjoint(a.slots(), b.slots());
    }

    /** Returns false if the board is going, in which case the caller must vacate. */
    boolean add(Placement placement) {
        occupancy.begin(placement.region());
        placements.add(placement);
        return !closed;
    }

    void remove(Placement placement) {
        // Under one lock, so that the next stay in that region cannot begin in between.
        synchronized (occupancy) {
            if (placements.remove(placement)) {
                occupancy.end(placement.region());
            }
        }
    }

    void close(String reason) {
        closed = true;
        placements.forEach(placement -> placement.retire(reason));
    }
}
