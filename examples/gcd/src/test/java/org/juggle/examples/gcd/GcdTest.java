package org.juggle.examples.gcd;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.Random;
import org.juggle.controller.CallStatistics;
import org.juggle.controller.Juggler;
import org.juggle.controller.Side;
import org.juggle.framework.JuggleFramework;
import org.juggle.kit.JuggleTest;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@JuggleTest
class GcdTest {
    @ParameterizedTest
    @ValueSource(strings = {"gcd", "gcd-jni"})
    void theCoreAgreesWithTheJdk(String name, JuggleFramework framework, Juggler juggler) throws Exception {
        Gcd gcd = framework.service(Gcd.class, name);
        Random random = new Random(1);
        juggler.juggle(name);

        for (int round = 0; round < 100; round++) {
            BigInteger factor = new BigInteger(16, random);
            BigInteger a = new BigInteger(round % 17, random).multiply(factor);
            BigInteger b = new BigInteger(16, random).multiply(factor);

            assertThat(gcd.of(a.intValue(), b.intValue())).isEqualTo(a.gcd(b).intValue());
            assertThat(gcd.ofLongs(b.pow(2).longValue(), a.longValue()))
                    .isEqualTo(b.pow(2).gcd(a).longValue());
        }
        assertThat(juggler.status(name).total(Side.FPGA, CallStatistics::count)).isEqualTo(200);
    }
}
