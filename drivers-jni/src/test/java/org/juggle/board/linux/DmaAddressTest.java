package org.juggle.board.linux;

import static org.assertj.core.api.Assertions.assertThat;
import static org.juggle.board.virtual.EchoBoard.DEADLINE;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.juggle.bitstreams.Bitstream;
import org.juggle.board.BoardRegion;
import org.juggle.board.PacketStream;
import org.juggle.board.virtual.EchoBoard;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * The addresses that an AXI DMA of 512 bits and 64 address bits would use. Its address registers keep their values
 * up to a reset, and a length starts a transfer.
 */
class DmaAddressTest extends StandInBoard {
    private static final long PORT_DMA = 0x4001_0000L;
    private static final long REGION_DMA = 0x4004_0000L;
    private static final long BEYOND_4_GIB = (1L << 32) + 2 * FIRST_BUFFER;
    private static final int BUFFERS_BYTES = 128 << 10;

    private final Map<Long, Integer> registers = new HashMap<>();
    private final List<Long> transfers = new ArrayList<>();
    private final List<ByteBuffer> held = new ArrayList<>();

    @BeforeEach
    void listen() throws Exception {
        onWrite = (address, value) -> {
            long dma = address & ~0xFFFF;
            long offset = (address - dma) % 0x30;
            if (dma != PORT_DMA && dma != REGION_DMA) {
                return;
            }
            registers.put(address, value);
            if (offset == 0 && (value & 4) != 0) {
                registers.keySet().removeIf(register -> (register & ~0xFFFF) == dma);
            } else if (offset == 0x28) {
                long high = registers.getOrDefault(address - 0x0C, 0);
                transfers.add(high << Integer.SIZE | registers.get(address - 0x10));
            }
        };
        text = text.replace("buffer = juggle-dma", "buffer = juggle-dma\nboard-buffers = juggle-buffers")
                        .replace("dma-length-bits = 16", "dma-length-bits = 16\ndma-address-bits = 64")
                + "dma-address-bits = 64\nmemory-bytes = 0x18000\n";
        // The simulated DMA has no high word, and finds this memory by the low one.
        StandInDevices.buffer(kernel, "juggle-buffers", BEYOND_4_GIB, StandInKernel.allocate(chip, BUFFERS_BYTES));
    }

    @AfterEach
    void letTheBuffersGo() throws Exception {
        opened.forEach(LinuxBoard::close);
        held.clear();
        for (int tries = 0; tries < 100 && kernel.hasOpenFiles(); tries++) {
            System.gc();
            Thread.sleep(50);
        }
    }

    private ByteBuffer boardBuffer() {
        held.add(opened.get(0).allocate(50_000).orElseThrow());
        return held.get(held.size() - 1);
    }

    private static ByteBuffer filled(ByteBuffer buffer) {
        byte[] bytes = new byte[buffer.capacity()];
        new Random(bytes.length).nextBytes(bytes);
        return buffer.put(0, bytes);
    }

    private static void assertStreams(BoardRegion region, ByteBuffer input, ByteBuffer output) {
        try (PacketStream stream = region.stream(filled(input), output, false)) {
            assertThat(stream.run(bytes -> DEADLINE, () -> false, () -> {})).isTrue();
        }
        assertThat(output).isEqualTo(filled(ByteBuffer.allocate(input.capacity())));
    }

    @Test
    void everyAddressIsAMultipleOfTheWidestMemory() throws Exception {
        BoardRegion region = start();
        ByteBuffer input = boardBuffer();
        ByteBuffer output = boardBuffer();
        for (int offset : new int[] {0, 8, 16, 32, 64, 72}) {
            assertStreams(region, input.slice(offset, 20_008), output.slice(offset, 20_008));
            ByteBuffer inPlace = ByteBuffer.allocate(20_008 + offset);
            assertStreams(region, inPlace, inPlace);
            region.exchange(input.slice(offset, 104), output.slice(offset, 104), true, DEADLINE);
        }
        ByteBuffer odd = filled(ByteBuffer.allocate(10_008));
        assertThat(region.exchangeUntilLast(odd, region.packetLimit(), DEADLINE))
                .isEqualTo(odd);
        ByteBuffer answer = ByteBuffer.allocate(odd.capacity());
        region.exchangeUntilFull(odd, answer, DEADLINE);
        assertThat(answer).isEqualTo(odd);

        assertThat(transfers).hasSizeGreaterThan(50).allMatch(address -> address % 64 == 0);
    }

    @Test
    void aSecondBitstreamInThePortsBufferIsAlignedToo() throws Exception {
        memory = StandInKernel.allocate(chip, 4 << 20);
        StandInDevices.buffer(kernel, "juggle-dma", 3 * FIRST_BUFFER, memory);
        BoardRegion region = start();
        region.isolate();
        assertThat(echo.words().limit() % 16).as("the first ends within a line").isNotZero();
        region.load(Bitstream.parse(EchoBoard.echo("r0").stampedWith(DESIGN)));

        assertThat(transfers).isNotEmpty().allMatch(address -> address % 64 == 0);
    }

    @Test
    void theHighWordFollowsEachBufferAlsoToZeroAndOverAReset() throws Exception {
        BoardRegion region = start();
        ByteBuffer input = boardBuffer().slice(0, 4096);
        ByteBuffer output = boardBuffer().slice(0, 4096);
        for (int round = 0; round < 2; round++) {
            for (boolean isHigh : new boolean[] {true, false, true}) {
                transfers.clear();
                if (isHigh) {
                    region.exchange(input, output, true, DEADLINE);
                } else {
                    assertEchoes(region, 4096);
                }
                assertThat(transfers).hasSize(2).allMatch(address -> address >>> Integer.SIZE == (isHigh ? 1 : 0));
            }
            region.isolate();
            region.connect();
        }
    }
}
