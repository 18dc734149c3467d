package org.juggle.kit.check;

import java.math.BigInteger;
import java.util.Optional;
import java.util.Random;

/** A number as a sample writes it: by itself, or as a range such as {@code -8..7}, which has both its ends. */
final class SampleNumbers {
    private static final String BETWEEN = "..";

    private SampleNumbers() {}

    /** Empty unless it suits this primitive type. */
    static Optional<Object> of(String word, Class<?> type, Random random) {
        int dots = word.indexOf(BETWEEN);
        String least = dots < 0 ? word : word.substring(0, dots);
        String most = dots < 0 ? word : word.substring(dots + BETWEEN.length());
        try {
            if (type != float.class && type != double.class) {
                return integerIn(integerOf(least), integerOf(most), type, random);
            } else if (dots < 0) {
                return Optional.of(type == float.class ? (Object) Float.valueOf(word) : (Object) Double.valueOf(word));
            }
            double value = random.nextDouble(Double.parseDouble(least), Double.parseDouble(most));
            return Optional.of(type == float.class ? (Object) (float) value : (Object) value);
        } catch (IllegalArgumentException noNumberOrNoRange) {
            return Optional.empty();
        }
    }

    private static BigInteger integerOf(String word) {
        String digits = word.replace("_", "").replaceFirst("[lL]$", "");
        return digits.matches("-?0[xX].*")
                ? new BigInteger(digits.replaceFirst("0[xX]", ""), 16)
                : new BigInteger(digits);
    }

    private static Optional<Object> integerIn(BigInteger least, BigInteger most, Class<?> type, Random random) {
        if (!fits(least, type) || !fits(most, type) || least.compareTo(most) > 0) {
            return Optional.empty();
        }
        BigInteger choices = most.subtract(least).add(BigInteger.ONE);
        BigInteger chosen = least.equals(most)
                ? least
                : new BigInteger(2 * Long.SIZE, random).mod(choices).add(least);
        return Optional.of(RandomValues.narrow(type, chosen.longValue()));
    }

    /** An integer may be given signed or unsigned. */
    private static boolean fits(BigInteger number, Class<?> type) {
        int bits = type == long.class
                ? Long.SIZE
                : type == int.class ? Integer.SIZE : type == byte.class ? Byte.SIZE : Short.SIZE;
        return number.bitLength() + (number.signum() < 0 ? 1 : 0) <= bits;
    }
}
