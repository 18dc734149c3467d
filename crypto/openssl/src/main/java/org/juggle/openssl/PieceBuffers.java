package org.juggle.openssl;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.juggle.controller.BoardBuffers;

/**
 * Lends a client two buffers for the time of one piece. Erasing takes as long as copying, so they keep its last piece,
 * as its shared memory does, until it has it forgotten or another client needs them. Thread-safe.
 */
final class PieceBuffers {
    /** One for each cipher's core. More would only wait for a core, and Java's consumers need the memory too. */
    private static final int MOST_ON_BOARD = 2;

    private static final byte[] ZEROS = new byte[16 * 1024];

    private static final class Pair {
        final ByteBuffer input;
        final ByteBuffer output;
        int usedBytes;

        @Nullable
        Object client;

        Pair(ByteBuffer input, ByteBuffer output) {
            this.input = input;
            this.output = output;
        }

        boolean isOf(Object candidate) {
            return candidate.equals(client);
        }

        void erase() {
            for (int at = 0; at < usedBytes; at += ZEROS.length) {
                input.put(at, ZEROS);
                output.put(at, ZEROS);
            }
            usedBytes = 0;
            client = null;
        }
    }

    /** Both buffers have the piece's size. */
    final class Loan implements AutoCloseable {
        final ByteBuffer input;
        final ByteBuffer output;
        private final Pair pair;

        private Loan(Pair pair, int bytes) {
            this.pair = pair;
            this.input = pair.input.slice(0, bytes);
            this.output = pair.output.slice(0, bytes);
        }

        @Override
        public void close() {
            takeBack(pair);
        }
    }

    private final Supplier<@Nullable BoardBuffers> board;
    private final Deque<Pair> idle = new ArrayDeque<>();
    private int made;

    PieceBuffers(Supplier<@Nullable BoardBuffers> board) {
        this.board = board;
    }

    /** The buffers hold nothing but zeros and this client's own earlier pieces. */
    Loan lend(Object client, int bytes) {
        Pair pair = take(client);
        if (!pair.isOf(client)) {
            pair.erase();
            pair.client = client;
        }
        pair.usedBytes = Math.max(pair.usedBytes, bytes);
        return new Loan(pair, bytes);
    }

    /** Erases what a client, which has no loan now, has left behind. */
    synchronized void forget(Object client) {
        idle.stream().filter(pair -> pair.isOf(client)).forEach(Pair::erase);
    }

    private synchronized Pair take(Object client) {
        for (Pair pair : idle) {
            if (pair.isOf(client)) {
                idle.remove(pair);
                return pair;
            }
        }
        if (!idle.isEmpty()) {
            return idle.removeLast();
        }
        boolean onBoard = made++ < MOST_ON_BOARD;
        return new Pair(allocate(onBoard), allocate(onBoard));
    }

    private synchronized void takeBack(Pair pair) {
        idle.push(pair);
    }

    private ByteBuffer allocate(boolean onBoard) {
        BoardBuffers buffers = onBoard ? board.get() : null;
        try {
            if (buffers != null) {
                return buffers.allocate(SharedMemory.PIECE_BYTES);
            }
        } catch (IllegalStateException e) {
            // Others have the board's memory, which costs this a copy.
        }
        return ByteBuffer.allocateDirect(SharedMemory.PIECE_BYTES);
    }
}
