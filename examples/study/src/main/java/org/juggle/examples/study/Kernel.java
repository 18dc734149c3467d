package org.juggle.examples.study;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.KeyPairGenerator;
import java.security.interfaces.RSAKey;
import java.util.Arrays;
import java.util.function.Consumer;
import org.juggle.examples.ciphers.BlockCipher;
import org.juggle.examples.md5.Md5;
import org.juggle.framework.JuggleFramework;
import org.juggle.framework.LaunchException;
import org.juggle.services.crypto.EncryptionService;
import org.juggle.services.crypto.RsaService;

/** The seven algorithms of Chang and others, each as the one call that an application makes. */
enum Kernel {
    AES("aes", "org.juggle.comodules.cipher.EcbInJava.encrypt"),
    RSA("rsa", "org.juggle.comodules.rsa.Rsa.apply"),
    BLOWFISH("blowfish", "org.juggle.examples.ciphers.CipherInJava.encrypt"),
    RC5("rc5", "org.juggle.examples.ciphers.CipherInJava.encrypt"),
    TRIPLE_DES("tdes", "org.juggle.comodules.cipher.EcbInJava.encrypt"),
    MD5("md5", "org.juggle.examples.md5.Md5InJava.digest"),
    IDEA("idea", "org.juggle.examples.ciphers.CipherInJava.encrypt");

    final String service;

    /** The Java side, as {@code profile} names it. */
    final String method;

    Kernel(String service, String method) {
        this.service = service;
        this.method = method;
    }

    /** Returns what processes one message. RSA signs its beginning. */
    Consumer<byte[]> open(JuggleFramework framework) throws LaunchException, GeneralSecurityException {
        switch (this) {
            case AES, TRIPLE_DES -> {
                EncryptionService cipher = framework.service(EncryptionService.class, service);
                cipher.loadKey(Arrays.copyOf(name().getBytes(US_ASCII), 24));
                return message -> cipher.encrypt(ByteBuffer.wrap(message), message.length);
            }
            case RSA -> {
                KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
                generator.initialize(2048);
                RsaService rsa = framework.service(RsaService.class, service);
                rsa.loadKey((RSAKey) generator.generateKeyPair().getPrivate());
                return message -> rsa.apply(Arrays.copyOf(message, 255));
            }
            case MD5 -> {
                return framework.service(Md5.class, service)::digest;
            }
            default -> {
                BlockCipher cipher = framework.service(BlockCipher.class, service);
                cipher.loadKey(Arrays.copyOf(name().getBytes(US_ASCII), 16));
                return cipher::encrypt;
            }
        }
    }
}
