package org.juggle.examples.ciphers;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.juggle.comodule.driver.Core;
import org.juggle.comodule.driver.Register;
import org.juggle.comodule.driver.To;

/** Drives {@code blowfish_core.v}. */
@Core(value = "blowfish", id = "BLOW")
abstract class BlowfishHardware extends CipherHardware {
    private static final int KEY_WORDS = 18;
    private static final int BOX_WORDS = 256;
    private static final int ALL_WORDS = KEY_WORDS + 4 * BOX_WORDS;

    @Register(words = KEY_WORDS)
    static final int ROUND_KEYS = 0x0000;

    @Register(words = 4 * BOX_WORDS)
    static final int BOXES = 0x1000;

    private static final int[] FRACTION_OF_PI = fractionOfPi();

    @Override
    abstract void setRoundKeys(@To(ROUND_KEYS) int[] keys);

    abstract void setBoxes(@To(BOXES) int[] boxes);

    /**
     * The round keys and then the boxes start as pi, and are replaced in turn by a block that is encrypted again and
     * again.
     */
    @Override
    final int[][] expand(byte[] key) {
        int[] words = FRACTION_OF_PI.clone();
        for (int at = 0; at < KEY_WORDS; at++) {
            words[at] ^= ByteBuffer.wrap(key).getInt(at * Integer.BYTES % key.length);
        }
        for (int at = 0, left = 0, right = 0; at < ALL_WORDS; at += 2) {
            for (int round = 0; round < KEY_WORDS - 2; round++) {
                int keyed = left ^ words[round];
                left = right ^ mix(words, keyed);
                right = keyed;
            }
            int last = left ^ words[KEY_WORDS - 2];
            left = right ^ words[KEY_WORDS - 1];
            right = last;
            words[at] = left;
            words[at + 1] = right;
        }
        int[] boxes = Arrays.copyOfRange(words, KEY_WORDS, ALL_WORDS);
        int[] keys = Arrays.copyOf(words, KEY_WORDS);
        setBoxes(boxes);
        Stream.of(words, boxes).forEach(secret -> Arrays.fill(secret, 0));
        return new int[][] {keys, reversed(keys)};
    }

    private static int mix(int[] words, int half) {
        IntUnaryOperator box = index -> words[KEY_WORDS + index * BOX_WORDS + ((half >>> (24 - 8 * index)) & 0xFF)];
        return ((box.applyAsInt(0) + box.applyAsInt(1)) ^ box.applyAsInt(2)) + box.applyAsInt(3);
    }

    /** By Machin's formula, with two spare words for its rounding. */
    private static int[] fractionOfPi() {
        int bits = (ALL_WORDS + 2) * Integer.SIZE;
        BigInteger pi = arctanOfInverse(5, bits)
                .shiftLeft(4)
                .subtract(arctanOfInverse(239, bits).shiftLeft(2));
        return IntStream.rangeClosed(1, ALL_WORDS)
                .map(word -> pi.shiftRight(bits - word * Integer.SIZE).intValue())
                .toArray();
    }

    private static BigInteger arctanOfInverse(long number, int bits) {
        BigInteger sum = BigInteger.ZERO;
        BigInteger power = BigInteger.ONE.shiftLeft(bits).divide(BigInteger.valueOf(number));
        for (long odd = 1; power.signum() != 0; odd += 2) {
            sum = sum.add(power.divide(BigInteger.valueOf(odd)));
            power = power.divide(BigInteger.valueOf(-number * number));
        }
        return sum;
    }
}
