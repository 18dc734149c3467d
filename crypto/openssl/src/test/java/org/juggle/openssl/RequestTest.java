package org.juggle.openssl;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Random;
import org.juggle.services.crypto.CipherService;
import org.junit.jupiter.api.Test;

class RequestTest {
    private static ByteBuffer sound(int kind) {
        return ByteBuffer.allocate(Request.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(kind)
                .put(new byte[] {0, 1, 1, 32})
                .putLong(4096)
                .putLong(2)
                .putLong(700)
                .clear();
    }

    @Test
    void aPieceHasItsKeyAndIv() throws Exception {
        Request request = Request.parse(sound(2).put(63, (byte) 7).put(64, (byte) 9));

        assertThat(List.<Object>of(
                        request.kind(), request.cipher(), request.mode(), request.decrypt(), request.bytes()))
                .containsExactly(Request.Kind.RUN, Request.Cipher.AES, CipherService.Mode.CBC, true, 4096L);
        assertThat(request.key()).isEqualTo(ByteBuffer.allocate(32).put(31, (byte) 7));
        assertThat(request.iv()).hasSize(16).startsWith((byte) 9);
    }

    @Test
    void aDamagedRequestIsRefusedOrWithinTheLimits() {
        Random random = new Random(18);
        int refused = 0;
        for (int run = 0; run < 100_000; run++) {
            ByteBuffer message = sound(1 + random.nextInt(4));
            for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
                message.put(random.nextInt(32), (byte) (random.nextBoolean() ? random.nextInt(4) : random.nextInt()));
            }
            try {
                Request request = Request.parse(message);
                if (request.kind() == Request.Kind.RUN) {
                    assertThat(request.bytes()).isBetween(8L, (long) SharedMemory.PIECE_BYTES);
                    assertThat(request.bytes() % request.cipher().blockBytes).isZero();
                } else if (request.kind() == Request.Kind.REPORT) {
                    assertThat(request.bytes() / request.calls()).isGreaterThanOrEqualTo(request.cipher().blockBytes);
                    assertThat(request.nanos()).isNotNegative();
                }
            } catch (ProtocolException e) {
                refused++;
            }
        }
        assertThat(refused).isBetween(10_000, 90_000);
    }
}
