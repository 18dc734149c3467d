package org.juggle.extender.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigInteger;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.juggle.comodule.Declined;
import org.junit.jupiter.api.Test;

class PlainValuesTest {
    private final Packer packer = new Packer();

    enum Colour {
        RED,
        GREEN {}
    }

    @SuppressWarnings("ArrayRecordComponent")
    record Point(int[] coordinates, Colour colour) {}

    static final class Eager {
        static {
            System.setProperty("juggle.test.initialized", "yes");
        }
    }

    private static Object[] everyKind() {
        byte[] twice = {1, -2};
        return new Object[] {
            null,
            true,
            (byte) 1,
            'c',
            (short) -3,
            4,
            5L,
            1.5f,
            Double.NaN,
            "text \uD800",
            BigInteger.TEN.pow(30),
            Colour.GREEN,
            twice,
            twice,
            new boolean[] {true, false},
            new char[] {'x'},
            new short[] {7},
            new float[] {-0f},
            new long[] {8},
            new double[] {9},
            new int[][] {{1}, null},
            new Point(new int[] {2}, Colour.RED),
            ByteBuffer.wrap(new byte[] {1, 2, 3, 4}, 1, 2).asReadOnlyBuffer()
        };
    }

    private static Object read(ByteBuffer message) throws ProtocolException {
        Unpacker values = new Unpacker(message);
        values.allowClassesOf(PlainValuesTest.class.getClassLoader());
        return values.next();
    }

    @Test
    void everyPlainValueComesOutAsItWentIn() throws Exception {
        Object[] values = (Object[]) read(packer.pack((Object) everyKind()));

        assertThat(Arrays.copyOf(values, 21)).isEqualTo(Arrays.copyOf(everyKind(), 21));
        assertThat(values[13]).isSameAs(values[12]);
        assertThat((Point) values[21])
                .extracting(Point::coordinates, Point::colour)
                .containsExactly(new int[] {2}, Colour.RED);
        assertThat((ByteBuffer) values[22])
                .isEqualTo(ByteBuffer.wrap(new byte[] {2, 3}))
                .matches(ByteBuffer::isReadOnly);
    }

    @Test
    void nothingElseIsSentOrMade() {
        Object[] itself = new Object[1];
        itself[0] = itself;
        for (Object other : List.of(new ArrayList<>(), new Object(), IntBuffer.allocate(1), itself)) {
            assertThatThrownBy(() -> packer.pack(other)).isInstanceOf(Declined.class);
        }
        for (Object foreign : List.of(Thread.State.NEW, new Eager[0], new Runnable[0])) {
            assertThatThrownBy(() -> read(packer.pack(foreign))).isInstanceOf(ProtocolException.class);
        }
        assertThat(System.getProperty("juggle.test.initialized")).isNull();
    }

    @Test
    void aDamagedMessageIsReadOrRefused() {
        Random random = new Random(1);
        int refused = 0;
        for (int round = 0; round < 5000; round++) {
            ByteBuffer message = packer.pack((Object) everyKind());
            random.ints(1 + round % 4, 0, message.limit()).forEach(at -> message.put(at, (byte) random.nextInt()));
            try {
                read(message.limit(round % 5 == 0 ? random.nextInt(message.limit()) : message.limit()));
            } catch (ProtocolException e) {
                refused++;
            }
        }
        assertThat(refused).isBetween(2500, 4999);
    }

    @Test
    void onlyTheBytesThatACallHasChangedComeBack() {
        Random random = new Random(1);
        for (int round = 0; round < 500; round++) {
            byte[] before = new byte[random.nextInt(70)];
            byte[] after = before.clone();
            int oneIn = 2 + round % 20;
            IntStream.range(0, after.length)
                    .forEach(at -> after[at] = (byte) (random.nextInt(oneIn) == 0 ? 0 : random.nextInt(1, 256)));
            byte[] callers = new byte[before.length];
            Arrays.fill(callers, (byte) 77);

            new ArgumentChanges(new Object[] {callers}, new Object[] {before}, new Object[] {after}).apply(null);

            IntStream.range(0, after.length)
                    .forEach(at -> assertThat(callers[at]).isEqualTo(after[at] == 0 ? 77 : after[at]));
        }
    }
}
