package org.juggle.extender.values;

import java.lang.reflect.Array;
import java.nio.Buffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.juggle.comodule.Tolerance;
import org.juggle.comodule.values.Comparison;
import org.juggle.comodule.values.Values;

/** Whether two runs of one call came out alike. To a {@link Comparison} it adds what other threads may have done. */
public enum Agreement {
    SAME,
    /** They differ only where another thread may have been at work on the caller's data. */
    UNCLEAR,
    DIFFERENT;

    public Agreement and(Agreement other) {
        return compareTo(other) >= 0 ? this : other;
    }

    public static Agreement of(@Nullable Object one, @Nullable Object other) {
        return Comparison.ofCopies(Tolerance.NONE).holds(one, other) ? SAME : DIFFERENT;
    }

    /** Two classes may hold one state in different forms, so only parts of the same class are compared. */
    public static Agreement ofStates(@Nullable Object one, @Nullable Object other) {
        return compare(null, one, other, true);
    }

    /**
     * Compares the arguments after a run on private copies with those after a run on the caller's own. Other threads
     * may write to other parts of the caller's arrays, so only what the private run changed is sure to be the call's.
     */
    public static Agreement ofArguments(Object before, Object privately, Object shared) {
        return compare(before, privately, shared, false);
    }

    /** Compares the arguments after two runs on private copies. All of a buffer counts, not only what remains. */
    public static Agreement ofPrivateArguments(Object one, Object other) {
        return compare(one, one, other, false) == SAME ? SAME : DIFFERENT;
    }

    private static Agreement compare(
            @Nullable Object before, @Nullable Object one, @Nullable Object other, boolean lenient) {
        if (one == other || Values.isShared(one) || Values.isShared(other)) {
            return SAME;
        }
        if (one == null || other == null || one.getClass() != other.getClass()) {
            return lenient ? SAME : changed(before, one);
        }
        Object earlier = before != null && before.getClass() == one.getClass() ? before : null;
        if (one instanceof Buffer buffer) {
            return ofBuffers((Buffer) earlier, buffer, (Buffer) other);
        }
        if (Values.isPrimitiveArray(one)) {
            return ofElements(earlier, one, other);
        }
        if (!Values.hasParts(one)) {
            return one.equals(other) ? SAME : changed(before, one);
        }
        @Nullable Object[] ones = Values.partsOf(one);
        @Nullable Object[] others = Values.partsOf(other);
        @Nullable Object[] befores = earlier == null ? new Object[0] : Values.partsOf(earlier);
        Agreement agreement = ones.length == others.length ? SAME : DIFFERENT;
        for (int at = 0; at < ones.length && agreement != DIFFERENT; at++) {
            agreement = agreement.and(compare(at < befores.length ? befores[at] : null, ones[at], others[at], lenient));
        }
        return agreement;
    }

    private static Agreement changed(@Nullable Object before, @Nullable Object privately) {
        return before != null && before.equals(privately) ? UNCLEAR : DIFFERENT;
    }

    private static Agreement ofBuffers(@Nullable Buffer before, Buffer one, Buffer other) {
        if (before == null) {
            return one.equals(other) ? SAME : DIFFERENT;
        }
        boolean sameBounds = one.position() == other.position() && one.limit() == other.limit();
        return sameBounds ? ofElements(before.array(), one.array(), other.array()) : DIFFERENT;
    }

    private static Agreement ofElements(@Nullable Object before, Object one, Object other) {
        if (Objects.deepEquals(one, other)) {
            return SAME;
        }
        int length = Array.getLength(one);
        if (before == null || before == one || Array.getLength(before) != length || Array.getLength(other) != length) {
            return DIFFERENT;
        }
        for (int at = 0; at < length; at++) {
            Object element = Array.get(one, at);
            if (!element.equals(Array.get(other, at)) && !element.equals(Array.get(before, at))) {
                return DIFFERENT;
            }
        }
        return UNCLEAR;
    }
}
