package org.juggle.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Code from Maven Central, unchanged. */
class LibrariesTest {
    private final Random random = new Random(1);

    @TempDir
    Path folder;

    private byte[] bytes(int count) {
        byte[] bytes = new byte[count];
        random.nextBytes(bytes);
        return bytes;
    }

    @Test
    void aHashOfNumbersAndItsFormForArraysShareOneKernel() throws Exception {
        try (Differential murmur = new Differential(Wrappers.MurmurOfLong.class, Target.USUAL, folder)) {
            for (int count : new int[] {1, 2, 3, 100}) {
                murmur.call("hash", random.nextLong(), random.nextInt());
                murmur.call(
                        "hashAll",
                        random.longs(count).toArray(),
                        random.ints(count).toArray());
            }

            assertThat(murmur.call("hashAll", new long[3], new int[2])).isEqualTo(ArrayIndexOutOfBoundsException.class);
            assertThat(murmur.declined()).isZero();
            assertThat(murmur.compilation.designs()).hasSize(1);
        }
    }

    @ParameterizedTest
    @ValueSource(
            classes = {
                Wrappers.Murmur.class,
                Wrappers.Murmur128.class,
                Wrappers.Murmur64.class,
                Wrappers.Crc.class,
                Wrappers.Castagnoli.class,
                Wrappers.XxHash.class,
                Wrappers.JdkHash.class
            })
    void aHashTakesAnyPartOfAnArray(Class<?> type) throws Exception {
        try (Differential hash = new Differential(type, Target.USUAL, folder)) {
            for (int length = 0; length < 34; length++) {
                hash.call("run", bytes(length + 5), length % 6, length);
            }
            int shortOnes = hash.declined();
            for (int length : new int[] {40, 47, 100, 1111}) {
                hash.call("run", bytes(length + 3), 3, length);
            }
            hash.call("run", bytes(64), 1, 80);
            hash.call("run", null, 0, 80);

            assertThat(hash.declined()).isEqualTo(shortOnes);
            assertThat(hash.compilation.designs()).hasSize(1);
        }
    }

    @ParameterizedTest
    @ValueSource(
            classes = {
                Wrappers.Xtea.class,
                Wrappers.Tea.class,
                Wrappers.Idea.class,
                Wrappers.Blowfish.class,
                Wrappers.Rc6.class,
                Wrappers.Sm4.class,
                Wrappers.Noekeon.class
            })
    void aCipherHasItsKeyScheduleFromJava(Class<?> type) throws Exception {
        try (Differential cipher = new Differential(type, Target.USUAL, folder)) {
            assertThat(cipher.call("run", bytes(16), bytes(16))).isEqualTo(IllegalStateException.class);
            for (boolean encrypts : new boolean[] {true, false}) {
                cipher.call("set", encrypts, bytes(16));
                byte[] blocks = bytes(80);
                cipher.call("run", blocks, new byte[96]);
                cipher.call("run", blocks, blocks);
                assertThat(cipher.call("run", bytes(67), new byte[80])).isInstanceOf(Class.class);
            }

            assertThat(cipher.accepted()).isEqualTo(4);
        }
    }

    @Test
    void chaChaSharesItsRounds() throws Exception {
        try (Differential chacha = new Differential(Wrappers.ChaCha.class, Target.USUAL, folder)) {
            chacha.call("run", random.ints(16 * 19).toArray(), new int[16 * 19]);

            assertThat(chacha.accepted()).isOne();
            assertThat(chacha.compilation.describeCall(0))
                    .singleElement()
                    .asString()
                    .contains("64 bytes");
        }
    }

    @Test
    void theSameClassGivesTheSameBytes() throws Exception {
        Compilation first = Differential.compile(Wrappers.Guava.class, Target.USUAL);
        Compilation second = Differential.compile(Wrappers.Guava.class, Target.USUAL);

        assertThat(second.modules()).isEqualTo(first.modules());
        assertThat(second.plan().toBytes()).isEqualTo(first.plan().toBytes());
    }

    @Test
    void aMethodOfFixedArraysIsOneItem() throws Exception {
        try (Differential fixed = new Differential(Wrappers.OneBlock.class, Target.USUAL, folder)) {
            fixed.call("chacha", random.ints(16).toArray(), new int[16]);
            assertThat(fixed.call("chacha", new int[17], new int[16])).isEqualTo(IllegalArgumentException.class);
            assertThat(fixed.accepted()).isOne();
        }
        try (Differential open = new Differential(Wrappers.AnyRounds.class, Target.USUAL, folder)) {
            for (int rounds : new int[] {0, 7, 8, 20}) {
                open.call("salsa", rounds, random.ints(16).toArray(), new int[16]);
            }
            assertThat(open.accepted()).isEqualTo(3);
        }
    }

    @Test
    void guavasLoopsRunForAsLongAsTheirDataSays() throws Exception {
        try (Differential guava = new Differential(Wrappers.Guava.class, Target.USUAL, folder)) {
            for (int call = 0; call < 12; call++) {
                int[] values = random.ints(20 + call, 0, 40).toArray();
                guava.call("gcd", random.nextInt(1 << 20) * (call - 1), random.nextInt(1000) * 6);
                guava.call("power", random.nextInt(9) - 4, call - 1);
                guava.call("sum", random.nextLong(), random.nextLong());
                guava.call("find", values, call);
                guava.call("greatest", (Object) values);
            }

            assertThat(guava.declined()).isZero();
        }
    }
}
