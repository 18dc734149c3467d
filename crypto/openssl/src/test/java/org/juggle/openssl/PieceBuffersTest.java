package org.juggle.openssl;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class PieceBuffersTest {
    private static final int LONG = 100_000;
    private static final ByteBuffer ZEROS = ByteBuffer.allocate(LONG);

    private final PieceBuffers buffers = new PieceBuffers(() -> null);

    private PieceBuffers.Loan leaveSecret(String client, int bytes) {
        byte[] secret = new byte[bytes];
        Arrays.fill(secret, (byte) 7);
        try (PieceBuffers.Loan loan = buffers.lend(client, bytes)) {
            loan.input.put(0, secret);
            loan.output.put(0, secret);
            return loan;
        }
    }

    @Test
    void anotherClientGetsTheSameMemoryErased() {
        PieceBuffers.Loan earlier = leaveSecret("one", LONG);
        leaveSecret("one", 16);

        try (PieceBuffers.Loan loan = buffers.lend("other", 16)) {
            assertThat(earlier.input).isEqualTo(ZEROS);
            assertThat(earlier.output).isEqualTo(ZEROS);
            loan.input.put(0, (byte) 9);
            assertThat(earlier.input.get(0)).isEqualTo((byte) 9);
        }
    }

    @Test
    void forgettingErasesOnlyThatClientsPiece() {
        PieceBuffers.Loan piece = leaveSecret("one", LONG);

        buffers.forget("other");
        assertThat(piece.input).isNotEqualTo(ZEROS);
        buffers.forget("one");

        assertThat(piece.input).isEqualTo(ZEROS);
        assertThat(piece.output).isEqualTo(ZEROS);
    }
}
