package org.juggle.comodules.tdes;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.juggle.testbench.CoreBench;
import org.juggle.testbench.DesEngineBench;
import org.juggle.testbench.NistCase;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TripleDesCoreTest {
    private final Random random = new Random(3);
    private CoreBench bench;
    private DesEngineBench engine;

    @BeforeEach
    void load() throws Exception {
        bench = new CoreBench("tdes_r3.bit");
        engine = new DesEngineBench(bench);
    }

    @AfterEach
    void close() {
        bench.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"TCBCinvperm", "TCBCpermop", "TCBCsubtab", "TCBCvarkey", "TCBCvartext"})
    void givesNistsSingleBlockAnswers(String file) throws Exception {
        assertThat(NistCase.read(file + ".rsp"))
                .allMatch(known -> engine.answers(known, known.bytes("KEYs", "KEYs", "KEYs"), known.bytes("IV")));
    }

    @Test
    void givesNistsMultiBlockAnswers() throws Exception {
        assertThat(NistCase.read("TECBMMT3.rsp"))
                .allMatch(known -> engine.answers(known, known.bytes("KEY1", "KEY2", "KEY3"), null));
        assertThat(NistCase.read("TCBCMMT3.rsp"))
                .allMatch(known -> engine.answers(known, known.bytes("KEY1", "KEY2", "KEY3"), known.bytes("IV")));
    }

    @ParameterizedTest
    @CsvSource({"ECB,false", "ECB,true", "CBC,false", "CBC,true"})
    void agreesWithTheJdkAcrossPackets(String mode, boolean decrypt) throws Exception {
        byte[] key = bytes(24);
        byte[] iv = mode.equals("CBC") ? bytes(8) : null;
        Cipher jdk = Cipher.getInstance("DESede/" + mode + "/NoPadding");
        jdk.init(
                decrypt ? Cipher.DECRYPT_MODE : Cipher.ENCRYPT_MODE,
                new SecretKeySpec(key, "DESede"),
                iv == null ? null : new IvParameterSpec(iv));
        engine.setUp(key, iv, decrypt);
        for (int packet = 0; packet < 20; packet++) {
            byte[] data = bytes(8 + 8 * random.nextInt(300));
            byte[] expected = jdk.update(data);
            assertThat(engine.run(data)).isEqualTo(expected);
            if (iv != null) {
                assertThat(bench.readWords(DesEngineBench.CHAIN, 8))
                        .isEqualTo(Arrays.copyOfRange(decrypt ? data : expected, data.length - 8, data.length));
            }
        }
    }

    @Test
    void takesABlockEveryCycle() {
        bench.board().setBackPressure(0);
        engine.setUp(bytes(24), null, false).run(bytes(8));
        // Both are too long to be polled, which would round their cycles.
        assertThat(cyclesFor(3072) - cyclesFor(2048)).isEqualTo(1024);
    }

    @Test
    void neverShowsItsKeyAndForgetsItInReset() throws Exception {
        engine.setUp(bytes(24), null, false).run(bytes(8));
        assertThat(bench.readWords(DesEngineBench.KEY, 24)).containsOnly(0);

        bench.reset();
        Cipher zeroKey = Cipher.getInstance("DESede/ECB/NoPadding");
        zeroKey.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(new byte[24], "DESede"));
        byte[] data = bytes(64);
        assertThat(engine.run(data)).as("with the subkeys left by reset").isEqualTo(zeroKey.doFinal(data));
        bench.region().write(DesEngineBench.MODE, 0);
        assertThat(engine.run(data)).as("with the key left by reset").isEqualTo(zeroKey.doFinal(data));
    }

    private long cyclesFor(int blocks) {
        return bench.cyclesOf(() -> engine.run(bytes(8 * blocks)));
    }

    private byte[] bytes(int count) {
        return CoreBench.bytes(random, count);
    }
}
