package org.juggle.system.boards;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.juggle.system.support.Ciphers.bytes;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPairGenerator;
import java.security.interfaces.RSAPrivateKey;
import java.util.List;
import java.util.Random;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.juggle.board.Board;
import org.juggle.controller.Side;
import org.juggle.examples.fir.Filter;
import org.juggle.fixtures.api.BiasedAdder;
import org.juggle.fixtures.api.Probe;
import org.juggle.services.crypto.CipherService;
import org.juggle.services.crypto.CipherService.Mode;
import org.juggle.services.crypto.RsaService;
import org.juggle.system.support.Manual;
import org.juggle.system.support.Rig;
import org.juggle.system.support.Run;
import org.juggle.system.support.TestBundle;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Co-modules whose streams go through device files. */
class CardTest {
    private final Random random = new Random(18);

    @TempDir
    Path folder;

    private void assertEncrypts(Rig rig, String name, String algorithm, Mode mode, int size) throws Exception {
        byte[] key = bytes(random, 24);
        byte[] data = bytes(random, size);
        Cipher jdk = Cipher.getInstance(algorithm + "/" + mode + "/NoPadding", "SunJCE");
        byte[] iv = bytes(random, jdk.getBlockSize());
        jdk.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(key, algorithm), new IvParameterSpec(iv));
        byte[] expected = jdk.doFinal(data);
        CipherService service = rig.service(CipherService.class, name);
        service.init(mode, false, key, iv);
        service.transform(ByteBuffer.wrap(data), ByteBuffer.wrap(data));
        assertThat(data).isEqualTo(expected);
    }

    private static Rig rigOn(SimulatedCard card) throws Exception {
        Rig rig = new Rig(launcher -> launcher.board("none")
                .sharePackage("org.juggle.examples.fir;version=1.0")
                .sharePackage("org.juggle.board;version=1.99")
                .sharePackage("org.juggle.bitstreams;version=1.99"));
        rig.bundle("org.juggle.drivers-jni").stop();
        rig.context.registerService(Board.class, card.board(), null);
        return rig;
    }

    @Test
    void rsaAndAGeneratedDriverRunUnchangedBehindFifos() throws Exception {
        try (SimulatedCard card = new SimulatedCard(folder);
                Rig rig = rigOn(card)) {
            rig.juggler().juggle("rsa");
            KeyPairGenerator keys = KeyPairGenerator.getInstance("RSA");
            keys.initialize(1024);
            RSAPrivateKey key = (RSAPrivateKey) keys.generateKeyPair().getPrivate();
            byte[] number = bytes(random, 100);
            RsaService rsa = rig.service(RsaService.class, "rsa");
            rsa.loadKey(key);
            assertThat(new BigInteger(1, rsa.apply(number)))
                    .isEqualTo(new BigInteger(1, number).modPow(key.getPrivateExponent(), key.getModulus()));
            assertThat(rig.calls("rsa", Side.JAVA)).isZero();

            rig.framework.startExamples(List.of("fir"));
            rig.juggler().juggle("fir", "rsa");
            Filter filter = rig.session(Filter.class, "fir").service();
            short[] halfOfTheSampleBefore = new short[Filter.TAPS];
            halfOfTheSampleBefore[1] = 1 << 14;
            filter.setTaps(halfOfTheSampleBefore);
            short[] samples = {2, 4, -6, 8, 10, 12, 14, 16};
            filter.filter(samples);
            assertThat(samples).containsExactly(0, 1, 2, -3, 4, 5, 6, 7);
            assertThat(rig.calls("fir", Side.JAVA)).isZero();
        }
    }

    @Test
    void theShippedCiphersRunUnchangedBehindFifosAndSurviveTheirEnd() throws Exception {
        try (SimulatedCard card = new SimulatedCard(folder);
                Rig rig = rigOn(card)) {
            assertThatThrownBy(() -> rig.juggler().juggle("sha256")).hasMessageContaining("data that has no answer");
            rig.juggler().juggle("tdes-modes");
            assertEncrypts(rig, "tdes-modes", "DESede", Mode.CBC, 10_000);
            assertThat(rig.calls("tdes-modes", Side.FPGA)).isPositive();
            assertThat(rig.status("tdes-modes").fallbacks()).isZero();
            rig.juggler().release("tdes-modes");

            rig.juggler().juggle("aes-modes");
            assertEncrypts(rig, "aes-modes", "AES", Mode.CTR, 300_000);
            assertThat(rig.calls("aes-modes", Side.FPGA)).isPositive();
            assertThat(rig.status("aes-modes").fallbacks()).isZero();

            card.unplug();
            assertEncrypts(rig, "aes-modes", "AES", Mode.CBC, 30_000);
            assertThat(rig.status("aes-modes").fallbacks()).isEqualTo(1);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {8, 3072})
    void aDeviceThatSendsTooMuchSpoilsNothingAndWorksAfterTheNextJuggle(int surplus) throws Exception {
        try (SimulatedCard card = new SimulatedCard(folder);
                Rig rig = rigOn(card)) {
            rig.juggler().juggle("tdes-modes");
            card.miscount(surplus);
            assertEncrypts(rig, "tdes-modes", "DESede", Mode.CBC, 800);
            assertThat(rig.status("tdes-modes").fallbacks()).isEqualTo(1);

            rig.juggler().juggle("tdes-modes");
            assertEncrypts(rig, "tdes-modes", "DESede", Mode.CBC, 800);
            assertThat(rig.status("tdes-modes").fallbacks()).isEqualTo(1);
        }
    }

    @Test
    void theManualsBoardFileWorksWithAFileForItsRegistersAndCatForItsCore() throws Exception {
        String text = Manual.block("cards.md", "ini")
                .replace("/dev/", "")
                .replace("= xdma\n", "= xillybus\n")
                .replace("core tdes", "core adder")
                .replace("id-registers = yes", "")
                .replaceAll("forgets = .*", "");
        Path board = Files.writeString(folder.resolve("card.board"), text);
        ByteBuffer registers = ByteBuffer.allocate(0x10000).order(ByteOrder.nativeOrder());
        Files.write(
                folder.resolve("xdma0_user"),
                registers.putInt(0xFFF8, 0x5444_4553).array());
        Run missing = Run.of(Run.command(folder, "doctor", "--board", "card.board"), new byte[0]);
        missing.failedInOneLine(1, "1 check failed");
        assertThat(missing.out()).containsPattern("FAIL +streams .*xdma0_h2c_0");

        Run.shell(folder, "mkfifo xdma0_h2c_0 xdma0_c2h_0").succeeded();
        Process core = new ProcessBuilder("sh", "-c", "exec cat 0<>xdma0_h2c_0 1<>xdma0_c2h_0")
                .directory(folder.toFile())
                .start();
        try (Rig rig = new Rig(launcher -> launcher.withoutCoModules().board(board.toString()))) {
            rig.install(TestBundle.adder("adder"));
            rig.juggler().juggle("adder");
            ByteBuffer sent = ByteBuffer.wrap(bytes(random, 1 << 20));
            ByteBuffer received = ByteBuffer.allocate(1 << 20);
            Probe.inDriver = region -> region.stream(sent, received, () -> {});
            rig.service(BiasedAdder.class, "adder").add(1, 2);
            assertThat(received.clear()).isEqualTo(sent.clear());
            assertThat(rig.status("adder").fallbacks()).isZero();

            // The core has no reset, so it stays with the session that has used it, also after a juggle.
            rig.juggler().release("adder");
            rig.juggler().juggle("adder");
            assertThat(rig.session(BiasedAdder.class, "adder").service().add(1, 2))
                    .isEqualTo(3);
            assertThat(rig.status("adder").lastDeclined().orElseThrow())
                    .contains("another session's data", "forgets = yes");
        } finally {
            core.destroy();
        }
        assertThat(Run.of(Run.command(folder, "doctor", "--board", "card.board"), new byte[0])
                        .succeeded()
                        .out())
                .contains("device files have no packets");
    }
}
