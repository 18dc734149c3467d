package org.juggle.examples.ciphers;

import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.juggle.comodule.Declined;
import org.juggle.comodule.Forgetful;
import org.juggle.comodule.Undoable;
import org.juggle.comodule.driver.StreamIn;
import org.juggle.comodule.driver.StreamOut;

/** What the three drivers share. Key schedules are not hot, so they stay in Java, and the cores take round keys. */
@Undoable
abstract class CipherHardware implements BlockCipher, Forgetful {
    /** For encryption and for decryption. */
    private int[][] roundKeys = {};

    private int @Nullable [] inCore;

    /** Returns the round keys for each direction, and gives the core whatever both use. */
    abstract int[][] expand(byte[] key);

    abstract void setRoundKeys(int[] keys);

    abstract void transform(@StreamIn(multipleOf = CipherInJava.BLOCK_BYTES) @StreamOut byte[] blocks);

    /** Juggle replays only keys that the Java side took. */
    @Override
    public final void loadKey(byte[] key) {
        Stream.of(roundKeys).forEach(keys -> Arrays.fill(keys, 0));
        roundKeys = expand(key);
    }

    @Override
    public final void encrypt(byte[] blocks) {
        run(0, blocks);
    }

    @Override
    public final void decrypt(byte[] blocks) {
        run(1, blocks);
    }

    private void run(int direction, byte[] blocks) {
        if (roundKeys.length == 0) {
            throw new Declined("no key has been loaded");
        }
        if (inCore != roundKeys[direction]) {
            inCore = roundKeys[direction];
            setRoundKeys(roundKeys[direction]);
        }
        transform(blocks);
    }

    @Override
    public void forget() {
        Stream.of(roundKeys).forEach(keys -> Arrays.fill(keys, 0));
    }

    static int[] reversed(int[] words) {
        return IntStream.range(0, words.length)
                .map(at -> words[words.length - 1 - at])
                .toArray();
    }
}
