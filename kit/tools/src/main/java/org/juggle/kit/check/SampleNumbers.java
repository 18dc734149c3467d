package org.juggle.kit.check;

import java.math.BigInteger;
import java.util.Optional;
import java.util.Random;
import java.util.function.Supplier;

/** A number as a sample writes it: by itself, or as a range such as {@code -8..7}, which has both its ends. */
final class SampleNumbers {
    private static final String BETWEEN = "..";

    private SampleNumbers() {}

    /** What makes such numbers, so that a long array's word is read once. Empty unless it suits this primitive type. */
    static Optional<Supplier<Object>> of(String word, Class<?> type, Random random) {
        int dots = word.indexOf(BETWEEN);
        String least = dots < 0 ? word : word.substring(0, dots);
        String most = dots < 0 ? word : word.substring(dots + BETWEEN.length());
        try {
            if (type != float.class && type != double.class) {
                return integersIn(integerOf(least), integerOf(most), type, random);
            } else if (dots < 0) {
                Object only = type == float.class ? (Object) Float.valueOf(word) : (Object) Double.valueOf(word);
                return Optional.of(() -> only);
            }
            return fractionsIn(Double.parseDouble(least), Double.parseDouble(most), type, random);
        } catch (NumberFormatException e) {
            return Optional.empty();
        }
    }

    private static Optional<Supplier<Object>> fractionsIn(double least, double most, Class<?> type, Random random) {
        if (least > most || !Double.isFinite(most - least)) {
            return Optional.empty();
        }
        return Optional.of(() -> {
            double value = least + random.nextDouble() * (most - least);
            return type == float.class ? (Object) (float) value : (Object) value;
        });
    }

    private static BigInteger integerOf(String word) {
        String digits = word.replace("_", "").replaceFirst("[lL]$", "");
        return digits.matches("-?0[xX].*")
                ? new BigInteger(digits.replaceFirst("0[xX]", ""), 16)
                : new BigInteger(digits);
    }

    private static Optional<Supplier<Object>> integersIn(
            BigInteger least, BigInteger most, Class<?> type, Random random) {
        if (!fits(least, type) || !fits(most, type) || least.compareTo(most) > 0) {
            return Optional.empty();
        }
        long first = least.longValue();
        BigInteger choices = most.subtract(least).add(BigInteger.ONE);
        if (choices.bitLength() > Long.SIZE) {
            return Optional.of(random::nextLong);
        }
        return Optional.of(() ->
                RandomValues.narrow(type, first + Long.remainderUnsigned(random.nextLong(), choices.longValue())));
    }

    /** An integer may be given signed or unsigned. */
    private static boolean fits(BigInteger number, Class<?> type) {
        int bits = type == long.class
                ? Long.SIZE
                : type == int.class ? Integer.SIZE : type == byte.class ? Byte.SIZE : Short.SIZE;
        return number.bitLength() + (number.signum() < 0 ? 1 : 0) <= bits;
    }
}
