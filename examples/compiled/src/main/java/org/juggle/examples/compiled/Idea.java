package org.juggle.examples.compiled;

import java.math.BigInteger;
import org.juggle.comodule.Accelerate;

/** The two directions differ only in their keys, so they become one pipeline. */
public final class Idea implements IdeaCompiled {
    private static final int ROUNDS = 8;
    private static final int KEYS = 6 * ROUNDS + 4;
    private static final BigInteger MODULUS = BigInteger.valueOf(0x10001);

    private final char[] forward = new char[KEYS];
    private final char[] backward = new char[KEYS];

    @Override
    public void loadKey(byte[] key) {
        if (key.length != 16) {
            throw new IllegalArgumentException("the key has " + key.length + " bytes, and must have 16");
        }
        // Each eight keys are the whole key, turned by 25 bits more.
        BigInteger twice = new BigInteger(1, key).shiftLeft(128).or(new BigInteger(1, key));
        for (int at = 0; at < KEYS; at++) {
            forward[at] = (char) twice.shiftRight(240 - (25 * (at / 8) + 16 * (at % 8)) % 128)
                    .intValue();
        }
        for (int round = 0; round <= ROUNDS; round++) {
            int to = 6 * round;
            int from = 6 * (ROUNDS - round);
            int swap = round == 0 || round == ROUNDS ? 0 : 1;
            backward[to] = inverse(forward[from]);
            backward[to + 1] = (char) -forward[from + 1 + swap];
            backward[to + 2] = (char) -forward[from + 2 - swap];
            backward[to + 3] = inverse(forward[from + 3]);
            if (round < ROUNDS) {
                System.arraycopy(forward, from - 2, backward, to + 4, 2);
            }
        }
    }

    private static char inverse(char key) {
        return key == 0 ? 0 : (char) BigInteger.valueOf(key).modInverse(MODULUS).intValue();
    }

    @Accelerate
    @Override
    public void encrypt(byte[] blocks) {
        transform(blocks, forward);
    }

    @Accelerate
    @Override
    public void decrypt(byte[] blocks) {
        transform(blocks, backward);
    }

    private static void transform(byte[] blocks, char[] keys) {
        for (int at = 0; at + 8 <= blocks.length; at += 8) {
            char a = get(blocks, at);
            char b = get(blocks, at + 2);
            char c = get(blocks, at + 4);
            char d = get(blocks, at + 6);
            for (int key = 0; key < 6 * ROUNDS; key += 6) {
                a = multiply(a, keys[key]);
                b = (char) (b + keys[key + 1]);
                c = (char) (c + keys[key + 2]);
                d = multiply(d, keys[key + 3]);
                char first = multiply((char) (a ^ c), keys[key + 4]);
                char second = multiply((char) ((b ^ d) + first), keys[key + 5]);
                char both = (char) (first + second);
                char third = (char) (b ^ both);
                a ^= second;
                b = (char) (c ^ second);
                c = third;
                d ^= both;
            }
            put(blocks, at, multiply(a, keys[KEYS - 4]));
            put(blocks, at + 2, c + keys[KEYS - 3]);
            put(blocks, at + 4, b + keys[KEYS - 2]);
            put(blocks, at + 6, multiply(d, keys[KEYS - 1]));
        }
    }

    /** Modulo 65,537, where 0 stands for 65,536. */
    private static char multiply(char value, char key) {
        if (value == 0 || key == 0) {
            return (char) (1 - (value | key));
        }
        int product = value * key;
        int difference = (product & 0xFFFF) - (product >>> 16);
        return (char) (difference < 0 ? difference + 1 : difference);
    }

    private static char get(byte[] bytes, int at) {
        return (char) (bytes[at] << 8 | (bytes[at + 1] & 0xFF));
    }

    private static void put(byte[] bytes, int at, int word) {
        bytes[at] = (byte) (word >> 8);
        bytes[at + 1] = (byte) word;
    }
}
