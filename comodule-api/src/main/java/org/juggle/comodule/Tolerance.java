package org.juggle.comodule;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * By how much a core's numbers may differ from Java's.
 *
 * @param amount below 1, the share of the larger by which floating-point numbers may differ, or their distance if both
 *     are below 1; from 1 on, the distance of integers, taken as signed
 */
public record Tolerance(double amount) {
    public static final Tolerance NONE = new Tolerance(0);

    /** A bundle's samples, among which a line such as {@code tolerance 2} may be. */
    public static final String SAMPLES = "META-INF/juggle/samples.txt";

    private static final Pattern LINE = Pattern.compile("\\uFEFF?\\s*tolerance\\s+([^\\s(].*?)\\s*");

    public Tolerance {
        if (!(amount >= 0 && amount <= Integer.MAX_VALUE && (amount < 1 || amount == Math.rint(amount)))) {
            throw new IllegalArgumentException(
                    "a tolerance is a share below 1 for floating point, such as 1e-6, or a whole number for integers");
        }
    }

    /**
     * What a line of the samples allows, if it is about that.
     *
     * @throws IllegalArgumentException if it gives no valid amount
     */
    public static Optional<Tolerance> statedBy(String line) {
        Matcher stated = LINE.matcher(line);
        if (!stated.matches()) {
            return Optional.empty();
        }
        boolean isNumber = stated.group(1).matches("(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?");
        return Optional.of(new Tolerance(isNumber ? Double.parseDouble(stated.group(1)) : Double.NaN));
    }

    /** Whether these are numbers of one type, and near enough. */
    public boolean allows(Object one, Object other) {
        if (amount == 0 || one.getClass() != other.getClass() || !(one instanceof Number first)) {
            return false;
        }
        Number second = (Number) other;
        if (one instanceof Float || one instanceof Double) {
            double scale = Math.max(1, Math.max(Math.abs(first.doubleValue()), Math.abs(second.doubleValue())));
            return amount < 1
                    && Double.isFinite(scale)
                    && Math.abs(first.doubleValue() - second.doubleValue()) <= amount * scale;
        }
        long distance =
                Math.max(first.longValue(), second.longValue()) - Math.min(first.longValue(), second.longValue());
        return (one instanceof Byte || one instanceof Short || one instanceof Integer || one instanceof Long)
                && distance >= 0
                && distance <= amount;
    }
}
