package org.juggle.board.virtual;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.juggle.board.BoardRegion;
import org.juggle.comodule.HardwareFault;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DataPathTest extends EchoBoard {
    private static final ByteBuffer NOTHING = ByteBuffer.allocate(0);

    @ParameterizedTest
    @ValueSource(ints = {0, 60})
    void movesPacketsOfEverySize(int backPressure) throws Exception {
        BoardRegion region = start("r2");
        board.setBackPressure(backPressure);
        for (int size = 1; size <= 280; size++) {
            assertEchoes(region, size);
        }
        assertEchoes(region, 4097);
        assertEchoes(region, region.packetLimit() - 1);
        assertEchoes(region, region.packetLimit());
        assertThat(region.exchange(NOTHING, NOTHING, true, DEADLINE)).isZero();
        assertThatThrownBy(() -> assertEchoes(region, region.packetLimit() + 1))
                .isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void sendsWithoutAnAnswerAndThenWithOne() throws Exception {
        BoardRegion region = start("r0");
        for (int round = 1; round <= 3; round++) {
            region.write(MODE, 1);
            region.exchange(ByteBuffer.allocate(8000), NOTHING, true, DEADLINE);
            assertThat(region.read(BEATS)).isEqualTo(round * 1001 - 1);
            region.write(MODE, 0);
            assertEchoes(region, 8);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "0, 100, 96, more data",
        "0, 100, 99, more data",
        "2, 96, 96, more data",
        "2, 96, 200, deadline",
        "0, 96, 104, 96 bytes"
    })
    void anAnswerOfTheWrongLengthIsAFaultThatChangesNothing(int mode, int sent, int expected, String cause)
            throws Exception {
        BoardRegion region = start("r0");
        region.write(MASK, -1);
        region.write(MODE, mode);
        byte[] output = new byte[expected];
        assertThatThrownBy(() -> region.exchange(ByteBuffer.allocate(sent), ByteBuffer.wrap(output), true, DEADLINE))
                .isInstanceOf(HardwareFault.class)
                .hasMessageContaining(cause);
        assertThat(output).containsOnly(0);
        region.isolate();
        region.connect();
        assertEchoes(region, 64);
    }

    @Test
    void chargesFifteenCyclesAnAccessAndStandsStillWhenIdle() throws Exception {
        BoardRegion region = start("r1");
        long before = board.cycles();
        region.write(MASK, 42);
        Thread.sleep(20);
        assertThat(region.read(MASK)).isEqualTo(42);
        assertThat(board.cycles() - before).isEqualTo(30);
    }

    /** The counts are those of a simulator in which no tile ever sleeps. */
    @Test
    void tilesThatSleepChangeNoCycleCount() throws Exception {
        List<Long> cycles = new ArrayList<>();
        for (String name : List.of("r0", "r3", "r01")) {
            long before = board.cycles();
            BoardRegion region = start(name);
            cycles.add(board.cycles() - before);
            for (int size : new int[] {8, 1001, 40_000}) {
                before = board.cycles();
                assertEchoes(region, size);
                cycles.add(board.cycles() - before);
            }
        }
        assertThat(cycles)
                .containsExactly(132914L, 182L, 300L, 5174L, 148670L, 188L, 300L, 5174L, 264227L, 187L, 300L, 5174L);
    }

    @Test
    void aResetLastsAsLongAsTheProofThatACoreForgetsAssumes() throws Exception {
        BoardRegion region = start("r0");
        long before = board.cycles();

        region.isolate();
        region.connect();

        assertThat(board.cycles() - before).isBetween(300L + 30, 450L);
    }

    @Test
    void waitsForAnInterruptOrARegisterUntilItsDeadline() throws Exception {
        BoardRegion region = start("r3");
        region.write(TIMER, 5000);
        long before = board.cycles();
        region.awaitInterrupt(DEADLINE);
        assertThat(board.cycles() - before).isBetween(4980L, 5010L);

        region.write(TIMER, 3000);
        assertThatThrownBy(() -> region.await(TIMER, -1, 1, 1000)).hasMessageContaining("deadline");
        region.await(TIMER, -1, 1, DEADLINE);

        region.write(TIMER, 0);
        before = board.cycles();
        assertThatThrownBy(() -> region.awaitInterrupt(3_000_000_000L)).hasMessageContaining("deadline");
        assertThat(board.cycles() - before).isEqualTo(3_000_000_000L);
    }

    @ParameterizedTest
    @ValueSource(ints = {-4, 2, 0x10000, 0x10004})
    void keepsAccessesInsideTheWindow(int offset) {
        assertThatThrownBy(() -> region("r0").write(offset, 0)).isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void regionsShareTheMemoryWhileAnotherIsRewritten() throws Exception {
        List<BoardRegion> busy = List.of(start("r0"), start("r1"));
        ExecutorService threads = Executors.newCachedThreadPool();
        AtomicLong loadBegan = new AtomicLong(board.cycles());
        List<Future<Boolean>> callers = busy.stream()
                .map(region -> threads.submit(() -> {
                    for (int duringLoads = 0; duringLoads < 10; ) {
                        assertEchoes(region, 3000);
                        long elapsed = board.cycles() - loadBegan.get();
                        duringLoads += elapsed > 50_000
                                        && elapsed < 250_000
                                        && !region("r23").isConnected()
                                ? 1
                                : 0;
                    }
                    return true;
                }))
                .toList();
        threads.shutdown();
        // A busy host may leave a caller without a processor for a whole load.
        for (int load = 0; load < 100 && !threads.isTerminated(); load++) {
            loadBegan.set(board.cycles());
            assertEchoes(start("r23"), 64);
        }
        for (Future<Boolean> caller : callers) {
            assertThat(caller.get(1, TimeUnit.SECONDS)).isTrue();
        }
    }

    @Test
    void aClosedBoardFaultsInsteadOfTouchingFreedMemory() throws Exception {
        BoardRegion region = start("r0");
        board.close();
        assertThatThrownBy(() -> assertEchoes(region, 64))
                .isInstanceOf(HardwareFault.class)
                .hasMessageContaining("closed");
    }

    @Test
    void savesAWaveform(@TempDir Path folder) throws Exception {
        BoardRegion region = start("r1");
        Path file = folder.resolve("run.vcd");
        board.beginWaveform(file);
        region.write(MASK, 0b1011_0000_1111);
        board.endWaveform();
        String vcd = Files.readString(file);
        Matcher wire =
                Pattern.compile("(?s)module r1 .*?wire 32 (\\S+) s_axi_wdata").matcher(vcd);
        assertThat(wire.find()).isTrue();
        assertThat(vcd).contains("b101100001111 " + wire.group(1) + "\n");
        assertThatThrownBy(() -> board.beginWaveform(folder.resolve("no/such.vcd")))
                .hasMessageContaining("such.vcd");
    }
}
