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
    private volatile boolean closed;

    Floor(Board board) {
        this.board = board;
    }

    Board board() {
        return board;
    }

    List<Placement> placements() {
        return List.copyOf(placements);
    }

    static boolean overlap(BoardRegion a, BoardRegion b) {
        return !Collections.disjoint(a.slots(), b.slots());
    }

    /** Returns false if the board is going, in which case the caller must vacate. */
    boolean add(Placement placement) {
        placements.add(placement);
        return !closed;
    }

    void remove(Placement placement) {
        placements.remove(placement);
    }

    void close(String reason) {
        closed = true;
        placements.forEach(placement -> placement.retire(reason));
    }
}
