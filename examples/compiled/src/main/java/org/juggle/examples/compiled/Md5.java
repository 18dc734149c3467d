package org.juggle.examples.compiled;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.juggle.comodule.Accelerate;

/** Each step needs the one before, so unrolling would gain little: the 64 steps share their logic. */
public final class Md5 implements Md5Compiled {
    private static final int BLOCK = 64;
    private static final int[] TURNS = {7, 12, 17, 22, 5, 9, 14, 20, 4, 11, 16, 23, 6, 10, 15, 21};
    private static final int[] SINES = IntStream.rangeClosed(1, 64)
            .map(step -> (int) (long) (Math.abs(StrictMath.sin(step)) * 0x1p32))
            .toArray();

    @Accelerate
    @Override
    public byte[] digest(byte[] message) {
        byte[] padded = Arrays.copyOf(message, (message.length + 8) / BLOCK * BLOCK + BLOCK);
        padded[message.length] = (byte) 0x80;
        Words.put(padded, padded.length - 8, message.length << 3);
        Words.put(padded, padded.length - 4, message.length >>> 29);
        int[] hash = {0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476};
        for (int at = 0; at < padded.length; at += BLOCK) {
            compress(hash, padded, at);
        }
        byte[] digest = new byte[16];
        for (int word = 0; word < hash.length; word++) {
            Words.put(digest, 4 * word, hash[word]);
        }
        return digest;
    }

    private static void compress(int[] hash, byte[] block, int at) {
        int a = hash[0];
        int b = hash[1];
        int c = hash[2];
        int d = hash[3];
        for (int step = 0; step < 64; step++) {
            int round = step / 16;
            int mixed = switch (round) {
                case 0 -> (b & c) | (~b & d);
                case 1 -> (d & b) | (~d & c);
                case 2 -> b ^ c ^ d;
                default -> c ^ (b | ~d);
            };
            int word = switch (round) {
                case 0 -> step;
                case 1 -> 5 * step + 1;
                case 2 -> 3 * step + 5;
                default -> 7 * step;
            };
            int sum = a + mixed + SINES[step] + Words.get(block, at + 4 * (word & 15));
            a = d;
            d = c;
            c = b;
            b += Integer.rotateLeft(sum, TURNS[4 * round + step % 4]);
        }
        hash[0] += a;
        hash[1] += b;
        hash[2] += c;
        hash[3] += d;
    }
}
