package org.juggle.extender.values;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.juggle.comodule.Tolerance;
import org.juggle.comodule.values.Comparison;
import org.juggle.comodule.values.Copier;
import org.juggle.comodule.values.Values;
import org.junit.jupiter.api.Test;

class ValuesTest {
    record Sealed(byte[] key, int bits) {}

    @Test
    void numbersMayDifferByTheToleranceAndShapesMayNot() {
        Comparison comparison = Comparison.ofCopies(new Tolerance(1));

        assertThat(comparison.holds(new int[][] {{1, 2}}, new int[][] {{2, 1}})).isTrue();
        assertThat(comparison.holds(new int[][] {{1, 2}}, new int[][] {{1, 4}})).isFalse();
        assertThat(comparison.holds(new int[1], new int[2])).isFalse();
        assertThat(comparison.holds(1, null)).isFalse();
    }

    @Test
    void copiesAreDeepAndErasingThemSparesTheOriginals() {
        int[][] table = {{1, 2}, null};
        ByteBuffer buffer = ByteBuffer.allocateDirect(8)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(7)
                .putShort((short) 9)
                .limit(6)
                .position(4);
        Object[] copies = Copier.forReplay(new Object[] {table, buffer, "name", null});
        assertThat(copies).containsExactly(table, buffer, "name", null);
        assertThat(((ByteBuffer) copies[1]).getInt(0)).isEqualTo(7);

        Copier.erase(copies);
        assertThat(((int[][]) copies[0])[0]).containsOnly(0);
        assertThat(((ByteBuffer) copies[1]).array()).containsOnly(0);
        assertThat(table[0]).containsExactly(1, 2);
        assertThat(buffer.getShort()).isEqualTo((short) 9);
    }

    @Test
    void anArrayThatOccursTwiceHasOneCopyInsideRecordsToo() {
        byte[] key = {1, 2};
        FloatBuffer floats = FloatBuffer.wrap(new float[] {1, 2, 3}).limit(2).asReadOnlyBuffer();
        Object[] copies = Copier.forCall(new Object[] {key, new Sealed(key, 5), floats});
        assertThat(((Sealed) copies[1]).key())
                .isSameAs(copies[0])
                .isNotSameAs(key)
                .isEqualTo(key);
        assertThat(((FloatBuffer) copies[2]).clear().get(2)).isEqualTo(3);

        Copier.erase(copies[1]);
        assertThat((byte[]) copies[0]).containsOnly(0);
        assertThat(key).containsExactly(1, 2);
    }

    @Test
    void onlyWhatCanBeCopiedCanBeReplayedOrRunAgain() {
        assertThat(List.<Class<?>>of(long.class, byte[][].class, String.class, TimeUnit.class))
                .allMatch(Values::canCopy);
        assertThat(List.<Class<?>>of(Object.class, List.class, Object[].class)).noneMatch(Values::canCopy);
        assertThat(Values.isCopyable(new Object[] {1, "a", new Sealed(new byte[1], 1)}))
                .isTrue();
        assertThat(Values.isCopyable(new Object[] {new Object[] {new StringBuilder()}}))
                .isFalse();
        assertThat(Values.bytesOfCopy(ByteBuffer.allocate(1000).limit(1))).isBetween(1000L, 1100L);
    }

    @Test
    void onlyWhatThePrivateRunChangedIsSureToBeTheCalls() {
        int[] before = {0, 0};
        assertThat(Agreement.ofArguments(before, new int[] {5, 0}, new int[] {5, 0}))
                .isEqualTo(Agreement.SAME);
        assertThat(Agreement.ofArguments(before, new int[] {5, 0}, new int[] {4, 0}))
                .isEqualTo(Agreement.DIFFERENT);
        assertThat(Agreement.ofArguments(before, new int[] {5, 0}, new int[] {5, 9}))
                .isEqualTo(Agreement.UNCLEAR);
    }

    @Test
    void resultsAreComparedByValueAndStatesOnlyWhereTheirFormsMatch() {
        Sealed sealed = new Sealed(new byte[] {1}, 2);
        assertThat(Agreement.of(sealed, new Sealed(new byte[] {1}, 2))).isEqualTo(Agreement.SAME);
        assertThat(Agreement.of(Double.NaN, 0.0 / 0)).isEqualTo(Agreement.SAME);
        assertThat(Agreement.of(sealed, null)).isEqualTo(Agreement.DIFFERENT);
        assertThat(Agreement.of(new byte[1], new byte[2])).isEqualTo(Agreement.DIFFERENT);
        assertThat(Agreement.ofStates(sealed, new Sealed(new byte[] {3}, 2))).isEqualTo(Agreement.DIFFERENT);
        assertThat(Agreement.ofStates(sealed, new int[1])).isEqualTo(Agreement.SAME);
    }
}
