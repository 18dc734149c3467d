package org.juggle.examples.ciphers;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Random;
import org.juggle.controller.CallStatistics;
import org.juggle.controller.Juggler;
import org.juggle.controller.Side;
import org.juggle.framework.JuggleFramework;
import org.juggle.kit.JuggleTest;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@JuggleTest
class CiphersTest {
    /** The Java side is BouncyCastle. */
    @ParameterizedTest
    @ValueSource(strings = {"blowfish", "rc5", "idea"})
    void theCoreAgreesWithBouncyCastle(String name, JuggleFramework framework, Juggler juggler) throws Exception {
        BlockCipher hardware = framework.service(BlockCipher.class, name);
        BlockCipher java = Map.of(
                        "blowfish",
                        new CipherInJava.Blowfish(),
                        "rc5",
                        new CipherInJava.Rc5(),
                        "idea",
                        new CipherInJava.Idea())
                .get(name);
        Random random = new Random(1);
        juggler.juggle(name);
        juggler.setBackPressure(30);

        for (int round = 0; round < 10; round++) {
            // Zeros first, which IDEA multiplies in a way of its own.
            byte[] key = new byte[16];
            byte[] plain = new byte[8 * (1 + random.nextInt(200))];
            if (round != 0) {
                random.nextBytes(key);
                random.nextBytes(plain);
            }
            byte[] expected = plain.clone();
            byte[] actual = plain.clone();
            java.loadKey(key);
            java.encrypt(expected);
            hardware.loadKey(key);

            hardware.encrypt(actual);
            assertThat(actual).isEqualTo(expected);
            hardware.decrypt(actual);
            assertThat(actual).isEqualTo(plain);
        }
        assertThat(juggler.status(name).total(Side.FPGA, CallStatistics::count)).isEqualTo(20);
    }
}
