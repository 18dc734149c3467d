package org.juggle.comodules.rsa;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.reflect.Proxy;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.Key;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.SecureRandom;
import java.security.interfaces.RSAKey;
import java.security.interfaces.RSAPrivateCrtKey;
import java.security.spec.RSAPrivateCrtKeySpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.juggle.board.Fault;
import org.juggle.comodule.Declined;
import org.juggle.comodule.HardwareFault;
import org.juggle.comodule.Region;
import org.juggle.testbench.CoreBench;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RsaCoreTest {
    private final Random random = new Random(7);
    private CoreBench bench;
    private RsaDriver driver;

    @BeforeEach
    void load() throws Exception {
        bench = new CoreBench("rsa_r1.bit");
        driver = new RsaDriver(bench.handle());
    }

    @AfterEach
    void close() {
        bench.close();
    }

    private static KeyPair keys(int bits) throws GeneralSecurityException {
        SecureRandom seeded = SecureRandom.getInstance("SHA1PRNG");
        seeded.setSeed(bits);
        KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
        generator.initialize(bits, seeded);
        return generator.generateKeyPair();
    }

    @Test
    void passesItsSelfTest() {
        assertThatCode(driver::selfTest).doesNotThrowAnyException();
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 64, 509, 510, 511, 512, 574, 575, 1024, 2047, 4096})
    void raisesToPowersAsJavaDoes(int bits) {
        BigInteger allOnes = BigInteger.ONE.shiftLeft(bits).subtract(BigInteger.ONE);
        BigInteger sparse = BigInteger.ONE.setBit(bits - 1);
        for (BigInteger modulus : List.of(allOnes, sparse, new BigInteger(bits, random).or(sparse))) {
            for (BigInteger base : List.of(
                    BigInteger.ZERO, modulus.subtract(BigInteger.ONE), new BigInteger(bits, random).mod(modulus))) {
                int exponentBits = Math.min(bits, bits > 1024 ? 5 : 70);
                BigInteger exponent = new BigInteger(exponentBits, random);

                assertThat(new Modulus(modulus).power(bench.handle(), base, exponent, exponentBits))
                        .isEqualTo(base.modPow(exponent, modulus));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {512, 1031, 2048})
    void agreesWithTheJdkOnBothKeys(int bits) throws Exception {
        KeyPair keys = keys(bits);
        Rsa java = new Rsa();
        for (Key key : List.of(keys.getPrivate(), keys.getPublic())) {
            byte[] number = CoreBench.bytes(random, bits / 8 - 1);
            driver.loadKey((RSAKey) key);
            java.loadKey((RSAKey) key);

            assertThat(driver.apply(number)).isEqualTo(java.apply(number));
        }
    }

    @Tag("long")
    @Test
    void agreesWithTheJdkOnTheLongestKeys() throws Exception {
        agreesWithTheJdkOnBothKeys(4096);
    }

    @Test
    void itsCyclesDoNotDependOnTheExponentOrTheBase() {
        bench.board().setBackPressure(0);
        Modulus modulus = new Modulus(BigInteger.probablePrime(256, random));
        modulus.power(bench.handle(), BigInteger.TWO, BigInteger.TWO, 2);

        assertThat(Stream.of(
                                BigInteger.ONE,
                                BigInteger.ONE.shiftLeft(255),
                                modulus.value().subtract(BigInteger.ONE),
                                new BigInteger(250, random))
                        .map(number -> bench.cyclesOf(() -> modulus.power(bench.handle(), number, number, 256)))
                        .distinct())
                .hasSize(1);
    }

    @Test
    void theCoreSeesOtherNumbersEachTime() throws Exception {
        List<ByteBuffer> packets = new ArrayList<>();
        Region region = bench.handle();
        RsaDriver watched = new RsaDriver((Region) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Region.class}, (proxy, method, arguments) -> {
                    if (arguments[0] instanceof ByteBuffer packet) {
                        packets.add(ByteBuffer.wrap(packet.array().clone()));
                    }
                    return method.invoke(region, arguments);
                }));
        watched.loadKey((RSAKey) keys(512).getPrivate());

        assertThat(watched.apply(new byte[] {2})).isEqualTo(watched.apply(new byte[] {2}));
        assertThat(packets).hasSize(4).doesNotHaveDuplicates();
    }

    @Test
    void aWrongPrivateResultIsAFaultAndIsNotReleased() throws Exception {
        driver.loadKey((RSAKey) keys(512).getPrivate());
        bench.board().inject(Fault.WRONG_ANSWERS, null, 0);

        assertThatThrownBy(() -> driver.apply(new byte[] {2}))
                .isInstanceOf(HardwareFault.class)
                .hasMessageContaining("private result");
    }

    @Test
    void aKeyWhosePartsDisagreeIsNoFault() throws Exception {
        RSAPrivateCrtKey key = (RSAPrivateCrtKey) keys(512).getPrivate();
        driver.loadKey((RSAKey) KeyFactory.getInstance("RSA")
                .generatePrivate(new RSAPrivateCrtKeySpec(
                        key.getModulus(),
                        key.getPublicExponent(),
                        key.getPrivateExponent(),
                        key.getPrimeP(),
                        key.getPrimeQ(),
                        key.getPrimeExponentP().subtract(BigInteger.TWO),
                        key.getPrimeExponentQ(),
                        key.getCrtCoefficient())));

        assertThatThrownBy(() -> driver.apply(new byte[] {2})).isInstanceOf(Declined.class);
    }
}
