package org.juggle.examples.mixcolumns;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.stream.IntStream;

/**
 * AES-128 step by step, as the standard has it, with MixColumns from a service. It is for study: its time depends on
 * its data.
 */
public final class Aes128 {
    private static final int ROUNDS = 10;
    private static final int[] BOX = box();

    private final MixColumns mixColumns;
    private final int[] keys = new int[4 * (ROUNDS + 1)];

    public Aes128(byte[] key, MixColumns mixColumns) {
        this.mixColumns = mixColumns;
        ByteBuffer.wrap(key).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer().get(keys, 0, 4);
        for (int at = 4, constant = 1; at < keys.length; at++) {
            int word = keys[at - 1];
            if (at % 4 == 0) {
                word = Integer.rotateRight(substitute(word, word, word, word), 8) ^ constant;
                constant = MixColumnsInJava.twice(constant);
            }
            keys[at] = keys[at - 4] ^ word;
        }
    }

    /** Each byte's inverse, found through the powers of 3, and then the affine map. */
    private static int[] box() {
        int[] powers = IntStream.iterate(1, power -> power ^ MixColumnsInJava.twice(power))
                .limit(255)
                .toArray();
        int[] box = new int[256];
        box[0] = 0x63;
        for (int exponent = 0; exponent < powers.length; exponent++) {
            int inverse = powers[(255 - exponent) % 255];
            int spread = inverse ^ (inverse << 1) ^ (inverse << 2) ^ (inverse << 3) ^ (inverse << 4);
            box[powers[exponent]] = (spread ^ (spread >> 8) ^ 0x63) & 0xFF;
        }
        return box;
    }

    /** Takes row 0 from the first column, row 1 from the second, and so on, which is also ShiftRows. */
    private static int substitute(int a, int b, int c, int d) {
        return BOX[a & 0xFF] | BOX[(b >>> 8) & 0xFF] << 8 | BOX[(c >>> 16) & 0xFF] << 16 | BOX[d >>> 24] << 24;
    }

    /** Encrypts whole blocks in place. */
    public void encrypt(byte[] blocks) {
        IntBuffer words = ByteBuffer.wrap(blocks).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer();
        for (int at = 0; at < words.limit(); at += 4) {
            int[] state = new int[4];
            words.get(at, state);
            for (int round = 0; round < ROUNDS; round++) {
                addKey(state, round);
                int[] shifted = new int[4];
                for (int column = 0; column < 4; column++) {
                    shifted[column] = substitute(
                            state[column], state[(column + 1) & 3], state[(column + 2) & 3], state[(column + 3) & 3]);
                }
                state = round == ROUNDS - 1 ? shifted : mixColumns.mix(shifted);
            }
            addKey(state, ROUNDS);
            words.put(at, state);
        }
    }

    private void addKey(int[] state, int round) {
        for (int column = 0; column < 4; column++) {
            state[column] ^= keys[4 * round + column];
        }
    }
}
