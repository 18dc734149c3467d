package org.juggle.kit.check;

import java.lang.reflect.Array;
import java.nio.Buffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.juggle.comodule.Tolerance;

/** Where a value of Java's differs from the hardware's. */
final class Differences {
    private static final int SHOWN = 4;

    private final Tolerance tolerance;
    private final List<String> shown = new ArrayList<>();
    private final List<String> explanations = new ArrayList<>();
    private long count;
    private boolean onlyFloating = true;

    Differences(double tolerance) {
        this.tolerance = new Tolerance(tolerance);
    }

    boolean areNone() {
        return count == 0;
    }

    List<String> lines() {
        List<String> lines = new ArrayList<>(shown);
        if (count > SHOWN) {
            lines.add("and " + (count - SHOWN) + " more differ");
        }
        lines.addAll(explanations);
        if (count != 0 && onlyFloating && tolerance.equals(Tolerance.NONE)) {
            lines.add("Only floating-point numbers differ. A line 'tolerance 1e-6' among the samples, or --tolerance, "
                    + "allows for rounding and subnormal numbers.");
        }
        return lines;
    }

    void explain(String line) {
        explanations.add(line);
    }

    /** Objects that know no equality but identity count as equal: each side makes its own. */
    Differences add(String place, @Nullable Object java, @Nullable Object hardware) {
        if (Objects.deepEquals(java, hardware) && !(java instanceof Buffer)) {
            return this;
        } else if (java == null || hardware == null) {
            note(place, java, hardware);
        } else if (java instanceof Buffer first && hardware instanceof Buffer second) {
            addExactly(place + ".position()", first.position(), second.position());
            add(place, Buffers.toArray(first), Buffers.toArray(second));
        } else if (java.getClass().isRecord() && java.getClass() == hardware.getClass()) {
            Object[] first = Values.componentsOf(java);
            Object[] second = Values.componentsOf(hardware);
            for (int at = 0; at < first.length; at++) {
                add(place + "." + java.getClass().getRecordComponents()[at].getName(), first[at], second[at]);
            }
        } else if (java.getClass().isArray() && hardware.getClass().isArray()) {
            addElements(place, java, hardware);
        } else if (java.getClass().isArray() || (hasEquality(java) && !tolerance.allows(java, hardware))) {
            note(place, java, hardware);
        }
        return this;
    }

    private void addElements(String place, Object java, Object hardware) {
        addExactly(place + ".length", Array.getLength(java), Array.getLength(hardware));
        for (int at = 0; at < Math.min(Array.getLength(java), Array.getLength(hardware)); at++) {
            if (!Objects.equals(Array.get(java, at), Array.get(hardware, at))
                    || Array.get(java, at) instanceof Buffer) {
                add(place + "[" + at + "]", Array.get(java, at), Array.get(hardware, at));
            }
        }
    }

    private static boolean isFloating(@Nullable Object value) {
        return value instanceof Float || value instanceof Double;
    }

    private void addExactly(String place, int java, int hardware) {
        if (java != hardware) {
            note(place, java, hardware);
        }
    }

    private void note(String place, @Nullable Object java, @Nullable Object hardware) {
        onlyFloating &= isFloating(java);
        if (count++ < SHOWN) {
            shown.add(place + " is " + Values.show(java) + " in Java, and " + Values.show(hardware) + " in hardware");
        }
    }

    private static boolean hasEquality(Object value) {
        try {
            return value instanceof Enum
                    || value.getClass().getMethod("equals", Object.class).getDeclaringClass() != Object.class;
        } catch (NoSuchMethodException e) {
            throw new LinkageError("every class has equals", e);
        }
    }
}
