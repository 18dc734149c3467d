package org.juggle.examples.compiled;

import java.util.Arrays;
import org.juggle.comodule.Accelerate;

/** Each direction becomes a pipeline. The key schedule stays in Java. */
public final class Rc5 implements Rc5Compiled {
    private static final int ROUNDS = 12;
    private static final int KEY_WORDS = 4;

    private final int[] keys = new int[2 * ROUNDS + 2];

    @Override
    public void loadKey(byte[] key) {
        if (key.length != KEY_WORDS * Integer.BYTES) {
            throw new IllegalArgumentException("the key has " + key.length + " bytes, and must have 16");
        }
        int[] words = new int[KEY_WORDS];
        Arrays.setAll(words, at -> Words.get(key, at * Integer.BYTES));
        Arrays.setAll(keys, at -> 0xB7E15163 + at * 0x9E3779B9);
        for (int step = 0, a = 0, b = 0; step < 3 * keys.length; step++) {
            a = Integer.rotateLeft(keys[step % keys.length] + a + b, 3);
            b = Integer.rotateLeft(words[step % KEY_WORDS] + a + b, a + b);
            keys[step % keys.length] = a;
            words[step % KEY_WORDS] = b;
        }
    }

    @Accelerate
    @Override
    public void encrypt(byte[] blocks) {
        for (int at = 0; at + 8 <= blocks.length; at += 8) {
            int a = Words.get(blocks, at) + keys[0];
            int b = Words.get(blocks, at + 4) + keys[1];
            for (int round = 1; round <= ROUNDS; round++) {
                a = Integer.rotateLeft(a ^ b, b) + keys[2 * round];
                b = Integer.rotateLeft(b ^ a, a) + keys[2 * round + 1];
            }
            Words.put(blocks, at, a);
            Words.put(blocks, at + 4, b);
        }
    }

    @Accelerate
    @Override
    public void decrypt(byte[] blocks) {
        for (int at = 0; at + 8 <= blocks.length; at += 8) {
            int a = Words.get(blocks, at);
            int b = Words.get(blocks, at + 4);
            for (int round = ROUNDS; round >= 1; round--) {
                b = Integer.rotateRight(b - keys[2 * round + 1], a) ^ a;
                a = Integer.rotateRight(a - keys[2 * round], b) ^ b;
            }
            Words.put(blocks, at, a - keys[0]);
            Words.put(blocks, at + 4, b - keys[1]);
        }
    }
}
