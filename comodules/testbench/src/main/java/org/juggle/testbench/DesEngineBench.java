package org.juggle.testbench;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Works the registers of {@code rtl/des/des_engine.v} directly, so that the RTL is tested without a driver. */
public record DesEngineBench(CoreBench bench) {
    public static final int MODE = 0x00;
    public static final int CHAIN = 0x08;
    public static final int KEY = 0x10;

    /** Sets the engine up: for CBC if there is an IV, else for ECB. */
    public DesEngineBench setUp(byte[] key, byte @Nullable [] iv, boolean decrypt) {
        bench.writeWords(KEY, key);
        if (iv != null) {
            bench.writeWords(CHAIN, iv);
        }
        bench.region().write(MODE, (decrypt ? 1 : 0) | (iv == null ? 0 : 2));
        return this;
    }

    public byte[] run(byte[] data) {
        return bench.exchange(data, data.length);
    }

    /** Whether the engine gets a case right, in the direction of its section. */
    public boolean answers(NistCase known, byte[] key, byte @Nullable [] iv) {
        boolean decrypt = known.section().equals("DECRYPT");
        byte[] answer = setUp(key, iv, decrypt).run(known.bytes(decrypt ? "CIPHERTEXT" : "PLAINTEXT"));
        return Arrays.equals(answer, known.bytes(decrypt ? "PLAINTEXT" : "CIPHERTEXT"));
    }
}
