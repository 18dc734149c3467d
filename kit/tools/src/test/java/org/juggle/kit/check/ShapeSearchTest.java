package org.juggle.kit.check;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import java.util.Optional;
import java.util.stream.Stream;
import org.juggle.kit.check.Coverage.Fate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShapeSearchTest {
    /** Each refuses as a generated driver does. */
    public static final class Picky {
        public void squares(int[][] a, int[][] b) {
            require(a.length == 150 && a[0].length == 150 && b.length == 150 && b[0].length == 150, "150 by 150");
        }

        public void oblong(byte[][] image) {
            require(image.length == 48 && image[0].length == 70, "image.length == 48 && image[0].length == 70");
        }

        public void unequal(byte[] data, byte[] key) {
            require(data.length == 1000 && key.length == 7, "data.length == 1000 && key.length == 7");
        }

        public void picture(byte[] pixels, int width, int height) {
            require(width == 90 && height > 1 && pixels.length == width * height, "width == 90, and a whole picture");
        }

        public void narrow(long value, int mode) {
            require(mode == 77, "mode == 77");
        }

        private static void require(boolean holds, String condition) {
            if (!holds) {
                throw new IllegalArgumentException("the core requires " + condition);
            }
        }
    }

    private static Method method(String name) {
        return Stream.of(Picky.class.getMethods())
                .filter(method -> method.getName().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private static Optional<String> refusalOf(Call call) {
        return Optional.ofNullable(call.on(new Picky()).thrown()).map(Throwable::getMessage);
    }

    @ParameterizedTest
    @ValueSource(strings = {"squares", "oblong", "unequal", "picture", "narrow"})
    void callsThatSuitAreFoundFromTheRefusals(String name) {
        RandomValues values = new RandomValues(1);

        assertThat(new ShapeSearch(method(name), values, ShapeSearchTest::refusalOf).run())
                .isNotEmpty()
                .allMatch(shape ->
                        refusalOf(shape.call(0, 0, values).orElseThrow()).isEmpty());
    }

    @Test
    void aMethodThatSeldomReachesTheCoreIsNotHiddenByOneThatAlwaysDoes() {
        Coverage coverage = new Coverage();
        for (int call = 0; call < 300; call++) {
            coverage.add(method("squares"), call < 2 ? Fate.REACHED_THE_CORE : Fate.DECLINED);
            coverage.add(method("oblong"), Fate.REACHED_THE_CORE);
            coverage.add(method("narrow"), call % 2 == 0 ? Fate.NEEDED_NO_CORE : Fate.REFUSED_BY_JAVA);
        }

        assertThat(coverage.neglected()).containsExactly(method("squares"));
    }
}
