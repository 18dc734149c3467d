package org.juggle.jce;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.Provider;
import java.security.Security;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.crypto.Cipher;
import javax.crypto.spec.SecretKeySpec;
import org.juggle.jce.sessions.SessionSource;
import org.juggle.jce.sessions.Sessions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JuggleProviderTest {
    private static final String SHA256_OF_ABC = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";

    private final AtomicInteger starts = new AtomicInteger();
    private final Sessions sessions = new Sessions(first -> starts.incrementAndGet());
    private final Provider provider = new JuggleProvider(sessions);

    private record FixedPlacing(boolean hasRegion, long smallestCall) implements SessionSource.Placing {
        @Override
        public boolean takes(long size) {
            return size >= smallestCall;
        }

        @Override
        public void countInJdk(long size) {}
    }

    @BeforeEach
    void install() {
        Security.insertProviderAt(provider, 1);
    }

    @AfterEach
    void remove() {
        Security.removeProvider(JuggleProvider.NAME);
    }

    private static String hashOfAbc() {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest("abc".getBytes(US_ASCII)));
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError(e);
        }
    }

    private static Set<String> aliases(Provider owner, Provider.Service service) {
        return owner.stringPropertyNames().stream()
                .filter(key -> key.startsWith("Alg.Alias." + service.getType() + ".")
                        && owner.getProperty(key).equals(service.getAlgorithm()))
                .collect(Collectors.toSet());
    }

    @Test
    void everyNameOfACipherBehavesAsWithTheJdkAlone() {
        List<String> endings = List.of(
                "",
                "/ECB/NoPadding",
                "/CBC/PKCS5Padding",
                "/CBC/NoPadding",
                "/CTR/NoPadding",
                "/GCM/NoPadding",
                "/ECB/PKCS1Padding",
                "/CFB8/NoPadding");
        List<String> names = Security.getProvider("SunJCE").stringPropertyNames().stream()
                .filter(key -> key.matches("(Alg\\.Alias\\.)?Cipher\\.\\S+"))
                .map(key -> key.replaceFirst(".*?Cipher\\.", ""))
                .flatMap(name -> Stream.of(name, name.replaceFirst("/.*", "")))
                .distinct()
                .flatMap(name -> endings.stream().map(ending -> name + ending))
                .toList();
        List<String> withJuggle =
                names.stream().map(JuggleProviderTest::behaviourOf).toList();
        Security.removeProvider(JuggleProvider.NAME);

        assertThat(withJuggle)
                .hasSizeGreaterThan(500)
                .containsExactlyElementsOf(
                        names.stream().map(JuggleProviderTest::behaviourOf).toList());
    }

    private static String behaviourOf(String name) {
        List<Object> seen = new ArrayList<>(List.of(name));
        for (int keyBytes : new int[] {0, 8, 16, 24, 32}) {
            try {
                Cipher cipher = Cipher.getInstance(name);
                if (keyBytes != 0) {
                    cipher.init(
                            Cipher.ENCRYPT_MODE,
                            new SecretKeySpec(
                                    new byte[keyBytes],
                                    name.matches("DES(/.*)?")
                                            ? "DES"
                                            : name.matches("(DESede|Triple).*") ? "DESede" : "AES"));
                    seen.add(cipher.doFinal(new byte[16]).length);
                }
                seen.add(cipher.getBlockSize());
            } catch (GeneralSecurityException | RuntimeException e) {
                seen.add(e.getClass().getSimpleName());
            }
        }
        return seen.toString();
    }

    @Test
    void eachAlgorithmHasTheJdksAliases() {
        assertThat(provider.getServices()).hasSize(41).allSatisfy(ours -> {
            Provider jdk = Stream.of("SUN", "SunJCE", "SunRsaSign")
                    .map(Security::getProvider)
                    .filter(other -> other.getService(ours.getType(), ours.getAlgorithm()) != null)
                    .findFirst()
                    .orElseThrow();
            assertThat(aliases(provider, ours)).containsAll(aliases(jdk, ours));
        });
    }

    @ParameterizedTest
    @CsvSource({
        "AES, Juggle",
        "aes/ctr/nopadding, Juggle",
        "TripleDES/CBC/PKCS5Padding, Juggle",
        "AES_256/GCM/NoPadding, Juggle",
        "RSA/ECB/OAEPWithSHA-256AndMGF1Padding, Juggle",
        "AES/CFB/NoPadding, SunJCE",
        "AES/CBC/ISO10126Padding, SunJCE",
        "DES/CTR/NoPadding, SunJCE",
        "AES/KW/NoPadding, SunJCE",
        "ChaCha20, SunJCE"
    })
    void whatItLacksFallsToTheNextProvider(String transformation, String expected) throws Exception {
        assertThat(Cipher.getInstance(transformation).getProvider().getName()).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "AES/CTR/PKCS5Padding",
                "AES/GCM/PKCS5Padding",
                "RSA/CBC/PKCS1Padding",
                "RSA/ECB/OAEPWithNothingAndMGF1Padding"
            })
    void whatNobodyHasIsRefused(String transformation) {
        assertThatThrownBy(() -> Cipher.getInstance(transformation)).isInstanceOf(NoSuchAlgorithmException.class);
    }

    @Test
    void itsFirstUseAsksForAFrameworkAndDoesNotWaitForIt() {
        assertThat(starts).hasValue(0);

        assertThat(List.of(hashOfAbc(), hashOfAbc())).containsOnly(SHA256_OF_ABC);
        assertThat(starts).hasValue(1);
    }

    @Test
    void aServiceThatAsksForTheFirstProviderGetsTheJdk() {
        AtomicInteger opened = new AtomicInteger();
        sessions.connect(new SessionSource() {
            @Override
            public Placing placing(String service) {
                return new FixedPlacing(true, 0);
            }

            @Override
            public <T> Opened<T> open(String service, Class<T> type) {
                opened.incrementAndGet();
                hashOfAbc();
                InvocationHandler careless =
                        (proxy, method, arguments) -> HexFormat.of().parseHex(hashOfAbc());
                return new Opened<>(
                        type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, careless)),
                        () -> {});
            }
        });

        assertThat(hashOfAbc()).isEqualTo(SHA256_OF_ABC);
        assertThat(opened).hasValue(1);
    }

    @Test
    void onOraclesJdkItSaysWhyItHasNoCiphers() {
        PrintStream err = System.err;
        ByteArrayOutputStream said = new ByteArrayOutputStream();
        System.setErr(new PrintStream(said, true, UTF_8));
        try {
            assertThat(new JuggleProvider(sessions, "Java(TM) SE Runtime Environment")
                            .getServices().stream().map(Provider.Service::getType))
                    .containsOnly("MessageDigest", "Signature");
        } finally {
            System.setErr(err);
        }
        assertThat(said.toString(UTF_8).lines()).singleElement().asString().contains("Oracle", "signed", "OpenJDK");
    }
}
