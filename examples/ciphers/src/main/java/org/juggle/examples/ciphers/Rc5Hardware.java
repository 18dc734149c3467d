package org.juggle.examples.ciphers;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.juggle.comodule.driver.Core;
import org.juggle.comodule.driver.Register;
import org.juggle.comodule.driver.To;

/** Drives {@code rc5_core.v}: RC5 with words of 32 bits, and 12 rounds. */
@Core(value = "rc5", id = "RC5 ")
abstract class Rc5Hardware extends CipherHardware {
    static final int ROUNDS = 12;

    private static final int KEY_WORDS = 2 * ROUNDS + 2;
    private static final int FRACTION_OF_E = 0xB7E15163;
    private static final int FRACTION_OF_GOLDEN_RATIO = 0x9E3779B9;

    /** In the order of their use, and then a word that is 1 for decryption. */
    @Register(words = KEY_WORDS + 1)
    static final int ROUND_KEYS = 0x00;

    @Override
    abstract void setRoundKeys(@To(ROUND_KEYS) int[] keys);

    @Override
    final int[][] expand(byte[] key) {
        int[] keyWords = new int[key.length / Integer.BYTES];
        ByteBuffer.wrap(key).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer().get(keyWords);
        int[] keys = IntStream.range(0, KEY_WORDS)
                .map(at -> FRACTION_OF_E + at * FRACTION_OF_GOLDEN_RATIO)
                .toArray();
        for (int step = 0, a = 0, b = 0; step < 3 * KEY_WORDS; step++) {
            a = Integer.rotateLeft(keys[step % KEY_WORDS] + a + b, 3);
            b = Integer.rotateLeft(keyWords[step % keyWords.length] + a + b, a + b);
            keys[step % KEY_WORDS] = a;
            keyWords[step % keyWords.length] = b;
        }
        // The core only adds. Decryption whitens last, with the first two words of its keys.
        int[] backwards = IntStream.rangeClosed(0, KEY_WORDS)
                .map(at -> at == KEY_WORDS ? 1 : -keys[at < 2 ? at : KEY_WORDS + 1 - at])
                .toArray();
        int[] forwards = Arrays.copyOf(keys, KEY_WORDS + 1);
        Stream.of(keyWords, keys).forEach(secret -> Arrays.fill(secret, 0));
        return new int[][] {forwards, backwards};
    }
}
