package org.juggle.extender.values;

import java.lang.reflect.Array;
import java.util.function.IntPredicate;

/** Finds where two primitive arrays of one type and length differ, bit for bit. */
final class Changes {
    /** Takes a run of elements that differ. */
    interface Run {
        void of(int from, int length);
    }

    private Changes() {}

    static void between(Object before, Object after, Run run) {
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

    private static IntPredicate comparison(Object before, Object after) {
        if (before instanceof byte[] one && after instanceof byte[] other) {
            return at -> one[at] != other[at];
        } else if (before instanceof short[] one && after instanceof short[] other) {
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
