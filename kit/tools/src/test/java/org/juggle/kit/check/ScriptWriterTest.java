package org.juggle.kit.check;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptWriterTest {
    /** Methods that few random calls would satisfy, or survive. */
    public static final class Fussy {
        public long iterate(long seed, long rounds) {
            long value = seed;
            for (long round = 0; round < rounds; round++) {
                value = value * value + round;
            }
            return value;
        }

        public void copy(byte[] input, int offset, int length, byte[] output, int outputOffset) {
            System.arraycopy(input, offset, output, outputOffset, length);
        }

        public void loadKey(byte[] key) {
            Objects.checkIndex(key.length - 24, 1);
        }
    }

    /** Each {@code finish} uses up an {@code open}. */
    public static final class Sealer {
        private boolean isOpen;

        public void open(byte[] key) {
            Objects.checkIndex(key.length - 16, 1);
            isOpen = true;
        }

        public void finish(byte[] input, int offset, int length, byte[] output, int outputOffset) {
            if (!isOpen) {
                throw new IllegalStateException("nothing is under way");
            }
            System.arraycopy(input, offset, output, outputOffset, length);
            isOpen = false;
        }
    }

    @Test
    void aMethodThatEndsWhatAnotherBeganIsCalledAfterIt() {
        List<Method> methods = Stream.of(Sealer.class.getDeclaredMethods())
                .sorted(Comparator.comparing(Method::getName))
                .toList();
        ScriptWriter scripts = new ScriptWriter(methods, new Sealer(), new RandomValues(1));
        Sealer sealer = new Sealer();

        List<Boolean> finished = scripts.write(200, 1, 0, List.of()).stream()
                .flatMap(call -> Stream.of(call.on(sealer).thrown() == null)
                        .filter(accepted -> call.method().equals(methods.get(0))))
                .toList();

        assertThat(scripts.lacksLength(methods.get(0))).isFalse();
        assertThat(Collections.frequency(finished, true)).isBetween(finished.size() / 2, finished.size() - 1);
    }

    private static List<Call> script(String name) {
        List<Method> methods = Stream.of(Fussy.class.getMethods())
                .filter(method -> method.getName().equals(name))
                .toList();
        return new ScriptWriter(methods, new Fussy(), new RandomValues(1)).write(100, 1, 0, List.of());
    }

    @Test
    void aCountStaysSmallWhileOtherNumbersDoNot() {
        assertThat(script("iterate"))
                .allMatch(call -> (long) call.arguments().get(1) < 256)
                .anyMatch(call -> (long) call.arguments().get(0) > Integer.MAX_VALUE);
    }

    @ParameterizedTest
    @ValueSource(strings = {"copy", "loadKey"})
    void mostCallsAreAcceptedAndSomeAreNot(String name) {
        assertThat(script(name).stream()
                        .filter(call -> call.on(new Fussy()).thrown() == null)
                        .count())
                .isBetween(70L, 99L);
    }

    @Test
    void mostCopiesMoveBytes() {
        assertThat(script("copy").stream()
                        .filter(call -> (int) call.arguments().get(2) > 0
                                && call.on(new Fussy()).thrown() == null))
                .hasSizeGreaterThan(50);
    }
}
