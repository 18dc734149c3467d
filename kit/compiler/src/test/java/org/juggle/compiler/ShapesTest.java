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
    @Tag("long")
    void aLoopThatTakesTooLongIsLeftToJava() throws Exception {
        try (Differential collatz = new Differential(Shapes.Collatz.class, Target.USUAL, folder)) {
            assertThat(collatz.call("run", 0L)).isEqualTo(300_000);
            assertThat(collatz.call("run", 27L)).isEqualTo(111);
            assertThat(collatz.declined()).isOne();
        }
    }
}
