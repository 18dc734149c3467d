package org.juggle.extender.support;

import org.juggle.board.Board;

/**
 * Measures a stretch of one thread's work by a board's clocks.
 *
 * @param callStart of the {@link CallClock} where that counts instead, or else 0
 */
public record BoardStopwatch(Board board, long startNanos, long startCycles, long startWallNanos, long callStart) {
    public static BoardStopwatch start(Board board) {
        return start(board, false);
    }

    /** A simulated board's clock leaves the waits for a processor out by itself. */
    public static BoardStopwatch start(Board board, boolean isLongCall) {
        long callStart = isLongCall && board.simulation().isEmpty() ? CallClock.start(true) : 0;
        return new BoardStopwatch(board, board.threadNanos(), board.cycles(), System.nanoTime(), callStart);
    }

    // A board that has closed meanwhile reads 0.
    public long nanos() {
        long withoutWaits = callStart == 0 ? 0 : CallClock.nanosSince(callStart);
        return withoutWaits != 0 ? withoutWaits : Math.max(0, board.threadNanos() - startNanos);
    }

    public long cycles() {
        return Math.max(0, board.cycles() - startCycles);
    }

    public long wallNanos() {
        return System.nanoTime() - startWallNanos;
    }
}
