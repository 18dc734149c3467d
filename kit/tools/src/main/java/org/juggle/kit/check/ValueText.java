package org.juggle.kit.check;

import static java.util.stream.Collectors.joining;

import java.lang.reflect.Array;
import java.nio.Buffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.juggle.comodule.values.Buffers;
import org.juggle.comodule.values.Values;

/** Prints arguments and results. */
final class ValueText {
    private static final int SHOWN_ELEMENTS = 24;
    private static final int SHOWN_ROWS = 4;

    private ValueText() {}

    static String of(@Nullable Object value) {
        if (value instanceof Buffer buffer) {
            return BufferTypes.of(buffer).getSimpleName() + " " + of(Buffers.toArray(buffer))
                    + (buffer.position() == 0 ? "" : " at " + buffer.position());
        } else if (value != null && value.getClass().isArray()) {
            int length = Array.getLength(value);
            int shown = value instanceof Object[]
                            && length > 0
                            && Array.get(value, 0) != null
                            && Slices.lengthOf(Array.get(value, 0)) > SHOWN_ROWS
                    ? SHOWN_ROWS
                    : SHOWN_ELEMENTS;
            return IntStream.range(0, Math.min(length, shown))
                    .mapToObj(at -> of(Array.get(value, at)))
                    .collect(joining(", ", "[", length > shown ? ", ... " + length + " in all]" : "]"));
        } else if (value != null && value.getClass().isRecord()) {
            return value.getClass().getSimpleName() + ofAll(Arrays.asList(Values.partsOf(value)));
        }
        return value instanceof String ? "\"" + value + "\"" : String.valueOf(value);
    }

    static String ofAll(List<?> values) {
        return values.stream().map(ValueText::of).collect(joining(", ", "(", ")"));
    }
}
