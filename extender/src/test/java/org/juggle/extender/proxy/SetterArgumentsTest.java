package org.juggle.extender.proxy;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class SetterArgumentsTest {
    @Test
    void copiesAreDeepAndErasingThemSparesTheOriginals() {
        int[][] table = {{1, 2}, null};
        ByteBuffer buffer = ByteBuffer.allocateDirect(8)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(7)
                .putShort((short) 9)
                .limit(6)
                .position(4);
        Object[] copies = SetterArguments.copy(new Object[] {table, buffer, "name", null});
        assertThat(copies).containsExactly(table, buffer, "name", null);
        assertThat(((ByteBuffer) copies[1]).getInt(0)).isEqualTo(7);

        SetterArguments.erase(copies);
        assertThat(((int[][]) copies[0])[0]).containsOnly(0);
        assertThat(((ByteBuffer) copies[1]).array()).containsOnly(0);
        assertThat(table[0]).containsExactly(1, 2);
        assertThat(buffer.getShort()).isEqualTo((short) 9);
    }

    @Test
    void onlyWhatCanBeCopiedCanBeReplayed() {
        assertThat(List.<Class<?>>of(long.class, byte[][].class, String.class, TimeUnit.class))
                .allMatch(SetterArguments::canCopy);
        assertThat(List.<Class<?>>of(Object.class, List.class, Object[].class)).noneMatch(SetterArguments::canCopy);
    }
}
