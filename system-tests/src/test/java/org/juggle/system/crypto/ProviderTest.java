package org.juggle.system.crypto;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.management.ManagementFactory;
import java.security.MessageDigest;
import java.security.Provider;
import java.security.Security;
import java.security.spec.AlgorithmParameterSpec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.Mac;
import javax.crypto.SecretKey;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.juggle.controller.CallStatistics;
import org.juggle.controller.JuggleException;
import org.juggle.controller.JuggleRequest;
import org.juggle.controller.Juggler;
import org.juggle.controller.Side;
import org.juggle.framework.Launcher;
import org.juggle.programs.Twins;
import org.juggle.system.support.Ciphers;
import org.juggle.system.support.Rig;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.osgi.framework.Bundle;

/** The provider's bundle, inside a framework. */
class ProviderTest {
    private static final String BUNDLE = "org.juggle.jce";

    private Rig rig;
    private Juggler juggler;
    private Provider provider;

    @BeforeEach
    void start() throws Exception {
        rig = new Rig(Launcher::withProvider);
        juggler = rig.juggler();
        provider = Security.getProviders()[0];
    }

    @AfterEach
    void stop() {
        rig.close();
    }

    @ParameterizedTest
    @CsvSource({
        "aes-modes, 25, AES/ECB/NoPadding AES/ECB/PKCS5Padding AES/CBC/NoPadding AES/CBC/PKCS5Padding "
                + "AES/CTR/NoPadding AES_192/CBC/NoPadding",
        "aes-gcm, 60, AES/GCM/NoPadding AES_128/GCM/NoPadding",
        "des-modes, 10, DES/ECB/NoPadding DES/CBC/PKCS5Padding",
        "tdes-modes, 10, DESede/ECB/PKCS5Padding DESede/CBC/NoPadding",
        "sha1, 15, SHA1 HmacSHA1",
        "sha256, 10, SHA-224 SHA-256 HmacSHA224 HmacSHA256",
        "sha512, 6, SHA-384 SHA-512 SHA-512/224 SHA-512/256 HmacSHA384 HmacSHA512 HmacSHA512/224 HmacSHA512/256",
        "rsa, 25, RSA/ECB/NoPadding RSA/ECB/PKCS1Padding RSA/ECB/OAEPPadding RSA/ECB/OAEPWithSHA-256AndMGF1Padding "
                + "RSASSA-PSS",
        "rsa, 4, SHA1withRSA SHA224withRSA SHA256withRSA SHA384withRSA SHA512withRSA SHA512/224withRSA "
                + "SHA512/256withRSA"
    })
    void aCallerCannotTellItFromTheJdkWhicheverSideEachCallRunsOn(String service, int rounds, String algorithms)
            throws Exception {
        juggler.juggle(service);
        long consumer = rig.bundle(BUNDLE).getBundleId();
        Random sides = new Random(rounds);
        Twins twins = new Twins(provider, Long.getLong("juggle.seed", 1), () -> {
            try {
                juggler.keepInJava(service, consumer, sides.nextInt(service.equals("rsa") ? 4 : 2) != 0);
            } catch (JuggleException e) {
                throw new AssertionError(e);
            }
        });

        for (String algorithm : algorithms.split(" ")) {
            twins.compare(algorithm, rounds * Integer.getInteger("juggle.roundsTimes", 1));
        }

        assertThat(List.of(rig.calls(service, Side.JAVA), rig.calls(service, Side.FPGA)))
                .allMatch(calls -> calls > rounds);
        assertThat(rig.status(service).faults()).isZero();
    }

    @Test
    void withoutItsCoModulesTheJdkDoesTheWork() throws Exception {
        for (String name : List.of("aes", "sha", "rsa")) {
            rig.bundle("org.juggle." + name).stop();
        }
        Twins twins = new Twins(provider, 2, () -> {});

        for (String algorithm :
                List.of("AES/CBC/PKCS5Padding", "SHA-256", "HmacSHA1", "RSA/ECB/PKCS1Padding", "RSASSA-PSS")) {
            twins.compare(algorithm, 10);
        }
        assertThat(juggler.snapshot().services())
                .allMatch(service -> service.calls().isEmpty());
    }

    @Test
    void itIsFirstWhileItsBundleIsActive() throws Exception {
        assertThat(provider.getName()).isEqualTo("Juggle");
        assertThat(rig.context.getService(rig.context.getServiceReference(Provider.class)))
                .isSameAs(provider);

        rig.bundle(BUNDLE).stop();

        assertThat(Security.getProvider("Juggle")).isNull();
    }

    @Test
    void aHashOutlivesItsCoModuleAndTheNextOneUsesTheNewCore() throws Exception {
        byte[] data = Ciphers.bytes(new Random(1), 1000);
        MessageDigest jdk = MessageDigest.getInstance("SHA-256", "SUN");
        MessageDigest digest = MessageDigest.getInstance("SHA-256");
        juggler.juggle("sha256");
        digest.update(data);
        jdk.update(data);

        Bundle sha = rig.bundle("org.juggle.sha");
        sha.stop();
        sha.start();
        juggler.juggle("sha256");

        assertThat(List.of(((MessageDigest) digest.clone()).digest(data), digest.digest(data)))
                .containsOnly(jdk.digest(data));
        assertThat(digest.digest(data)).isEqualTo(jdk.digest(data));
        assertThat(rig.calls("sha256", Side.FPGA)).isPositive();
    }

    @Test
    void aCounterGoesOnFromTheMiddleOfABlockAfterAFault() throws Exception {
        byte[] data = Ciphers.bytes(new Random(2), 1000);
        Cipher jdk = Cipher.getInstance("AES/CTR/NoPadding", "SunJCE");
        Cipher cipher = Cipher.getInstance("AES/CTR/NoPadding");
        for (Cipher each : List.of(jdk, cipher)) {
            each.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(data, 0, 16, "AES"), new IvParameterSpec(data, 16, 16));
        }
        juggler.juggle("aes-modes");
        assertThat(cipher.update(data)).isEqualTo(jdk.update(data));

        juggler.injectFault("hung-core", null, 0);

        assertThat(cipher.doFinal(data)).isEqualTo(jdk.doFinal(data));
        assertThat(rig.status("aes-modes").fallbacks()).isOne();
    }

    @Test
    void gcmReleasesNothingOfAForgedMessage() throws Exception {
        juggler.juggle("aes-gcm");
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(
                Cipher.DECRYPT_MODE, new SecretKeySpec(new byte[16], "AES"), new GCMParameterSpec(128, new byte[12]));
        byte[] output = new byte[2000];

        assertThat(cipher.update(new byte[1000], 0, 1000, output)).isZero();
        assertThatThrownBy(() -> cipher.doFinal(new byte[100], 0, 100, output)).isInstanceOf(AEADBadTagException.class);
        assertThatThrownBy(() -> cipher.doFinal(new byte[15])).isInstanceOf(AEADBadTagException.class);
        assertThat(output).containsOnly(0);
        assertThat(rig.calls("aes-gcm", Side.FPGA)).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"CBC", "GCM"})
    void aKeyThatGivesItsOwnArrayAwayIsStillTheKey(String mode) throws Exception {
        List<String> results = new ArrayList<>();
        for (String name : List.of("SunJCE", "Juggle")) {
            byte[] own = Ciphers.bytes(new Random(4), 16);
            Cipher cipher = Cipher.getInstance("AES/" + mode + "/NoPadding", name);
            SecretKey careless = new SecretKeySpec(own, "AES") {
                @Override
                public byte[] getEncoded() {
                    return own;
                }
            };
            cipher.init(
                    Cipher.ENCRYPT_MODE,
                    careless,
                    mode.equals("GCM") ? new GCMParameterSpec(128, new byte[12]) : new IvParameterSpec(new byte[16]));
            results.add(HexFormat.of().formatHex(cipher.doFinal(new byte[16])));
        }

        assertThat(results.get(1)).isEqualTo(results.get(0));
    }

    @Test
    void keysAreWrappedAndUnwrapped() throws Exception {
        SecretKey key = new SecretKeySpec(Ciphers.bytes(new Random(3), 16), "AES");
        Cipher cipher = Cipher.getInstance("AES");
        cipher.init(Cipher.WRAP_MODE, key);
        byte[] wrapped = cipher.wrap(key);
        cipher.init(Cipher.UNWRAP_MODE, key);

        assertThat(cipher.unwrap(wrapped, "AES", Cipher.SECRET_KEY)).isEqualTo(key);
    }

    @Test
    void theSessionsOfAbandonedObjectsEnd() throws Exception {
        for (int count = 0; count < 100; count++) {
            MessageDigest.getInstance("SHA-1").update(new byte[1]);
            Cipher.getInstance("AES").init(Cipher.ENCRYPT_MODE, new SecretKeySpec(new byte[16], "AES"));
        }
        assertThat(rig.calls("sha1", Side.JAVA)).isGreaterThanOrEqualTo(100);

        Rig.eventually(() -> {
            System.gc();
            return rig.status("sha1").sessions() + rig.status("aes-modes").sessions() == 0;
        });
    }

    @Test
    void manySmallOperationsGoToTheJdkUntilHardwareWouldTakeThem() throws Exception {
        byte[] message = new byte[200];
        byte[] expected = MessageDigest.getInstance("SHA-256", "SUN").digest(message);
        for (int turn = 0; turn < 50_000; turn++) {
            MessageDigest.getInstance("SHA-256").digest(message);
        }
        assertThat(rig.status("sha256").total(Side.JAVA, CallStatistics::bytes)).isEqualTo(50_000L * message.length);
        long seen = hashesEndedByTheService();
        assertThat(seen).isBetween(100L, 25_000L);
        Rig.eventually(() -> {
            MessageDigest.getInstance("SHA-256").digest(message);
            return hashesEndedByTheService() > seen;
        });

        juggler.juggle("sha256");
        assertThat(MessageDigest.getInstance("SHA-256").digest(message)).isEqualTo(expected);
        assertThat(rig.calls("sha256", Side.FPGA)).isEqualTo(2);

        juggler.keepInJava("sha256", rig.bundle("org.juggle.jce").getBundleId(), true);
        long before = hashesEndedByTheService();
        for (int turn = 0; turn < 10_000; turn++) {
            MessageDigest.getInstance("SHA-256").digest(message);
        }
        assertThat(hashesEndedByTheService() - before)
                .as("those that are kept in Java go to the JDK too")
                .isLessThan(5000);
    }

    private long hashesEndedByTheService() throws Exception {
        return rig.status("sha256").calls().stream()
                .filter(row -> row.method().equals("digest"))
                .mapToLong(CallStatistics::count)
                .sum();
    }

    @Test
    void aCallerCannotTellWhichOperationsTheJdkTakes() throws Exception {
        for (String service : List.of("aes-gcm", "sha256")) {
            juggler.juggle(JuggleRequest.of(service).forCallsFrom(150));
        }
        Twins twins = new Twins(provider, 3, () -> {});
        for (String algorithm : List.of("AES/CBC/PKCS5Padding", "AES/GCM/NoPadding", "SHA-256", "HmacSHA256")) {
            twins.compare(algorithm, 150);
        }
        assertThat(List.of(rig.calls("aes-gcm", Side.FPGA), rig.calls("sha256", Side.FPGA)))
                .allMatch(calls -> calls > 10);
    }

    @Test
    void aLongMessageReachesHardwareBehindAShortHeader() throws Exception {
        juggler.juggle(JuggleRequest.of("sha256").forCallsFrom(1000));
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(new byte[32], "HmacSHA256"));
        mac.update(new byte[13]);
        mac.doFinal(new byte[4000]);
        assertThat(rig.status("sha256").total(Side.FPGA, CallStatistics::bytes)).isEqualTo(64 + 13 + 4000);
    }

    @ParameterizedTest
    @CsvSource({"CBC/PKCS5Padding, 0", "CBC/PKCS5Padding, 70001", "GCM/NoPadding, 0", "GCM/NoPadding, 70001"})
    void aLongMessageTakesNoMoreHeapThanInTheJdk(String mode, int piece) throws Exception {
        byte[] plain = Ciphers.bytes(new Random(5), 8 << 20);
        List<byte[]> ciphertexts = new ArrayList<>();
        List<Long> allocated = new ArrayList<>();
        com.sun.management.ThreadMXBean threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        for (String name : List.of("SunJCE", "Juggle")) {
            Cipher cipher = Cipher.getInstance("AES/" + mode, name);
            AlgorithmParameterSpec iv = mode.startsWith("GCM")
                    ? new GCMParameterSpec(128, plain, 0, 12)
                    : new IvParameterSpec(plain, 0, 16);
            cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(plain, 0, 16, "AES"), iv);
            byte[] sealed = Arrays.copyOf(plain, plain.length + 32);
            int end = 16 + cipher.doFinal(sealed, 0, plain.length, sealed, 16);
            ciphertexts.add(sealed);

            cipher.init(Cipher.DECRYPT_MODE, new SecretKeySpec(plain, 0, 16, "AES"), iv);
            byte[] opened = new byte[plain.length];
            long most = 0;
            for (int at = 16, done = 0; at < end; ) {
                boolean last = piece == 0 || at + 2 * piece >= end;
                long before = threads.getCurrentThreadAllocatedBytes();
                done += last
                        ? cipher.doFinal(sealed, at, end - at, opened, done)
                        : cipher.update(sealed, at, piece, opened, done);
                most = Math.max(most, threads.getCurrentThreadAllocatedBytes() - before);
                at = last ? end : at + piece;
            }
            allocated.add(most);
            assertThat(Arrays.mismatch(opened, plain)).isNegative();
        }
        assertThat(Arrays.mismatch(ciphertexts.get(0), ciphertexts.get(1))).isNegative();
        assertThat(allocated.get(1)).isLessThan(allocated.get(0) + plain.length / 8);
    }
}
