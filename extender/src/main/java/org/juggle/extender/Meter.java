package org.juggle.extender;

import org.juggle.board.Board;
import org.juggle.extender.stats.Totals;

/** Measures a stretch of work by a board's clocks. */
record Meter(Board board, long startNanos, long startCycles, long startWallNanos) {
    static Meter start(Board board) {
        return new Meter(board, board.nanoTime(), board.cycles(), System.nanoTime());
    }

    // A board that has closed meanwhile reads 0.
    long nanos() {
        return Math.max(0, board.nanoTime() - startNanos);
    }

    long cycles() {
        return Math.max(0, board.cycles() - startCycles);
    }

    long wallNanos() {
        return System.nanoTime() - startWallNanos;
    }

    /** What one call of this size has cost so far. */
    Totals read(long size) {
        return new Totals(1, size, nanos(), cycles());
    }
}
