package org.juggle.kit.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.FloatBuffer;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.juggle.comodule.Tolerance;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SamplesTest {
    private static final String LINE = "apply([[1, -2], [0xFF, 4]], 0.5 * 3, 18446744073709551615, \"a * b\");";

    public interface Service {
        void apply(byte[][] image, FloatBuffer weights, long seed, String name);
    }

    private static List<Object> argumentsOf(String text) throws IOException {
        Samples samples = new Samples("it", text);
        samples.requireAllUsedBy(List.of(Service.class));
        return samples.of(Service.class).stream()
                .flatMap(sample -> sample.call(0, 1, new RandomValues(1)).orElseThrow().arguments().stream())
                .toList();
    }

    @Test
    void aLineBecomesACall() throws IOException {
        assertThat(argumentsOf("\uFEFF# a comment\r\n\r\n" + LINE + "\r\n"))
                .containsExactly(
                        new byte[][] {{1, -2}, {-1, 4}}, FloatBuffer.wrap(new float[] {.5f, .5f, .5f}), -1L, "a * b");
        assertThat((byte[][]) argumentsOf("apply(random*3*5, [NaN], random, x)").get(0))
                .hasDimensions(3, 5);
    }

    @Test
    void aRangeGivesEachOfItsNumbersAndNoOther() throws IOException {
        List<Object> arguments = argumentsOf("apply(-2..0x1*1*200, -0.5..2*200, 0..18446744073709551615, x)");
        float[] weights = ((FloatBuffer) arguments.get(1)).array();

        assertThat(((byte[][]) arguments.get(0))[0]).containsOnly(-2, -1, 0, 1);
        assertThat(IntStream.range(0, weights.length).mapToObj(at -> weights[at]))
                .allMatch(weight -> weight >= -0.5 && weight <= 2)
                .anyMatch(weight -> weight < 0)
                .anyMatch(weight -> weight > 1.5);
    }

    @ParameterizedTest
    @ValueSource(strings = {"tolerance 2", "\uFEFF tolerance\t2.0 ", "tolerance  0.2e+1"})
    void aToleranceIsReadAsAtRunTime(String line) throws IOException {
        assertThat(new Samples("it", line + "\r\n").tolerance()).isEqualTo(2);
        assertThat(Tolerance.statedBy(line)).contains(new Tolerance(2));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "apply 1|a sample is a call",
                "apply([1)|no JSON",
                "apply(1)|no service has a method apply with 1",
                "apply([[256]], [], 1, x)|256 is no byte",
                "apply([[3..2]], [], 1, x)|is no byte",
                "apply([[0..256]], [], 1, x)|is no byte",
                "tolerance 2f|a tolerance is",
                "tolerance (2)|no service has a method tolerance",
                "apply(0*99999*99999, [], 1, x)|more than",
                "apply([], 1, 1, x)|1 is no float[]"
            })
    void aMistakeNamesItsLine(String line, String message) {
        assertThatThrownBy(() -> argumentsOf("\n" + line))
                .hasMessageStartingWith("it:2: ")
                .hasMessageContaining(message);
    }

    @Test
    void aMangledLineIsACallOrAMistake() {
        Random random = new Random(1);
        for (int round = 0; round < 3000; round++) {
            char[] text = LINE.toCharArray();
            random.ints(2, 1, text.length).forEach(at -> text[at] = "[]{}\",*:-.0e x\\".charAt(random.nextInt(15)));
            try {
                assertThat(argumentsOf(new String(text))).hasSize(4);
            } catch (IOException mistake) {
                assertThat(mistake).hasMessageStartingWith("it:1: ");
            }
        }
    }

    @Test
    void differencesAreShownByPlaceAndMayBeTolerated() {
        float[][] java = {{1, 1000, Float.NaN, Float.POSITIVE_INFINITY}};

        assertThat(new Differences(1e-3)
                        .add("r", java, new float[][] {{1.0005f, 1000.5f, Float.NaN, Float.MAX_VALUE}})
                        .lines())
                .containsExactly("r[0][3] is Infinity in Java, and 3.4028235E38 in hardware");
        assertThat(new Differences(0).add("r", 0f, -0f).areNone()).isFalse();
    }
}
