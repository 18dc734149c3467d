package org.juggle.extender.values;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Array;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.function.IntPredicate;

/** Finds where two primitive arrays of one type and length differ, bit for bit. */
public final class Changes {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long LOW_BITS = 0x0101_0101_0101_0101L;

    /** Takes a run of elements that differ. */
    public interface Run {
        void of(int from, int length);
    }

    private Changes() {}

    public static void between(Object before, Object after, Run run) {
        if (before instanceof byte[] one && after instanceof byte[] other) {
            betweenBytes(one, other, run);
            return;
        }
        IntPredicate differs = comparison(before, after);
        int length = Array.getLength(before);
        for (int at = 0; at < length; at++) {
            int from = at;
            while (at < length && differs.test(at)) {
                at++;
            }
            if (at != from) {
                run.of(from, at - from);
            }
        }
    }

    /** A cipher changes nearly every byte, so the ends of runs are sought in eight at a time. */
    private static void betweenBytes(byte[] before, byte[] after, Run run) {
        int length = before.length;
        for (int at = 0; at < length; ) {
            int equal = Arrays.mismatch(before, at, length, after, at, length);
            if (equal < 0) {
                return;
            }
            int from = at + equal;
            for (at = from; at + Long.BYTES <= length; at += Long.BYTES) {
                long differences = (long) WORDS.get(before, at) ^ (long) WORDS.get(after, at);
                if (((differences - LOW_BITS) & ~differences & LOW_BITS << 7) != 0) {
                    break;
                }
            }
            while (at < length && before[at] != after[at]) {
                at++;
            }
            run.of(from, at - from);
        }
    }

    private static IntPredicate comparison(Object before, Object after) {
        if (before instanceof short[] one && after instanceof short[] other) {
            return at -> one[at] != other[at];
        } else if (before instanceof int[] one && after instanceof int[] other) {
            return at -> one[at] != other[at];
        } else if (before instanceof long[] one && after instanceof long[] other) {
            return at -> one[at] != other[at];
        } else if (before instanceof float[] one && after instanceof float[] other) {
            return at -> Float.floatToRawIntBits(one[at]) != Float.floatToRawIntBits(other[at]);
        } else if (before instanceof double[] one && after instanceof double[] other) {
            return at -> Double.doubleToRawLongBits(one[at]) != Double.doubleToRawLongBits(other[at]);
        }
        return at -> !Array.get(before, at).equals(Array.get(after, at));
    }
}
