package org.juggle.examples.compiled;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.security.MessageDigest;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.bouncycastle.crypto.BlockCipher;
import org.bouncycastle.crypto.CipherParameters;
import org.bouncycastle.crypto.engines.IDEAEngine;
import org.bouncycastle.crypto.engines.RC532Engine;
import org.bouncycastle.crypto.params.KeyParameter;
import org.bouncycastle.crypto.params.RC5Parameters;
import org.juggle.controller.CallStatistics;
import org.juggle.controller.Juggler;
import org.juggle.controller.Side;
import org.juggle.kit.JuggleTest;
import org.junit.jupiter.api.Test;

/** The compiled cores against implementations that share no code with them. */
@JuggleTest
class CompiledTest {
    private final Random random = new Random(1);

    private byte[] bytes(int count) {
        byte[] bytes = new byte[count];
        random.nextBytes(bytes);
        return bytes;
    }

    private static long callsInHardware(Juggler juggler, String service) throws Exception {
        return juggler.status(service).total(Side.FPGA, CallStatistics::count);
    }

    private void assertCipher(
            BlockCipher engine, CipherParameters key, Consumer<byte[]> encrypt, Consumer<byte[]> decrypt) {
        byte[] plain = bytes(4096);
        Arrays.fill(plain, 0, 8, (byte) 0);
        byte[] expected = new byte[plain.length];
        engine.init(true, key);
        IntStream.range(0, plain.length / 8)
                .forEach(block -> engine.processBlock(plain, 8 * block, expected, 8 * block));
        byte[] data = plain.clone();
        encrypt.accept(data);
        assertThat(data).isEqualTo(expected);
        decrypt.accept(data);
        assertThat(data).isEqualTo(plain);
    }

    @Test
    void theCiphersAgreeWithBouncyCastle(Rc5Compiled rc5, IdeaCompiled idea, Juggler juggler) throws Exception {
        juggler.juggle("rc5-compiled");
        juggler.juggle("idea-compiled");
        for (byte[] key : List.of(bytes(16), new byte[16])) {
            rc5.loadKey(key);
            idea.loadKey(key);
            assertCipher(new RC532Engine(), new RC5Parameters(key, 12), rc5::encrypt, rc5::decrypt);
            assertCipher(new IDEAEngine(), new KeyParameter(key), idea::encrypt, idea::decrypt);
        }

        assertThat(callsInHardware(juggler, "rc5-compiled")).isEqualTo(4);
        assertThat(callsInHardware(juggler, "idea-compiled")).isEqualTo(4);
    }

    @Test
    void md5AgreesWithTheJdk(Md5Compiled md5, Juggler juggler) throws Exception {
        juggler.juggle("md5-compiled");
        for (int length : new int[] {0, 55, 56, 64, 300_000}) {
            byte[] message = bytes(length);
            assertThat(md5.digest(message))
                    .isEqualTo(MessageDigest.getInstance("MD5").digest(message));
        }

        assertThat(callsInHardware(juggler, "md5-compiled")).isEqualTo(5);
    }

    @Test
    void theFiltersHistoryFollowsItsSession(FirCompiled fir, Juggler juggler) throws Exception {
        short[] delayAndHalve = new short[FirCompiled.TAPS];
        delayAndHalve[3] = 1 << 14;
        fir.setTaps(delayAndHalve);
        short[] first = {2, 4, 6, 8, 10};
        short[] second = {12, 14, 16, 18, 20, 22};
        short[] third = {24, 26, 28};

        fir.filter(first);
        juggler.juggle("fir-compiled");
        fir.filter(second);
        juggler.release("fir-compiled");
        fir.filter(third);

        assertThat(second).containsExactly(3, 4, 5, 6, 7, 8);
        assertThat(third).containsExactly(9, 10, 11);
        assertThat(callsInHardware(juggler, "fir-compiled")).isOne();
    }

    @Test
    void anAlignmentPaysForItsGapAndItsMismatch(Alignment alignment, Juggler juggler) throws Exception {
        alignment.setPattern("ACGTACGTTGCA".getBytes(UTF_8));
        juggler.juggle("alignment");

        assertThat(alignment.score("xxxxACGTACGTTGCAxxxx".getBytes(UTF_8))).isEqualTo(12);
        assertThat(alignment.score("xxxxACGTxACGTxGCAxxxx".getBytes(UTF_8))).isEqualTo(9);
        assertThat(callsInHardware(juggler, "alignment")).isEqualTo(2);
    }
}
