package org.juggle.comodules.aes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.juggle.comodules.cipher.Modes;
import org.juggle.services.crypto.CipherService;
import org.juggle.services.crypto.CipherService.Mode;
import org.juggle.testbench.CoreBench;
import org.juggle.testbench.NistCase;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class AesCoreTest {
    private final Random random = new Random(4);
    private CoreBench bench;
    private AesModesDriver driver;

    @BeforeEach
    void load() throws Exception {
        bench = new CoreBench("aes_r23.bit");
        driver = new AesModesDriver(bench.handle());
    }

    @AfterEach
    void close() {
        bench.close();
    }

    @Test
    void passesItsSelfTestWithBothDrivers() {
        assertThatCode(driver::selfTest).doesNotThrowAnyException();
        assertThatCode(new AesDriver(bench.handle())::selfTest).doesNotThrowAnyException();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "GFSbox128",
                "GFSbox256",
                "KeySbox128",
                "KeySbox256",
                "MMT128",
                "VarKey128",
                "VarKey256",
                "VarTxt128",
                "VarTxt256"
            })
    void givesNistsAnswers(String file) throws Exception {
        for (NistCase known : NistCase.read("CBC" + file + ".rsp")) {
            byte[] input = begin(known);
            assertThat(run(driver, input)).isEqualTo(expected(known));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"CBCMCT128.rsp", "CBCMCT256.rsp"})
    void givesTheFirstAndLastOfNistsMonteCarloAnswers(String file) throws Exception {
        List<NistCase> cases = NistCase.read(file);
        List.of(cases.get(0), cases.get(cases.size() - 1)).forEach(this::checkMonteCarlo);
    }

    @Tag("long")
    @ParameterizedTest
    @ValueSource(strings = {"CBCMCT128.rsp", "CBCMCT256.rsp"})
    void givesAllOfNistsMonteCarloAnswers(String file) throws Exception {
        NistCase.read(file).forEach(this::checkMonteCarlo);
    }

    private void checkMonteCarlo(NistCase known) {
        byte[] input = begin(known);
        byte[] earlier = known.bytes("IV");
        for (int block = 0; block < 1000; block++) {
            byte[] output = run(driver, input);
            input = earlier;
            earlier = output;
        }
        assertThat(earlier).isEqualTo(expected(known));
    }

    private byte[] begin(NistCase known) {
        boolean decrypt = known.section().equals("DECRYPT");
        driver.init(Mode.CBC, decrypt, known.bytes("KEY"), known.bytes("IV"));
        return known.bytes(decrypt ? "CIPHERTEXT" : "PLAINTEXT");
    }

    private static byte[] expected(NistCase known) {
        return known.bytes(known.section().equals("DECRYPT") ? "PLAINTEXT" : "CIPHERTEXT");
    }

    @ParameterizedTest
    @CsvSource({"ECB, false", "CBC, false", "CBC, true", "CTR, false"})
    void transformsBuffersThatOverlapOnBothSides(Mode mode, boolean decrypt) throws Exception {
        byte[] key = bytes(16);
        byte[] iv = bytes(mode == Mode.ECB ? 0 : 16);
        int[] sizes = mode == Mode.CTR ? new int[] {5, 0, 70_001, 20_000, 16} : new int[] {32, 0, 20_000, 16};
        for (CipherService side : List.of(driver, new AesModes())) {
            Cipher jdk = Cipher.getInstance("AES/" + mode + "/NoPadding");
            jdk.init(
                    decrypt ? Cipher.DECRYPT_MODE : Cipher.ENCRYPT_MODE,
                    new SecretKeySpec(key, "AES"),
                    iv.length == 0 ? null : new IvParameterSpec(iv));
            side.init(mode, decrypt, key, iv);
            for (int size : sizes) {
                byte[] data = bytes(size);
                ByteBuffer all = size == 16 ? ByteBuffer.allocate(size + 20) : ByteBuffer.allocateDirect(size + 20);
                ByteBuffer input = all.duplicate().put(7, data).limit(7 + size).position(7);
                side.transform(input, all.position(random.nextInt(15)));
                assertThat(input.position()).isEqualTo(7);
                assertThat(all.slice(all.position(), size))
                        .isEqualTo(ByteBuffer.wrap(size == 0 ? data : jdk.update(data)));
            }
            assertThatThrownBy(() -> side.transform(ByteBuffer.allocate(32), ByteBuffer.allocate(16)))
                    .isInstanceOf(IndexOutOfBoundsException.class);
        }
    }

    @ParameterizedTest
    @EnumSource(Mode.class)
    void agreesWithTheJdkWhileItsStateChangesSides(Mode mode) throws Exception {
        for (int round = 0; round < 12; round++) {
            byte[] key = bytes(16 + round % 3 * 8);
            byte[] iv = bytes(mode == Mode.ECB ? 0 : 16);
            if (mode == Mode.CTR) {
                // About to carry past 32, 64, 96 and 128 bits.
                Arrays.fill(iv, 12 - round / 3 * 4, 15, (byte) 0xFF);
            }
            boolean decrypt = round % 2 == 1;
            Cipher jdk = Cipher.getInstance("AES/" + mode + "/NoPadding");
            jdk.init(
                    decrypt ? Cipher.DECRYPT_MODE : Cipher.ENCRYPT_MODE,
                    new SecretKeySpec(key, "AES"),
                    mode == Mode.ECB ? null : new IvParameterSpec(iv));
            Modes side = driver;
            side.init(mode, decrypt, key, iv);
            for (int call = 0; call < 6; call++) {
                byte[] data = bytes(mode == Mode.CTR ? 1 + random.nextInt(3000) : 16 + 16 * random.nextInt(200));
                assertThat(run(side, data)).isEqualTo(jdk.update(data));
                Modes next = random.nextInt(3) == 0 ? new AesModes() : driver;
                next.restore(side.save());
                side = next;
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"ECB, false, 2", "ECB, true, 2", "CTR, false, 2", "CBC, true, 2", "CBC, false, 15"})
    void takesABlockInSoManyCycles(Mode mode, boolean decrypt, int cycles) {
        bench.board().setBackPressure(0);
        driver.init(mode, decrypt, bytes(32), bytes(mode == Mode.ECB ? 0 : 16));
        run(driver, bytes(16));

        // Both are too long to be polled, which would round their cycles.
        assertThat(bench.cyclesOf(() -> bench.exchange(bytes(16 * 1024), 16 * 1024))
                        - bench.cyclesOf(() -> bench.exchange(bytes(16 * 768), 16 * 768)))
                .isEqualTo(256L * cycles);
    }

    @Test
    void anEmptyCallLeavesNoHalfExpandedKey() {
        AesDriver ecb = new AesDriver(bench.handle());
        ByteBuffer block = ByteBuffer.allocate(16);
        ecb.loadKey(new byte[16]);

        ecb.decrypt(block, 0);
        ecb.encrypt(block, 16);

        assertThat(block.array()).asHexString().isEqualTo("66E94BD4EF8A2C3B884CFA59CA342B2E");
    }

    @Test
    void neverShowsItsKeyAndForgetsItInReset() {
        byte[] block = bytes(16);
        byte[] withoutAKey = bench.exchange(block, 16);
        driver.init(Mode.CBC, false, bytes(32), bytes(16));
        run(driver, bytes(64));

        assertThat(bench.readWords(0, AesRegisters.CHAIN)).containsOnly(0);
        bench.reset();
        assertThat(bench.readWords(0, 0x40)).containsOnly(0);
        assertThat(bench.exchange(block, 16)).isEqualTo(withoutAKey);
    }

    private static byte[] run(CipherService cipher, byte[] input) {
        byte[] output = new byte[input.length];
        cipher.update(input, 0, input.length, output, 0);
        return output;
    }

    private byte[] bytes(int count) {
        return CoreBench.bytes(random, count);
    }
}
