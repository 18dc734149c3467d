package org.juggle.extender.values;

import java.lang.reflect.Array;
import java.nio.Buffer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.juggle.comodule.Tolerance;

/** Compares two of {@link Copier}'s copies, whose numbers may differ a little. */
public record Nearness(Tolerance tolerance) {
    public boolean holdsOf(@Nullable Object one, @Nullable Object other) {
        if (one == null || other == null || one.getClass() != other.getClass()) {
            return Agreement.of(one, other) == Agreement.SAME;
        } else if (one instanceof Buffer first && other instanceof Buffer second) {
            return first.position() == second.position()
                    && first.limit() == second.limit()
                    && holdsOf(first.array(), second.array());
        } else if (Values.isPrimitiveArray(one)) {
            return Array.getLength(one) == Array.getLength(other)
                    && IntStream.range(0, Array.getLength(one))
                            .allMatch(at -> Array.get(one, at).equals(Array.get(other, at))
                                    || tolerance.allows(Array.get(one, at), Array.get(other, at)));
        } else if (!Values.hasParts(one)) {
            return Agreement.of(one, other) == Agreement.SAME || tolerance.allows(one, other);
        }
        @Nullable Object[] ones = Values.partsOf(one);
        @Nullable Object[] others = Values.partsOf(other);
        return ones.length == others.length
                && IntStream.range(0, ones.length).allMatch(at -> holdsOf(ones[at], others[at]));
    }
}
