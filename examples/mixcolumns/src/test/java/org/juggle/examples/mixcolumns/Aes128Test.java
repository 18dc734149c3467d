package org.juggle.examples.mixcolumns;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import javax.crypto.Cipher;
import javax.crypto.spec.SecretKeySpec;
import org.juggle.controller.CallStatistics;
import org.juggle.controller.Juggler;
import org.juggle.controller.Side;
import org.juggle.framework.JuggleFramework;
import org.juggle.kit.JuggleTest;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@JuggleTest
class Aes128Test {
    @ParameterizedTest
    @ValueSource(strings = {"mix-sequential", "mix-semi"})
    void theWholeCipherAgreesWithTheJdkOnBothSides(String name, JuggleFramework framework, Juggler juggler)
            throws Exception {
        byte[] data = new byte[160];
        new Random(1).nextBytes(data);
        Cipher jdk = Cipher.getInstance("AES/ECB/NoPadding");
        jdk.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(data, 0, 16, "AES"));
        Aes128 aes = new Aes128(data, framework.service(MixColumns.class, name));
        byte[] twice = jdk.doFinal(jdk.doFinal(data));

        aes.encrypt(data);
        juggler.juggle(name);
        aes.encrypt(data);

        assertThat(data).isEqualTo(twice);
        assertThat(juggler.status(name).total(Side.FPGA, CallStatistics::count)).isEqualTo(90);
    }
}
