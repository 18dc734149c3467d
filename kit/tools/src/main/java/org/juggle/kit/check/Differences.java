package org.juggle.kit.check;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.juggle.comodule.Tolerance;
import org.juggle.comodule.values.Comparison;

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

    static boolean areNone(Object one, Object other) {
        return Comparison.of(Tolerance.NONE).holds(one, other);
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

    Differences add(String place, @Nullable Object java, @Nullable Object hardware) {
        Comparison.of(tolerance).walk(place, java, hardware, this::note);
        return this;
    }

    private boolean note(String place, @Nullable Object java, @Nullable Object hardware) {
        onlyFloating &= java instanceof Float || java instanceof Double;
        if (count++ < SHOWN) {
            shown.add(place + " is " + ValueText.of(java) + " in Java, and " + ValueText.of(hardware) + " in hardware");
        }
        return true;
    }
}
