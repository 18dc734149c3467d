package org.juggle.board.virtual;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.juggle.board.BoardRegion;
import org.juggle.board.Fault;
import org.juggle.board.PacketStream;
import org.juggle.board.driver.BoardLayout;
import org.juggle.comodule.HardwareFault;
import org.juggle.comodule.Trailer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Overlapped streams, on a board whose small packets and call memory keep the simulation short. */
class StreamTest extends EchoBoard {
    private static final int PACKET = 2048;
    private static final int KEPT = 4 * PACKET;
    private static final int LONG = 7 * PACKET + 100;

    private BoardRegion region;

    private void reopen(int packets) throws Exception {
        BoardLayout whole = VirtualBoard.layout("virtual");
        List<BoardLayout.Socket> sockets = whole.sockets().stream()
                .map(socket -> {
                    BoardLayout.Dma dma = socket.dma();
                    return new BoardLayout.Socket(
                            socket.name(),
                            socket.slots(),
                            socket.core(),
                            socket.bridges(),
                            new BoardLayout.Dma(
                                    dma.sendBase(),
                                    dma.sendBase(),
                                    dma.sendLine(),
                                    dma.sendLine(),
                                    PACKET,
                                    packets,
                                    2 * PACKET),
                            KEPT);
                })
                .toList();
        BoardLayout layout = new BoardLayout(whole.name(), whole.floorplan(), sockets);
        board.close();
        board = new VirtualBoard(layout, powerUp(layout));
        region = start("r0");
        region.write(MASK, -1);
    }

    private void reset() {
        region.isolate();
        region.connect();
        region.write(MASK, -1);
    }

    private ByteBuffer noise(String kind, int size) {
        byte[] bytes = new byte[size];
        random.nextBytes(bytes);
        return switch (kind) {
            case "heap" -> ByteBuffer.wrap(bytes);
            case "direct" -> ByteBuffer.allocateDirect(size).put(0, bytes);
            default -> board.allocate(size).orElseThrow().put(0, bytes);
        };
    }

    private static byte[] content(ByteBuffer buffer) {
        byte[] bytes = new byte[buffer.remaining()];
        buffer.get(buffer.position(), bytes);
        return bytes;
    }

    private static byte[] inverted(ByteBuffer buffer) {
        byte[] bytes = content(buffer);
        for (int at = 0; at < bytes.length; at++) {
            bytes[at] ^= -1;
        }
        return bytes;
    }

    /** With {@code pauses}, the region is wiped after each packet. */
    private void stream(ByteBuffer input, ByteBuffer output, boolean mayOverwrite, boolean pauses, Runnable finish) {
        try (PacketStream stream = region.stream(input, output, mayOverwrite)) {
            while (!stream.run(bytes -> 10_000, () -> pauses, finish)) {
                reset();
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void givesTheAnswerHoweverTheBuffersLie(int packets) throws Exception {
        reopen(packets);
        for (String kind : List.of("heap", "direct", "board")) {
            for (int size : new int[] {100, PACKET, PACKET + 1, LONG}) {
                for (int distance : new int[] {0, 3, -3, 64, -64, PACKET + 64, -PACKET - 64, 8 * PACKET, -8 * PACKET}) {
                    ByteBuffer all = noise(kind, 24 * PACKET);
                    ByteBuffer input = all.slice(8 * PACKET, size);
                    byte[] expected = content(all);
                    System.arraycopy(inverted(input), 0, expected, 8 * PACKET + distance, size);
                    stream(
                            random.nextInt(4) == 0 ? input.asReadOnlyBuffer() : input,
                            all.slice(8 * PACKET + distance, size),
                            random.nextBoolean(),
                            random.nextBoolean(),
                            () -> {});
                    assertThat(Arrays.mismatch(content(all), expected))
                            .as("%s, %d bytes, %d apart", kind, size, distance)
                            .isEqualTo(-1);
                }
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "heap, 0, true",
        "direct, 0, true",
        "board, 0, true",
        "heap, 64, true",
        "board, -64, true",
        "heap, 16384, false"
    })
    void aFaultInAnyPacketOrAfterTheLastChangesNothing(String kind, int distance, boolean mayOverwrite)
            throws Exception {
        reopen(2);
        ByteBuffer all = noise(kind, 17 * PACKET);
        ByteBuffer input = all.slice(64, LONG);
        ByteBuffer output = all.slice(64 + distance, LONG);
        byte[] before = content(all);
        for (boolean pauses : List.of(false, true)) {
            // A packet takes about 330 cycles.
            for (int cycles = 0; cycles < 2200; cycles += 200) {
                board.inject(Fault.DMA_ERROR, region, cycles);
                assertThatThrownBy(() -> stream(input, output, mayOverwrite, pauses, () -> {}))
                        .hasMessageContaining("memory error");
                assertThat(Arrays.mismatch(content(all), before))
                        .as("after %d cycles", cycles)
                        .isEqualTo(-1);
                reset();
            }
            assertThatThrownBy(() -> stream(input, output, mayOverwrite, pauses, () -> {
                        throw new HardwareFault("too late");
                    }))
                    .hasMessage("too late");
            assertThat(Arrays.mismatch(content(all), before)).isEqualTo(-1);
            reset();
        }
    }

    @Test
    void aStreamThatIsGivenUpInAPauseIsUndone() throws Exception {
        reopen(2);
        ByteBuffer data = noise("heap", LONG);
        byte[] before = content(data);
        try (PacketStream stream = region.stream(data, data, true)) {
            assertThat(stream.run(bytes -> 10_000, () -> true, () -> {})).isFalse();
            assertThat(content(data)).isNotEqualTo(before);
            board.close();
        }
        assertThat(content(data)).isEqualTo(before);
    }

    private List<Long> packetKibibytes(boolean mayOverwrite) {
        ByteBuffer data = noise("heap", 1 << 20);
        List<Long> sizes = new ArrayList<>();
        try (PacketStream stream = region.stream(data, data, mayOverwrite)) {
            stream.run(
                    bytes -> {
                        sizes.add(bytes >> 10);
                        return 1_000_000;
                    },
                    () -> false,
                    () -> {});
        }
        return sizes;
    }

    @Test
    void packetsAreShortAtBothEndsOnlyForADriverThatAllowsIt() throws Exception {
        region = start("r0");
        assertThat(packetKibibytes(true)).containsExactly(64L, 192L, 256L, 256L, 192L, 64L);
        assertThat(packetKibibytes(false)).containsExactly(256L, 256L, 256L, 256L);
    }

    private long copied(ByteBuffer input, ByteBuffer output) {
        long before = board.copiedBytes();
        stream(input, output, true, false, () -> {});
        return board.copiedBytes() - before;
    }

    @Test
    void aByteIsCopiedAThirdTimeOnlyInPlaceBeyondTheDmaMemoryAndNeverBetweenBoardBuffers() throws Exception {
        reopen(2);
        ByteBuffer heap = noise("heap", LONG);
        assertThat(copied(heap, noise("heap", LONG))).isEqualTo(2 * LONG);
        assertThat(copied(heap.slice(0, KEPT), heap.slice(0, KEPT))).isEqualTo(2 * KEPT);
        assertThat(copied(heap, heap)).isEqualTo(3 * LONG - KEPT);
        for (int size : new int[] {100, KEPT}) {
            ByteBuffer onBoard = noise("board", size);
            assertThat(copied(onBoard, noise("board", size))).isZero();
            assertThat(copied(onBoard, onBoard)).isEqualTo(size);
        }
    }

    @Test
    void anAnswerThatIsCutShortFailsItsOwnPacketAlthoughTheNextHasBegun() throws Exception {
        reopen(2);
        ByteBuffer data = noise("heap", LONG);
        byte[] before = content(data);
        region.write(MODE, 1 << 2);
        assertThatThrownBy(() -> stream(data, data, true, false, () -> {}))
                .hasMessageContaining("answered with 8 bytes, not " + PACKET);
        assertThat(content(data)).isEqualTo(before);
    }

    @Test
    void aTrailerFollowsBoardBuffersInAPacketOfItsOwn() throws Exception {
        reopen(2);
        ByteBuffer input = noise("board", LONG);
        ByteBuffer output = noise("board", LONG);
        Trailer trailer = new Trailer(noise("heap", 64), ByteBuffer.allocate(64));
        try (PacketStream stream = region.stream(input, output, true)) {
            assertThat(stream.append(trailer)).isTrue();
            assertThat(stream.run(bytes -> 10_000, () -> false, () -> {})).isTrue();
        }
        assertThat(content(output)).isEqualTo(inverted(input));
        assertThat(content(trailer.answer())).isEqualTo(inverted(trailer.text()));
    }

    /** The host's work is in {@code shouldPause}, which is asked while a packet is in the fabric. */
    @Test
    void aSlowerHostGivesASlowerCall() throws Exception {
        reopen(2);
        ByteBuffer data = noise("heap", LONG);
        long[] hostNanos = {0};
        long before = board.nanoTime();
        region.stream(data, data, true)
                .run(
                        bytes -> 10_000,
                        () -> {
                            long start = System.nanoTime();
                            LockSupport.parkNanos(3_000_000);
                            hostNanos[0] += System.nanoTime() - start;
                            return false;
                        },
                        () -> {});
        assertThat(board.nanoTime() - before).isGreaterThan(hostNanos[0]);
    }

    @Test
    void theFabricAdvancesWhileTheHostWorks() throws Exception {
        region = start("r0");
        long waited = 0;
        for (int hostMillis : new int[] {0, 25}) {
            long start = board.nanoTime();
            region.write(TIMER, 2_000_000);
            Thread.sleep(hostMillis);
            long before = board.nanoTime();
            region.awaitInterrupt(3_000_000);
            waited = board.nanoTime() - before;
            assertThat(board.nanoTime() - start).isGreaterThan(Math.max(20, hostMillis) * 1_000_000L);
        }
        assertThat(waited).as("after the host has outlasted the core's 20 ms").isLessThan(20_000_000);
    }
}
