package org.juggle.board.virtual;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.juggle.bitstreams.Bitstream;
import org.juggle.bitstreams.virtual.VirtualBitstream;
import org.juggle.bitstreams.virtual.VirtualRegion;
import org.juggle.board.BoardRegion;
import org.juggle.comodule.HardwareFault;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What must still happen when something has gone wrong in the middle. */
class CleanUpTest extends EchoBoard {
    private static final long A_MINUTE_ON_SILICON = 6_000_000_000L;

    @TempDir
    Path folder;

    static Stream<Consumer<BoardRegion>> longWaits() {
        return Stream.of(
                region -> region.await(MASK, 1, 1, A_MINUTE_ON_SILICON),
                region -> region.awaitInterrupt(A_MINUTE_ON_SILICON),
                region -> region.exchange(ByteBuffer.allocate(0), ByteBuffer.allocate(8), true, A_MINUTE_ON_SILICON));
    }

    private CompletableFuture<Void> begin(Consumer<BoardRegion> wait, BoardRegion region) {
        // A running timer keeps the simulator from skipping to the deadline.
        region.write(TIMER, -1);
        long start = board.cycles();
        CompletableFuture<Void> waiting =
                CompletableFuture.runAsync(() -> wait.accept(region), task -> new Thread(task).start());
        while (board.cycles() < start + 10_000) {
            Thread.yield();
        }
        return waiting;
    }

    @ParameterizedTest
    @MethodSource("longWaits")
    void aWaitCanBeCancelled(Consumer<BoardRegion> wait) throws Exception {
        BoardRegion region = start("r0");
        CompletableFuture<Void> waiting = begin(wait, region);
        region.cancelWaits();
        assertThatThrownBy(waiting::join).hasMessageContaining("cancelled");
        region.isolate();
        region.connect();
        assertEchoes(region, 50_000);
    }

    @Test
    void closingTheBoardEndsAWait() throws Exception {
        CompletableFuture<Void> waiting = begin(longWaits().findFirst().orElseThrow(), start("r0"));
        board.close();
        assertThatThrownBy(waiting::join).hasMessageContaining("cancelled");
    }

    @ParameterizedTest
    @ValueSource(strings = {"CREATE", "CYCLE", "DESTROY"})
    void aCoreThatThrowsCostsOnlyItself(String where) throws Exception {
        Path library = folder.resolve("core.so");
        Path root = Path.of(System.getProperty("juggle.root"));
        Process compiler = new ProcessBuilder(
                        "g++",
                        "-Wall",
                        "-Wextra",
                        "-Werror",
                        "-shared",
                        "-fPIC",
                        "-DTHROWS_IN=" + where,
                        "-I" + root.resolve("kit/flow/src/main/native"),
                        "src/test/cpp/throwing_core.cpp",
                        "-o",
                        library.toString())
                .inheritIO()
                .start();
        assertThat(compiler.waitFor()).isZero();
        Bitstream throwing =
                Bitstream.parse(VirtualBitstream.pack("throwing", Files.readAllBytes(library), VirtualRegion.R0));
        BoardRegion bystander = start("r1");

        assertThatThrownBy(() -> {
                    region("r0").load(throwing);
                    region("r0").connect();
                    region("r0").read(MASK);
                })
                .isInstanceOf(HardwareFault.class);

        assertEchoes(start("r0"), 500);
        assertEchoes(bystander, 500);
    }
}
