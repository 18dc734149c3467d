package org.juggle.generator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.nio.ShortBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.juggle.comodule.CoreId;
import org.juggle.comodule.Declined;
import org.juggle.comodule.HardwareFault;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GeneratedDriverTest {
    private static final String SOURCE = """
            @Core(value = "test", id = "TEST", version = 3)
            abstract class TestHardware {
                @Register static final int WORD = 0x10;
                @Register(words = 2) static final int PAIR = 0x14;
                @Register static final int CONTROL = 0x20;
                @Register(state = true) static final int CHAIN = 0x24;

                @Register(parts = {0x38, 0x40}) static final int ELEMENTS = 0x30;
                @Register(words = 2, parts = 0x60) static final int HALVES = 0x50;

                @From(ELEMENTS) abstract short[] elements(@To(ELEMENTS) short[] values);
                abstract void halves(@To(HALVES) short[] values, @From(HALVES) int[] words);
                abstract void shares(@Pointer(value = HALVES, length = "n") int[] values, int n);
                @From(WORD) abstract boolean flag(@To(WORD) boolean value);
                @From(WORD) abstract short small(@To(WORD) byte value);
                @From(WORD) abstract float real(@To(WORD) float value);
                @From(PAIR) abstract double wide(@To(PAIR) double value);
                @From(PAIR) abstract long joined(@To(PAIR) short... parts);
                @From(PAIR) abstract byte[] split(@To(PAIR) long value);
                abstract void set(@To(WORD) int value);
                @From(PAIR) abstract java.util.concurrent.CompletableFuture<Long> later(@To(PAIR) long value);
                @StreamOut abstract java.util.concurrent.CompletableFuture<int[]> echoed(@StreamIn int[] input);
                abstract java.util.concurrent.CompletableFuture<Void> done(@To(WORD) int value);

                @DoneWhen(register = CONTROL, mask = 6, value = 2)
                abstract void inPlace(@StreamIn(multipleOf = 4) @StreamOut ByteBuffer data);

                abstract void copy(@To(WORD) int value, @StreamIn int[] input, @StreamOut short[] output);

                @Start(register = CONTROL, value = 5) @DoneOnInterrupt
                abstract void started(@StreamIn byte[] input, @StreamOut(sameLength = false) byte[] output);

                @Hls @From(WORD) abstract int polled(@To(WORD) int value);
                @Hls(interrupt = true) abstract void interrupting();

                @StreamOut abstract int[] retyped(@StreamIn FloatBuffer input);
                @StreamOut abstract short[][] rows(@StreamIn short[][] input);
                @StreamOut(sameLength = false) abstract char[] open(@StreamIn double[] input);
                @StreamOut(length = "count", tlast = false, bytesTo = WORD)
                abstract ShortBuffer counted(@StreamIn byte[] first, @StreamIn byte[] second, int count);
                @StreamOut(rows = "2", length = "a.length")
                abstract byte[][] zipped(@StreamIn(interleaved = true) byte[] a,
                        @StreamIn(interleaved = true) byte[] b);

                @Hls @Requires("n > 0") @Write(register = CONTROL, value = "2 * n")
                abstract void pointed(@Pointer(value = PAIR, access = Access.IN, length = "n") int[] x,
                        @Pointer(WORD) int[] y, int n, @From(CHAIN) int[] sum);
                @DoneWhen(register = CONTROL, mask = 1, times = 2) @Pointer(value = WORD, length = "n")
                abstract byte[] made(int n);
            }
            """;

    private static Compiled compiled;

    private final NotingRegion region = new NotingRegion();
    private Object driver;

    @BeforeAll
    static void compile(@TempDir Path folder) throws IOException {
        compiled = Compiled.from(folder, SOURCE);
    }

    @BeforeEach
    void makeDriver() throws Exception {
        driver = compiled.driver(region);
    }

    @ParameterizedTest
    @CsvSource({"false", "true"})
    void anHlsCoresInterruptIsClearedWhicheverReleaseMadeIt(boolean onRead) throws Throwable {
        region.clearsStatusOnRead = onRead;
        call("interrupting");
        assertThat(region.steps).contains("interrupt");
        assertThat(region.interruptIsPending).isFalse();
    }

    private Object call(String name, Object... arguments) throws Throwable {
        region.steps.clear();
        try {
            return Stream.of(driver.getClass().getMethods())
                    .filter(method -> method.getName().equals(name))
                    .findFirst()
                    .orElseThrow()
                    .invoke(driver, arguments);
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }

    @Test
    void theVerilogGetsTheSameAddressesAndId() throws IOException {
        assertThat(Files.readAllLines(compiled.folder().resolve("test_registers.vh")))
                .contains(
                        "localparam [31:0] CORE_ID = \"TEST\";",
                        "localparam [31:0] CORE_VERSION = 32'd3;",
                        "localparam [15:0] ADDR_PAIR = 16'h14;",
                        "localparam integer WORDS_PAIR = 2;");
        assertThat(driver.getClass().getAnnotation(CoreId.class))
                .extracting(CoreId::value, CoreId::version)
                .containsExactly("TEST", 3);
    }

    @Test
    void everyTypeGoesThroughRegistersWithItsLowEndFirst() throws Throwable {
        assertThat(List.of(call("flag", true), call("small", (byte) -2), call("real", 1.5f), call("wide", -Math.PI)))
                .containsExactly(true, (short) -2, 1.5f, -Math.PI);
        assertThat(call("joined", (Object) new short[] {1, -1, 3, 4})).isEqualTo(0x0004_0003_FFFF_0001L);
        assertThat(call("split", 0x0807_0605_0403_0201L)).isEqualTo(new byte[] {1, 2, 3, 4, 5, 6, 7, 8});
        assertThat(region.steps).containsExactly("14=4030201", "18=8070605", "read 14", "read 18");
    }

    @Test
    void aRegisterInPartsSharesOutOneArray() throws Throwable {
        assertThat(call("elements", (Object) new short[] {1, -2, 3})).isEqualTo(new short[] {1, -2, 3});
        assertThat(region.steps).containsExactly("30=1", "38=fffe", "40=3", "read 30", "read 38", "read 40");

        int[] words = new int[4];
        call("halves", new short[] {1, 2, 3, 4, 5, 6, 7, 8}, words);
        assertThat(region.steps).startsWith("50=20001", "54=40003", "60=60005", "64=80007");
        assertThat(words).containsExactly(0x2_0001, 0x4_0003, 0x6_0005, 0x8_0007);

        call("shares", new int[9], 6);
        assertThat(region.steps).containsExactly("IN_OUT 24", "50=10000000", "54=0", "60=1000000c", "64=0");
    }

    @Test
    void aFutureHasWhatTheMethodWouldReturn() throws Throwable {
        assertThat(((CompletableFuture<?>) call("later", -5L)).getNow(null)).isEqualTo(-5L);
        assertThat(((CompletableFuture<?>) call("echoed", new int[] {1, 2})).getNow(null))
                .isInstanceOf(int[].class);
        assertThat((CompletableFuture<?>) call("done", 3)).isCompleted();
        assertThat(region.steps).containsExactly("10=3");
    }

    @Test
    void itStartsStreamsAndWaitsInThatOrder() throws Throwable {
        byte[] output = new byte[1];

        call("started", new byte[] {7, 8}, output);
        assertThat(region.steps).containsExactly("20=5", "packet 2", "interrupt");
        assertThat(output).containsExactly(8);

        call("polled", 9);
        assertThat(region.steps).containsExactly("10=9", "0=1", "await 0&2==2", "read 10");
    }

    @Test
    void afterLendingItsCoreItWritesSettingsAndStateAgain() throws Throwable {
        ByteBuffer data = ByteBuffer.allocate(5).position(1);
        call("set", 7);
        region.registers.put(0x24, 0xAB);
        region.lendsTheCore = true;

        call("inPlace", data);

        assertThat(region.steps)
                .containsExactly("await 20&6==2", "read 24", "reset", "10=7", "24=ab", "packet 4", "await 20&6==2");
        assertThat(data.array()).containsExactly(0, 1, 1, 1, 1);
        assertThat(data.position()).isOne();
    }

    @Test
    void dataMayBeOfAnyTypeShapeAndLength() throws Throwable {
        assertThat(call("retyped", FloatBuffer.wrap(new float[] {9, 1f}).position(1)))
                .isEqualTo(new int[] {0x4081_0101});
        assertThat(call("rows", (Object) new short[][] {{1, 2}, {3, 4}})).isEqualTo(new short[][] {
            {0x102, 0x103}, {0x104, 0x105}
        });
        assertThat(call("open", new double[] {Double.longBitsToDouble(0x0403_0201)}))
                .isEqualTo(new char[] {0x302, 0x504});
        assertThat(call("zipped", new byte[] {1, 2}, new byte[] {5, 6})).isEqualTo(new byte[][] {{2, 6}, {3, 7}});
        assertThat(call("counted", new byte[] {1}, new byte[] {2, 3}, 1))
                .isEqualTo(ShortBuffer.wrap(new short[] {0x302}));
        assertThat(region.steps).containsExactly("10=2", "until full", "packet 3");
    }

    @Test
    void pointersAreWrittenFirstAndOutputsComeBackOnlyAfterSuccess() throws Throwable {
        int[] x = {7, 7};
        int[] y = {1};
        int[] sum = {0};
        region.registers.put(0x24, 5);

        call("pointed", x, y, 2, sum);
        assertThat(region.steps)
                .containsExactly(
                        "IN 8",
                        "IN_OUT 4",
                        "14=10000000",
                        "18=0",
                        "10=20000000",
                        "20=4",
                        "0=1",
                        "await 0&2==2",
                        "read 24");
        assertThat(new int[][] {x, y, sum}).isDeepEqualTo(new int[][] {{7, 7}, {0x0101_0102}, {5}});
        assertThat(call("made", 2)).isEqualTo(new byte[] {1, 1});
        assertThat(region.steps).endsWith("await 20&1==1", "await 20&1==1");

        region.neverEnds = true;
        assertThatThrownBy(() -> call("pointed", x, y, 2, sum)).isInstanceOf(HardwareFault.class);
        assertThat(y).containsExactly(0x0101_0102);
    }

    @Test
    void aFaultAfterTheStreamLeavesTheCallersDataAlone() {
        ByteBuffer data = ByteBuffer.allocate(4);
        region.neverEnds = true;

        assertThatThrownBy(() -> call("inPlace", data)).isInstanceOf(HardwareFault.class);
        assertThat(data.array()).containsOnly(0);
    }

    @Test
    void itDeclinesBeforeItTouchesTheCore() {
        int[] twice = {1};
        assertThat(List.of(
                        List.of("joined", new short[3]),
                        List.of("rows", new short[][] {{1}, {2, 3}}),
                        List.of("zipped", new byte[2], new byte[3]),
                        List.of("made", -1),
                        List.of("elements", new short[6]),
                        List.of("shares", new int[9], 5),
                        List.of("pointed", new int[1], new int[1], 0, new int[1]),
                        List.of("pointed", new int[1], new int[1], 2, new int[1]),
                        List.of("pointed", twice, twice, 1, new int[1]),
                        List.of("inPlace", ByteBuffer.allocate(6)),
                        List.of("inPlace", ByteBuffer.allocate(0)),
                        List.of("inPlace", ByteBuffer.allocate(4).asReadOnlyBuffer()),
                        List.of("copy", 1, new int[2], new short[2]),
                        List.of("started", new byte[0], new byte[1]),
                        List.of("started", new byte[1025], new byte[1])))
                .allSatisfy(bad -> {
                    assertThatThrownBy(() -> call(
                                    (String) bad.get(0),
                                    bad.subList(1, bad.size()).toArray()))
                            .isInstanceOf(Declined.class);
                    assertThat(region.steps).isEmpty();
                });
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "@Register static final int B = 0x06;|3: a register's address is a multiple of four",
                "@Register static final int B = 0x04;|3: B overlaps A",
                "@Register(parts = 4) static final int B = 0x10;|3: B overlaps A",
                "@Register(parts = 0x20, state = true) static final int B = 0x10;|3: a register in parts cannot hold",
                "@Register(parts = 12) static final int B = 8; abstract void run(@To(B) int a);|3: B is in parts",
                "@Register static int b = 0x10;|3: a register is a static final int",
                "abstract void run(@To(0x40) int a);|3: no @Register constant of this class has the address 0x40",
                "abstract void run(@To(A) int a);|3: a register for int has words = 1, and A has 2",
                "abstract void run(@To(A) long a, int b);|3: say where b goes",
                "abstract int run(@To(A) long a);|3: say where the result is",
                "abstract void run(@StreamIn String a);|3: a stream is a ByteBuffer or an array",
                "abstract void run(@StreamIn(multipleOf = 3) byte[] a);|3: multipleOf must divide",
                "@StreamOut abstract int run(@StreamIn byte[] a);|3: such a result is a ByteBuffer or an array",
                "@StreamOut abstract int[] run();|3: with no @StreamIn, give the result's length",
                "@StreamOut(sameLength = false, tlast = false) abstract int[] run();|3: give the result's length",
                "@StreamOut abstract int[][] run(@StreamIn int[] a);|3: give the rows and the length",
                "abstract void run(@StreamOut(length = \"2\") int[] a);|3: length, rows and atMost are for a method",
                "abstract void run(@StreamIn(interleaved = true) int[] a);|3: interleaved is for all",
                "@Pointer(A) abstract int[] run();|3: a @Pointer result needs a length",
                "@Hls abstract void run();|3: HLS keeps the addresses below 0x10",
                "abstract void run();|3: say how run() reaches the core"
            })
    void aMistakeIsNamedAtItsLine(String declaration, String error, @TempDir Path folder) throws IOException {
        Compiled bad = Compiled.from(
                folder,
                "@Core(\"test\") abstract class TestHardware {\n@Register(words = 2) static final int A = 0;\n"
                        + declaration + "\n}");

        assertThat(bad.errors()).singleElement().asString().startsWith(error);
    }
}
