package org.juggle.board.impl;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;
import org.juggle.bitstreams.Bitstream;
import org.juggle.bitstreams.BitstreamException;
import org.juggle.board.BoardRegion;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A virtual board, and what tests do with {@code echo_core.v} on it. */
abstract class EchoBoard {
    static final int MASK = 0x00;
    static final int MODE = 0x04;
    static final int BEATS = 0x08;
    static final int TIMER = 0x0C;
    static final long DEADLINE = 1_000_000;

    final Random random = new Random(4);
    VirtualBoard board;

    @BeforeEach
    void open() throws Exception {
        board = VirtualBoard.open("virtual");
    }

    @AfterEach
    void close() {
        board.close();
    }

    static Bus powerUp(BoardLayout layout) throws BoardException {
        return VirtualBoard.powerUp(layout, NativeLibraries.fromSystemProperty());
    }

    static byte[] file(String region) throws IOException {
        try (InputStream file = EchoBoard.class.getResourceAsStream("/echo_" + region + ".bit")) {
            return file.readAllBytes();
        }
    }

    static Bitstream echo(String region) throws IOException, BitstreamException {
        return Bitstream.parse(file(region));
    }

    BoardRegion region(String name) {
        return board.regions().stream()
                .filter(region -> region.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    BoardRegion start(String name) throws IOException, BitstreamException {
        BoardRegion region = region(name);
        region.isolate();
        region.load(echo(name));
        region.connect();
        return region;
    }

    void assertEchoes(BoardRegion region, int size) {
        byte[] sent = new byte[size];
        random.nextBytes(sent);
        byte[] received = new byte[size + 9];
        assertThat(region.exchange(ByteBuffer.wrap(sent), ByteBuffer.wrap(received), false, DEADLINE))
                .isEqualTo(size);
        assertThat(Arrays.mismatch(received, Arrays.copyOf(sent, size + 9)))
                .as("first wrong byte of %d", size)
                .isEqualTo(-1);
    }
}
