package org.juggle.examples.ciphers;

import java.math.BigInteger;
import java.util.stream.IntStream;
import org.juggle.comodule.driver.Core;
import org.juggle.comodule.driver.Register;
import org.juggle.comodule.driver.To;

/** Drives {@code idea_core.v}. */
@Core(value = "idea", id = "IDEA")
abstract class IdeaHardware extends CipherHardware {
    private static final int ROUNDS = 8;
    private static final int KEYS_PER_ROUND = 6;
    private static final int KEYS = ROUNDS * KEYS_PER_ROUND + 4;
    private static final BigInteger MODULUS = BigInteger.valueOf(0x1_0001);

    /** A key of 16 bits in each word. */
    @Register(words = KEYS)
    static final int ROUND_KEYS = 0x00;

    @Override
    abstract void setRoundKeys(@To(ROUND_KEYS) int[] keys);

    @Override
    final int[][] expand(byte[] key) {
        // After each eight, the key turns left by 25 bits.
        BigInteger twice = new BigInteger(1, key).shiftLeft(128).or(new BigInteger(1, key));
        int[] keys = IntStream.range(0, KEYS)
                .map(at -> twice.shiftRight(240 - (at / 8 * 25 + at % 8 * 16) % 128)
                                .intValue()
                        & 0xFFFF)
                .toArray();
        return new int[][] {
            keys,
            IntStream.range(0, KEYS)
                    .map(at -> undoing(keys, at / KEYS_PER_ROUND, at % KEYS_PER_ROUND))
                    .toArray()
        };
    }

    private static int undoing(int[] keys, int round, int place) {
        int from = (ROUNDS - round) * KEYS_PER_ROUND;
        boolean swapped = round != 0 && round != ROUNDS;
        return switch (place) {
                    case 0, 3 ->
                        BigInteger.valueOf(keys[from + place] == 0 ? 0x1_0000 : keys[from + place])
                                .modInverse(MODULUS)
                                .intValue();
                    case 1, 2 -> -keys[from + (swapped ? 3 - place : place)];
                    default -> keys[from - KEYS_PER_ROUND + place];
                }
                & 0xFFFF;
    }
}
