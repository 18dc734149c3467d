package org.juggle.board.devicefile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.juggle.board.PacketStream;
import org.juggle.board.file.BoardFile.Device;
import org.juggle.board.file.BoardFile.Streams;
import org.juggle.board.file.Setting;
import org.juggle.board.file.StreamDriver;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class XdmaTest {
    private static final long A_MINUTE = 6_000_000_000L;

    private final StandInXdma card = new StandInXdma();
    private final Random random = new Random(27);
    private DeviceFileRegion region;

    @BeforeEach
    void connect() {
        Setting origin = new Setting(Path.of("card.board"), 1, "stream-driver", "xdma");
        Streams streams = new Streams(
                StreamDriver.XDMA, new Device(Path.of("h2c"), origin), new Device(Path.of("c2h"), origin), 1);
        region = new DeviceFileRegion(card.socket(), streams, card, 100_000_000);
        region.connect();
    }

    @AfterEach
    void close() {
        region.close();
    }

    private void assertAnswers(int size, long deadline) {
        byte[] sent = new byte[size];
        random.nextBytes(sent);
        byte[] received = new byte[size];
        region.exchange(ByteBuffer.wrap(sent), ByteBuffer.wrap(received), true, deadline);
        assertThat(received).isEqualTo(StandInXdma.answerTo(sent));
    }

    private void juggleAgain() {
        region.discardPending();
        region.isolate();
        region.connect();
    }

    @Test
    void noReadIsAbortedWhileAllGoesWell() {
        assertAnswers(13, A_MINUTE);
        juggleAgain();
        assertAnswers(64, A_MINUTE);
        region.close();
        assertThat(card.abortedReads).isZero();
    }

    @Test
    void noPacketIsCutWhereTheRingOfDescriptorsEnds() {
        int limit = region.packetLimit();
        card.ringIndex = StandInXdma.RING - 1;
        assertAnswers(limit, A_MINUTE);
        card.ringIndex = StandInXdma.RING - 1;
        try (PacketStream stream =
                region.stream(ByteBuffer.allocate(2 * limit + 8), ByteBuffer.allocate(2 * limit + 8), true)) {
            assertThat(stream.run(bytes -> A_MINUTE, () -> false, () -> {})).isTrue();
        }
        assertThat(card.packets).containsExactly(limit, limit, limit, 8);
    }

    @ParameterizedTest
    @CsvSource({"0, 64", "0, 4096", "1, 70", "24, 1000", "64, 4096", "1000, 4095"})
    void anAnswerMayComeInSeveralPacketsOrWithoutTlast(int packetBytes, int size) {
        card.answerPacketBytes = packetBytes;
        assertAnswers(size, A_MINUTE);
        assertAnswers(size, A_MINUTE);
    }

    @Test
    void anOddAnswerWithoutTlastNeverComesAndTheFaultSaysWhy() {
        card.answerPacketBytes = 0;
        assertThatThrownBy(() -> assertAnswers(72, 0)).hasMessageContaining("only if it ends with tlast");
    }

    @Test
    void aLateAnswerEndsItsOwnReadAndReachesNoLaterCall() {
        card.answerOnly(0);
        assertThatThrownBy(() -> assertAnswers(256, 0)).hasMessageContaining("deadline");
        card.answerOnly(Integer.MAX_VALUE);
        juggleAgain();
        assertAnswers(256, A_MINUTE);
        assertThat(card.abortedReads).isZero();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 8})
    void aReadThatNoAnswerHasEndedCostsTheNextCallAndNoMore(int answered) {
        card.answerOnly(answered);
        assertThatThrownBy(() -> assertAnswers(256, 0)).hasMessageContaining("deadline");
        juggleAgain();
        assertThatThrownBy(() -> assertAnswers(256, A_MINUTE)).hasMessageContaining("juggle again");
        juggleAgain();
        assertAnswers(256, A_MINUTE);
        assertThat(card.abortedReads).isZero();
    }

    @Test
    void aWriteThatTheCoreDidNotTakeReachesNoLaterCall() {
        card.refuseInput();
        assertThatThrownBy(() -> assertAnswers(256, 0)).hasMessageContaining("0 of 256 bytes were written");
        juggleAgain();
        assertAnswers(128, A_MINUTE);
    }

    @Test
    void theDriversOwnTimeoutIsNamedAndItsStaleDescriptorIsUsedUp() throws Exception {
        card.answerOnly(0);
        CompletableFuture<Void> call = CompletableFuture.runAsync(() -> assertAnswers(256, A_MINUTE));
        card.timeOut();
        assertThatThrownBy(call::join).hasMessageContainingAll("c2h: Connection timed out", "c2h_timeout=0");
        juggleAgain();
        assertThatThrownBy(() -> assertAnswers(256, 0)).hasMessageContaining("juggle again");
        juggleAgain();
        assertAnswers(256, A_MINUTE);
        assertThat(card.abortedReads).isEqualTo(1);
    }
}
