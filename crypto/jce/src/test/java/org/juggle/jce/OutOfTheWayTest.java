package org.juggle.jce;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.security.AlgorithmParameters;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPairGenerator;
import java.security.MessageDigest;
import java.security.Provider;
import java.security.Security;
import java.security.Signature;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.Callable;
import javax.crypto.Cipher;
import javax.crypto.KeyGenerator;
import javax.crypto.Mac;
import javax.crypto.SecretKey;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.PBEKeySpec;
import javax.crypto.spec.SecretKeySpec;
import org.juggle.jce.sessions.Sessions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a program can ask of a provider, and of its objects before init, has the JDK's answer. */
class OutOfTheWayTest {
    private final Provider provider = new JuggleProvider(new Sessions());

    @BeforeEach
    void install() {
        Security.insertProviderAt(provider, 1);
    }

    @AfterEach
    void remove() {
        Security.removeProvider(JuggleProvider.NAME);
        Security.removeProvider("Other");
    }

    private static String outcome(Callable<Object> question) {
        try {
            Object answer = question.call();
            return answer instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : String.valueOf(answer);
        } catch (Exception e) {
            return e.getClass().getName();
        }
    }

    private void assertSameWithoutJuggle(List<Callable<Object>> questions) {
        List<String> with = questions.stream().map(OutOfTheWayTest::outcome).toList();
        Security.removeProvider(JuggleProvider.NAME);
        assertThat(with)
                .isEqualTo(questions.stream().map(OutOfTheWayTest::outcome).toList());
    }

    private static Provider ofCiphers() throws GeneralSecurityException {
        return Cipher.getInstance("AES/GCM/NoPadding").getProvider();
    }

    private static byte[] encrypt(Cipher cipher) throws GeneralSecurityException {
        cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(new byte[16], "AES"), new IvParameterSpec(new byte[16]));
        return cipher.doFinal(new byte[20]);
    }

    @Test
    void anObjectsProviderHasWhatGoesWithIt() throws Exception {
        assertThat(ofCiphers()).isSameAs(provider);
        assertSameWithoutJuggle(List.of(
                () -> AlgorithmParameters.getInstance("GCM", ofCiphers()).getAlgorithm(),
                () -> AlgorithmParameters.getInstance("OAEP", ofCiphers().getName())
                        .getAlgorithm(),
                () -> KeyGenerator.getInstance("AES", ofCiphers()).generateKey().getFormat(),
                () -> KeyGenerator.getInstance(
                                "HmacSHA256", Mac.getInstance("HmacSHA256").getProvider())
                        .getAlgorithm(),
                () -> SecretKeyFactory.getInstance("DESede", ofCiphers()).getAlgorithm(),
                () -> KeyFactory.getInstance(
                                "RSA", Signature.getInstance("SHA256withRSA").getProvider())
                        .getAlgorithm(),
                () -> KeyPairGenerator.getInstance(
                                "RSA", Signature.getInstance("RSASSA-PSS").getProvider())
                        .getAlgorithm(),
                () -> MessageDigest.getInstance(
                                "MD5", MessageDigest.getInstance("SHA-1").getProvider())
                        .digest(),
                () -> Mac.getInstance("HmacMD5", ofCiphers()).getMacLength(),
                () -> Cipher.getInstance("ChaCha20", ofCiphers()).getAlgorithm(),
                () -> encrypt(Cipher.getInstance("AES/CFB8/NoPadding", ofCiphers())),
                () -> encrypt(Cipher.getInstance("AES/CTS/NoPadding")),
                () -> Cipher.getInstance("AES/CTR/PKCS5Padding", ofCiphers()),
                () -> KeyGenerator.getInstance("AES").getProvider().getName(),
                () -> KeyGenerator.getInstance("Nothing", ofCiphers())));
    }

    @ParameterizedTest
    @ValueSource(strings = {"PBKDF2WithHmacSHA1", "PBKDF2WithHmacSHA384", "1.2.840.113549.1.5.12"})
    void aDerivedKeyIsTheJdksAndLeavesTheDigestsToJuggle(String name) throws Exception {
        PBEKeySpec password = new PBEKeySpec("pässword".toCharArray(), new byte[8], 10, 520);
        SecretKeyFactory ours = SecretKeyFactory.getInstance(name);
        assertThat(ours.getProvider()).isSameAs(provider);
        SecretKey key = ours.generateSecret(password);
        assertThat(outcome(() -> ours.generateSecret(null))).endsWith("InvalidKeySpecException");
        assertThat(MessageDigest.getInstance("SHA-1").getProvider()).isSameAs(provider);
        assertSameWithoutJuggle(List.of(
                () -> SecretKeyFactory.getInstance(name)
                        .generateSecret(password)
                        .getEncoded(),
                () -> SecretKeyFactory.getInstance(name).translateKey(key).getAlgorithm(),
                () -> ((PBEKeySpec) SecretKeyFactory.getInstance(name).getKeySpec(key, PBEKeySpec.class)).getSalt()));
    }

    @Test
    void whatItBorrowsKeepsTheOrderOfTheOtherProviders() throws Exception {
        Provider other = new Provider("Other", "1", "") {};
        other.put("KeyPairGenerator.RSA", "Unused");
        other.put("Cipher.AES", "Unused");
        Security.insertProviderAt(other, 2);
        assertThat(provider.getService("KeyPairGenerator", "RSA").getProvider()).isSameAs(other);
        assertThat(provider.getService("Cipher", "AES/KW/NoPadding")).isNull();
        assertThat(provider.getService("Cipher", "AES/CFB/NoPadding")).isNull();
    }

    private static List<Callable<Object>> questionsBeforeInit() {
        List<Callable<Object>> questions = new ArrayList<>();
        for (String name : List.of("AES", "AES/CBC/PKCS5Padding", "AES/GCM/NoPadding", "DESede/ECB/NoPadding", "RSA")) {
            questions.add(() -> Cipher.getInstance(name).getBlockSize());
            questions.add(() -> Cipher.getInstance(name).getIV());
            questions.add(() -> Cipher.getInstance(name).getParameters() == null);
            questions.add(() -> Cipher.getInstance(name).getOutputSize(1));
            questions.add(() -> Cipher.getInstance(name).getExemptionMechanism());
        }
        questions.add(() -> Mac.getInstance("HmacSHA384").getMacLength());
        questions.add(() -> ((Mac) Mac.getInstance("HmacSHA1").clone()).getMacLength());
        questions.add(
                () -> ((MessageDigest) MessageDigest.getInstance("SHA-256").clone()).digest());
        questions.add(() -> Signature.getInstance("RSASSA-PSS").getParameters());
        questions.add(() -> Signature.getInstance("SHA256withRSA").sign());
        questions.add(() -> Signature.getInstance("SHA256withRSA").clone());
        questions.add(() -> Security.getAlgorithms("Cipher").contains("AES"));
        return questions;
    }

    @ParameterizedTest
    @ValueSource(strings = {"SunPCSC", "SunJCE", "SunRsaSign"})
    void questionsBeforeInitHaveTheirAnswersAlsoWithAProviderRemoved(String name) {
        Provider removed = Security.getProvider(name);
        int place = List.of(Security.getProviders()).indexOf(removed);
        Security.removeProvider(name);
        try {
            assertSameWithoutJuggle(questionsBeforeInit());
        } finally {
            Security.insertProviderAt(removed, place);
        }
    }

    @Test
    void anObjectOutlivesTheJdksProvider() throws Exception {
        byte[] expected = encrypt(Cipher.getInstance("AES/CBC/PKCS5Padding", "SunJCE"));
        Cipher cipher = Cipher.getInstance("AES/CBC/PKCS5Padding", provider);
        Provider removed = Security.getProvider("SunJCE");
        int place = List.of(Security.getProviders()).indexOf(removed);
        Security.removeProvider("SunJCE");
        try {
            assertThat(encrypt(cipher)).isEqualTo(expected);
        } finally {
            Security.insertProviderAt(removed, place + 1);
        }
    }

    @Test
    void itCanBeSerializedAndCloned() throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(provider);
        }
        Provider read = (Provider) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        for (Provider copy : List.of(read, (Provider) provider.clone())) {
            assertThat(MessageDigest.getInstance("SHA-1", copy).digest()).hasSize(20);
        }
    }
}
