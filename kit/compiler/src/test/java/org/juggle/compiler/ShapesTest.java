package org.juggle.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShapesTest {
    private final Random random = new Random(1);

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            classes = {
                Shapes.RunningSum.class,
                Shapes.DotProduct.class,
                Shapes.Reversal.class,
                Shapes.EdgesAsZeros.class,
                Shapes.ImageRows.class,
                Shapes.Histogram.class,
                Shapes.Palette.class,
                Shapes.Divisors.class,
                Shapes.EditDistance.class,
                Shapes.ReusedSlot.class,
                Shapes.TwoPasses.class,
                Shapes.Generator.class,
                Shapes.Flags.class
            })
    void everyProperCallRunsOnTheCore(Class<?> type) throws Exception {
        try (Differential shape = new Differential(type, Target.USUAL, folder)) {
            for (int length : new int[] {24, 25, 27, 301}) {
                shape.call(
                        "run",
                        random.ints(length).toArray(),
                        random.ints(length).toArray(),
                        12);
            }
            assertThat(shape.accepted()).isEqualTo(4);

            int[] both = random.ints(40).toArray();
            shape.call("run", both, both, 5);
            shape.call("run", both, new int[3], 5);
            shape.call("run", new int[0], null, 5);
        }
    }

    @Test
    void arraysThatChangeBehindTheCoresBackAreSeen() throws Exception {
        try (Differential mutable = new Differential(Shapes.Mutable.class, Target.USUAL, folder)) {
            mutable.call("set", (Object) new int[] {10, 20, 30, 40});
            assertThat(mutable.call("run", 2)).isEqualTo(34);
            mutable.call("set", (Object) new int[] {10});
            assertThat(mutable.call("run", 2)).isEqualTo(ArrayIndexOutOfBoundsException.class);
            assertThat(mutable.declined()).isZero();

            Shapes.Mutable.TABLE[0] = 7;
            assertThat(mutable.call("run", 0)).isEqualTo(17);
            assertThat(mutable.declined()).isOne();
        } finally {
            Shapes.Mutable.TABLE[0] = 3;
        }
    }

    @Test
    void viewsOfBytesKeepTheirOrderAndSign() throws Exception {
        try (Differential views = new Differential(Shapes.Views.class, Target.USUAL, folder)) {
            byte[] bytes = new byte[160];
            random.nextBytes(bytes);
            views.call("run", bytes, new byte[160]);
            views.call("run", bytes, bytes);

            assertThat(views.call("run", bytes, new byte[159])).isInstanceOf(Class.class);
            assertThat(views.accepted()).isEqualTo(2);
        }
    }

    @Test
    void theCoreKnowsAsciiAndLeavesTheRestToJava() throws Exception {
        try (Differential letters = new Differential(Shapes.Letters.class, Target.USUAL, folder)) {
            for (char letter = 0; letter < 256; letter++) {
                letters.call("run", letter, letter % 3 == 0 ? letter % 40 : 36);
            }

            assertThat(letters.accepted()).isEqualTo(128);
        }
    }

    @Test
    void aSharedEmptyResultComesFromJava() throws Exception {
        try (Differential comparing = new Differential(Shapes.Comparing.class, Target.USUAL, folder)) {
            byte[] other = new byte[40];
            other[33] = 1;
            comparing.call("run", new byte[40], new byte[40]);
            comparing.call("run", new byte[40], other);
            assertThat(comparing.declined()).isZero();

            comparing.call("run", new byte[0], other);
            assertThat(comparing.declined()).isOne();
            assertThat(comparing.call("run", new byte[40], new byte[39])).isEqualTo(new byte[2]);
            assertThat(comparing.call("run", null, null)).isEqualTo(new byte[1]);
            assertThat(comparing.call("run", other, null)).isEqualTo(new byte[2]);
        }
    }

    @Test
    void theDataMayPickTheRowOfAField() throws Exception {
        try (Differential rows = new Differential(Shapes.Rows.class, Target.USUAL, folder)) {
            rows.call("set", (Object) new int[][] {{1, 2}, {3, 4, 5}, {6, 7}, {8, 9}});
            rows.call("run", (Object) random.ints(30).toArray());
            assertThat(rows.accepted()).isOne();

            rows.call("set", (Object) new int[][] {{1, 2}, {3}, null, {8, 9}});
            assertThat(rows.call("run", (Object) new int[] {0, 4, 1, 0}))
                    .isEqualTo(ArrayIndexOutOfBoundsException.class);
            assertThat(rows.call("run", (Object) new int[] {0, 4, 2, 0})).isEqualTo(NullPointerException.class);
            assertThat(rows.call("run", (Object) new int[] {0, 4, 3, 0})).isNull();
        }
    }

    @Test
    @Tag("long")
    void aLoopThatTakesTooLongIsLeftToJava() throws Exception {
        try (Differential collatz = new Differential(Shapes.Collatz.class, Target.USUAL, folder)) {
            assertThat(collatz.call("run", 0L)).isEqualTo(300_000);
            assertThat(collatz.call("run", 27L)).isEqualTo(111);
            assertThat(collatz.declined()).isOne();
        }
    }
}
