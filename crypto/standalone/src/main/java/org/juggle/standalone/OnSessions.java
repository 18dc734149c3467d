package org.juggle.standalone;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.juggle.controller.JuggleException;
import org.juggle.controller.Juggler;
import org.juggle.controller.Session;
import org.juggle.services.crypto.CipherService;
import org.juggle.services.crypto.DigestService;
import org.juggle.services.crypto.GcmService;
import org.juggle.services.crypto.MessageCrypto;
import org.osgi.framework.Bundle;
import org.osgi.framework.ServiceException;

/** Gives each call a session of its own, whose closing erases the key. Public, as exporters use reflection. */
public final class OnSessions implements MessageCrypto {
    private static final int TAG_BYTES = 16;
    private static final Map<String, String> CIPHERS =
            Map.of("AES", "aes-modes", "DES", "des-modes", "DESede", "tdes-modes");
    private static final Pattern NAME = Pattern.compile("(AES|DES|DESede)/(ECB|CBC|CTR)");

    private final Juggler juggler;
    private final Bundle consumer;

    OnSessions(Juggler juggler, Bundle consumer) {
        this.juggler = juggler;
        this.consumer = consumer;
    }

    private <T> Session<T> open(String service, Class<T> type) {
        try {
            return juggler.openSession(service, type, consumer);
        } catch (JuggleException e) {
            throw new ServiceException(e.getMessage(), ServiceException.UNREGISTERED);
        }
    }

    @Override
    public byte[] encrypt(String cipher, byte[] key, byte[] iv, byte[] message) {
        if (!cipher.equals("AES/GCM")) {
            return transform(cipher, false, key, iv, message);
        }
        try (Session<GcmService> gcm = open("aes-gcm", GcmService.class)) {
            byte[] sealed = new byte[message.length + TAG_BYTES];
            gcm.service().begin(new GcmService.Parameters(key, iv, new byte[0], TAG_BYTES));
            gcm.service().finish(message, 0, message.length, sealed, 0);
            return sealed;
        }
    }

    @Override
    public byte[] decrypt(String cipher, byte[] key, byte[] iv, byte[] message) {
        if (!cipher.equals("AES/GCM")) {
            return transform(cipher, true, key, iv, message);
        }
        try (Session<GcmService> gcm = open("aes-gcm", GcmService.class)) {
            byte[] plain = new byte[Math.max(0, message.length - TAG_BYTES)];
            if (!gcm.service()
                    .decrypt(
                            new GcmService.Parameters(key, iv, new byte[0], TAG_BYTES),
                            message,
                            0,
                            message.length,
                            plain,
                            0)) {
                throw new IllegalArgumentException("the message's tag is wrong");
            }
            return plain;
        }
    }

    private byte[] transform(String cipher, boolean decrypt, byte[] key, byte[] iv, byte[] message) {
        Matcher name = NAME.matcher(cipher);
        if (!name.matches()) {
            throw new IllegalArgumentException("there is no such cipher; give one such as AES/CBC");
        }
        try (Session<CipherService> modes = open(requireNonNull(CIPHERS.get(name.group(1))), CipherService.class)) {
            byte[] result = new byte[message.length];
            modes.service().init(CipherService.Mode.valueOf(name.group(2)), decrypt, key, iv);
            modes.service().update(message, 0, message.length, result, 0);
            return result;
        }
    }

    @Override
    public byte[] digest(String algorithm, byte[] message) {
        String service = algorithm.equals("SHA-1") ? "sha1" : algorithm.matches("SHA-2(24|56)") ? "sha256" : "sha512";
        try (Session<DigestService> hash = open(service, DigestService.class)) {
            hash.service().reset(algorithm);
            hash.service().update(message, 0, message.length);
            return hash.service().digest();
        }
    }
}
