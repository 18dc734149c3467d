package org.juggle.comodules.aes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.juggle.services.crypto.GcmService;
import org.juggle.services.crypto.GcmService.Parameters;
import org.juggle.testbench.CoreBench;
import org.juggle.testbench.NistCase;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class GcmCoreTest {
    private static final String NIST = "gcmEncryptExtIV128.rsp";

    private final Random random = new Random(5);
    private CoreBench bench;
    private GcmDriver driver;

    @BeforeEach
    void load() throws Exception {
        bench = new CoreBench("gcm_r2.bit");
        driver = new GcmDriver(bench.handle());
    }

    @AfterEach
    void close() {
        bench.close();
    }

    @Test
    void passesItsSelfTest() {
        assertThatCode(driver::selfTest).doesNotThrowAnyException();
    }

    @Test
    void givesOneOfNistsAnswersForEachSetOfLengths() throws Exception {
        assertThat(NistCase.read(NIST))
                .filteredOn(known -> known.fields().get("Count").equals("0"))
                .hasSize(525)
                .allMatch(known -> answers(driver, known));
    }

    @Tag("long")
    @Test
    void givesAllOfNistsAnswers() throws Exception {
        assertThat(NistCase.read(NIST)).allMatch(known -> answers(driver, known));
    }

    @Test
    void theJavaSideGivesAllOfNistsAnswers() throws Exception {
        Gcm java = new Gcm();
        assertThat(NistCase.read(NIST)).allMatch(known -> answers(java, known));
    }

    /** A short tag is the beginning of the whole one. */
    private static boolean answers(GcmService gcm, NistCase known) {
        byte[] plain = known.bytes("PT");
        byte[] expected = known.bytes("CT", "Tag");
        byte[] sealed = new byte[plain.length + 16];
        gcm.begin(new Parameters(known.bytes("Key"), known.bytes("IV"), known.bytes("AAD"), 16));
        gcm.finish(plain, 0, plain.length, sealed, 0);
        return Arrays.equals(Arrays.copyOf(sealed, expected.length), expected);
    }

    @Test
    void agreesWithTheJdkWhileItsStateChangesSides() throws Exception {
        for (int round = 0; round < 60; round++) {
            Parameters parameters = new Parameters(
                    bytes(16 + round % 3 * 8),
                    bytes(round % 2 == 0 ? 12 : 1 + random.nextInt(40)),
                    bytes(random.nextInt(1500)),
                    12 + round % 5);
            byte[] plain = bytes(random.nextInt(5000));
            byte[] sealed = new byte[plain.length + parameters.tagBytes()];
            Sealing state = Sealing.begin(parameters);
            for (int at = 0, length; state != null; at += length) {
                length = Math.min(plain.length - at, 16 * random.nextInt(100));
                Gcm java = new Gcm();
                java.restore(state);
                driver.restore(state);
                GcmService side = random.nextBoolean() ? java : driver;
                if (at + length == plain.length) {
                    side.finish(plain, at, length, sealed, at);
                } else {
                    side.update(plain, at, length, sealed, at);
                }
                state = side == java ? java.save() : driver.save();
            }

            Cipher jdk = Cipher.getInstance("AES/GCM/NoPadding");
            jdk.init(
                    Cipher.ENCRYPT_MODE,
                    new SecretKeySpec(parameters.key(), "AES"),
                    new GCMParameterSpec(8 * parameters.tagBytes(), parameters.iv()));
            jdk.updateAAD(parameters.associated());
            assertThat(sealed).isEqualTo(jdk.doFinal(plain));
            checkDecryption(round % 4 == 0 ? new Gcm() : driver, parameters, sealed, plain);
        }
    }

    private void checkDecryption(GcmService gcm, Parameters parameters, byte[] sealed, byte[] plain) {
        byte[] damaged = sealed.clone();
        damaged[random.nextInt(damaged.length)] ^= 1;
        byte[] opened = new byte[plain.length];

        assertThat(gcm.decrypt(parameters, damaged, 0, damaged.length, opened, 0))
                .isFalse();
        assertThat(opened).isEqualTo(new byte[plain.length]);
        assertThat(gcm.decrypt(parameters, sealed, 0, sealed.length, opened, 0)).isTrue();
        assertThat(opened).isEqualTo(plain);
    }

    @Test
    void neverShowsItsKeysAndForgetsThemInReset() {
        byte[] block = bytes(16);
        byte[] withoutKeys = encryptAndHash(block);
        driver.selfTest();

        assertThat(bench.readWords(0x30, 16)).containsOnly(0);
        bench.reset();
        assertThat(encryptAndHash(block)).isEqualTo(withoutKeys);
    }

    private byte[] encryptAndHash(byte[] block) {
        bench.region().write(AesRegisters.MODE, GcmCore.ADDS_KEY_STREAM | GcmCore.HASHES);
        return ByteBuffer.allocate(80)
                .put(bench.exchange(block, 16))
                .put(bench.readWords(0, 64))
                .array();
    }

    private byte[] bytes(int count) {
        return CoreBench.bytes(random, count);
    }
}
