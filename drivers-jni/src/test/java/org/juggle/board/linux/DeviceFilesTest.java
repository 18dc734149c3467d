package org.juggle.board.linux;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.juggle.board.linux.FifoCard.answerTo;

import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.juggle.board.BoardRegion;
import org.juggle.board.PacketStream;
import org.juggle.board.linux.StandInKernel.Mapping;
import org.juggle.board.linux.StandInKernel.Node;
import org.juggle.board.virtual.EchoBoard;
import org.juggle.comodule.HardwareFault;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The simulated design's registers behind a card's register file, and real FIFOs for its streams. */
class DeviceFilesTest extends StandInBoard {
    private static final long BASE = 0x4000_0000L;
    private static final int BAR_BYTES = 0x40000;
    private static final long A_MINUTE = 6_000_000_000L;
    private static final ByteBuffer NOTHING = ByteBuffer.allocate(0);

    private FifoCard card;

    /** Moves half a word at a time when it is not mapped. */
    private final class Bar implements Node {
        private long offset;
        private int half;

        @Override
        public Mapping map(int page, int size) {
            return new Mapping(ByteBuffer.allocateDirect(size), BASE);
        }

        @Override
        public int seek(long to) {
            offset = to;
            return 0;
        }

        @Override
        public int read(ByteBuffer into) {
            half = offset % 4 == 0 ? kernel.chip.read(BASE + offset) : half >>> 16;
            offset += 2;
            return isUnplugged ? Linux.EIO : into.putShort((short) half).position();
        }

        @Override
        public int write(ByteBuffer from) {
            half = half >>> 16 | from.getShort() << 16;
            offset += 2;
            if (offset % 4 == 0) {
                kernel.chip.write(BASE + offset - 4, half);
            }
            return 2;
        }
    }

    @BeforeEach
    void plugIn() throws Exception {
        kernel.remove("dev/uio7");
        Files.write(root.resolve("dev/bar"), new byte[BAR_BYTES]);
        kernel.add("dev/bar", Linux.READ | Linux.WRITE, new Bar());
        card = new FifoCard(root.resolve("dev/send"), root.resolve("dev/receive"));
        text = text.substring(0, text.indexOf("dma = 0x4004")) + """
                stream-driver = xillybus
                stream-send = dev/send
                stream-receive = dev/receive
                [register-file bar]
                path = dev/bar
                access = mapped
                address = 0x4000_0000
                bytes = 0x40000
                """;
    }

    @AfterEach
    void unplug() throws Exception {
        card.unplug();
    }

    private static byte[] random(int size) {
        byte[] bytes = new byte[size];
        new Random(size).nextBytes(bytes);
        return bytes;
    }

    private static void assertAnswers(BoardRegion region, int size) {
        byte[] received = new byte[size];
        region.exchange(ByteBuffer.wrap(random(size)), ByteBuffer.wrap(received), true, A_MINUTE);
        assertThat(received).isEqualTo(answerTo(random(size)));
    }

    private static void streamInPlace(BoardRegion region, byte[] data, long deadline) {
        try (PacketStream stream = region.stream(ByteBuffer.wrap(data), ByteBuffer.wrap(data), true)) {
            assertThat(stream.run(bytes -> deadline, () -> false, () -> {})).isTrue();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"mapped", "seekable"})
    void registersGoThroughTheirFileUntilTheCardIsGone(String access) throws Exception {
        text = text.replace("mapped", access);
        BoardRegion region = start();
        assertThat(region.identify()).contains(new BoardRegion.Identity(0x4543484F, 7));
        for (int value : new int[] {0x1234_5678, -1}) {
            region.write(EchoBoard.MASK, value);
            assertThat(region.read(EchoBoard.MASK)).isEqualTo(value);
        }

        isUnplugged = true;

        assertThatThrownBy(() -> region.read(EchoBoard.MASK)).hasMessageContaining("has the card been removed");
        assertThatThrownBy(region::confirm).hasMessageContaining("has the card been removed");
    }

    @Test
    void writesAndReadsAtOnceHoweverShortThePieces() throws Exception {
        BoardRegion region = start();
        // More than both FIFOs hold.
        assertAnswers(region, region.packetLimit());
        byte[] data = random(600_000);
        streamInPlace(region, data, A_MINUTE);
        assertThat(data).isEqualTo(answerTo(random(600_000)));

        card.pieceBytes = 7;
        assertAnswers(region, 8);
        assertAnswers(region, 8000);
        region.isolate();
        assertThat(kernel.emptyWrites).as("a flush for each packet").isEqualTo(6);
    }

    @Test
    void aLateAnswerLeavesTheInputWholeAndReachesNoLaterCall() throws Exception {
        card.emit(random(24));
        BoardRegion region = start();
        assertAnswers(region, 64);
        byte[] data = random(600_000);
        card.stallAfter(300_000);

        assertThatThrownBy(() -> streamInPlace(region, data, 100_000_000))
                .isInstanceOf(HardwareFault.class)
                .hasMessageContainingAll("deadline", "of 262144 read");

        assertThat(data).isEqualTo(random(600_000));
        assertThatThrownBy(() -> assertAnswers(region, 8)).hasMessageContaining("a transfer has failed");
        card.allowance.release(1 << 30);
        region.isolate();
        region.connect();
        assertAnswers(region, 4096);
    }

    @Test
    void aDeviceThatVanishesEndsTheCallAndIsUsedAgainOnceItIsBack() throws Exception {
        BoardRegion region = start();
        card.stallAfter(0);
        CompletableFuture<Void> call = CompletableFuture.runAsync(() -> assertAnswers(region, 200_000));
        while (!card.allowance.hasQueuedThreads()) {
            Thread.sleep(1);
        }

        card.unplug();

        assertThatThrownBy(call::join).cause().isInstanceOf(HardwareFault.class).hasMessageContaining("dev/");
        Files.delete(root.resolve("dev/send"));
        Files.delete(root.resolve("dev/receive"));
        region.isolate();
        assertThatThrownBy(region::connect).isInstanceOf(HardwareFault.class).hasMessageContaining("dev/");

        card = new FifoCard(root.resolve("dev/send"), root.resolve("dev/receive"));
        region.isolate();
        region.connect();
        assertAnswers(region, 64);
    }

    @Test
    void givingUpTheRegionEndsAWait() throws Exception {
        BoardRegion region = start();
        card.stallAfter(0);
        CompletableFuture<Void> call = CompletableFuture.runAsync(() -> assertAnswers(region, 64));
        region.cancelWaits();
        assertThatThrownBy(call::join).hasMessageContaining("cancelled");
    }

    @Test
    void whatNeedsPacketsIsRefusedBeforeAnythingIsSent() throws Exception {
        BoardRegion region = start();
        ByteBuffer block = ByteBuffer.allocate(64);
        assertThatThrownBy(() -> region.exchangeUntilLast(block, 64, A_MINUTE))
                .hasMessageContaining("show no packet's end");
        assertThatThrownBy(() -> region.exchange(block, NOTHING, true, A_MINUTE))
                .hasMessageContaining("has no answer");
        assertThatThrownBy(() -> region.stream(block, NOTHING, true)).hasMessageContaining("has no answer");
        assertThatThrownBy(() -> assertAnswers(region, 12)).hasMessageContaining("whole words of 8");
        assertAnswers(region, 16);
    }

    @Test
    void withXdmaNothingIsFlushedAndAnAnswerMayNotBeTooLong() throws Exception {
        text = text.replace("xillybus", "xdma");
        BoardRegion region = start();
        assertAnswers(region, 13);
        assertThat(kernel.emptyWrites).isZero();

        assertThatThrownBy(() -> region.exchange(ByteBuffer.allocate(16), ByteBuffer.allocate(8), true, A_MINUTE))
                .hasMessageContaining("answered with 16 bytes, not 8");
        region.isolate();
        region.connect();
        assertAnswers(region, region.packetLimit());
    }

    @Test
    void aTimeoutOfTheXdmaModuleIsFoundUnlessItIsOff() throws Exception {
        assertThat(StreamDevice.timeoutOfXdma(kernel.kernel)).isEmpty();
        kernel.attribute("sys/module/xdma/parameters/c2h_timeout", "0");
        kernel.attribute("sys/module/xdma/parameters/h2c_timeout", "10");
        assertThat(StreamDevice.timeoutOfXdma(kernel.kernel)).contains("h2c_timeout of 10 s");
        kernel.attribute("sys/module/xdma/parameters/h2c_timeout", "0");
        assertThat(StreamDevice.timeoutOfXdma(kernel.kernel)).isEmpty();
    }

    @Test
    void aFileThatCannotBeTheDeviceIsNamed() throws Exception {
        String sound = text;
        text = sound.replace("dev/send", "r0.bit");
        assertThatThrownBy(this::open).hasMessageContaining("neither a device nor a FIFO");
        text = sound.replace("dev/receive", "dev/missing");
        assertThatThrownBy(this::open).hasMessageContaining("dev/missing");
        text = sound.replace("0x40000\n", "0x50000\n");
        assertThatThrownBy(this::open).hasMessageContaining("has only 262144 bytes");
    }
}
