package org.juggle.jce.engines;

import static java.util.Objects.requireNonNull;

import java.security.NoSuchAlgorithmException;
import java.security.Provider;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.juggle.jce.engines.cipher.BlockCipher;
import org.juggle.jce.engines.cipher.GcmCipher;
import org.juggle.jce.engines.hash.Digest;
import org.juggle.jce.engines.hash.HashKind;
import org.juggle.jce.engines.hash.Hmac;
import org.juggle.jce.engines.hash.Pbkdf2;
import org.juggle.jce.engines.rsa.Pkcs1Signature;
import org.juggle.jce.engines.rsa.PssSignature;
import org.juggle.jce.engines.rsa.RsaCipher;
import org.juggle.jce.sessions.ServiceLink;
import org.juggle.jce.sessions.Sessions;
import org.juggle.services.crypto.CipherService.Mode;

/** What the provider offers, under the names that the JDK's providers use. */
public final class Algorithms {
    private static final String AES_ARC = "2.16.840.1.101.3.4.1";
    private static final String PKCS1_ARC = "1.2.840.113549.1.1.";
    private static final Map<String, String> RAW_KEYS = Map.of("SupportedKeyFormats", "RAW");
    private static final Map<String, String> RSA_KEYS = Map.of(
            "SupportedKeyClasses", "java.security.interfaces.RSAPublicKey|java.security.interfaces.RSAPrivateKey");

    private enum Kind {
        DIGEST("MessageDigest", Map.of()),
        HMAC("Mac", RAW_KEYS),
        PBKDF2("SecretKeyFactory", Map.of()),
        PKCS1_SIGNATURE("Signature", RSA_KEYS),
        PSS_SIGNATURE("Signature", RSA_KEYS),
        BLOCK_CIPHER("Cipher", RAW_KEYS),
        ECB_OF_ONE_KEY_SIZE("Cipher", RAW_KEYS),
        CBC_OF_ONE_KEY_SIZE("Cipher", RAW_KEYS),
        GCM("Cipher", RAW_KEYS),
        RSA_CIPHER("Cipher", RSA_KEYS);

        final String type;

        @SuppressWarnings("ImmutableEnumChecker") // it comes from Map.of
        final Map<String, String> attributes;

        Kind(String type, Map<String, String> attributes) {
            this.type = type;
            this.attributes = attributes;
        }
    }

    /** One class and no lambda for each, as every program pays for making these before its main method. */
    private static final class Offer extends Provider.Service {
        private final Kind kind;
        private final ServiceLink link;
        private final @Nullable HashKind hash;
        private final String withoutMode;

        Offer(
                Provider provider,
                Kind kind,
                String name,
                List<String> aliases,
                ServiceLink link,
                @Nullable HashKind hash) {
            super(provider, kind.type, name, Algorithms.class.getName(), aliases, kind.attributes);
            this.kind = kind;
            this.link = link;
            this.hash = hash;
            this.withoutMode = name.split("/", 2)[0];
        }

        @Override
        public Object newInstance(@Nullable Object parameter) throws NoSuchAlgorithmException {
            return switch (kind) {
                case DIGEST -> new Digest(link, requireNonNull(hash));
                case HMAC -> new Hmac(new Digest(link, requireNonNull(hash)), hash.blockBytes());
                case PBKDF2 -> new Pbkdf2(link, requireNonNull(hash), getAlgorithm());
                case PKCS1_SIGNATURE -> new Pkcs1Signature(link, getProvider(), getAlgorithm(), requireNonNull(hash));
                case PSS_SIGNATURE -> new PssSignature(link, getProvider());
                case BLOCK_CIPHER -> new BlockCipher(link, withoutMode);
                case ECB_OF_ONE_KEY_SIZE -> BlockCipher.ofOneKeySize(link, withoutMode, Mode.ECB);
                case CBC_OF_ONE_KEY_SIZE -> BlockCipher.ofOneKeySize(link, withoutMode, Mode.CBC);
                case GCM -> new GcmCipher(link, getAlgorithm());
                case RSA_CIPHER -> new RsaCipher(link);
            };
        }
    }

    private final Provider provider;
    private final Sessions sessions;
    private final List<Provider.Service> services = new ArrayList<>();

    private Algorithms(Provider provider, Sessions sessions) {
        this.provider = provider;
        this.sessions = sessions;
    }

    public static List<Provider.Service> of(Provider provider, Sessions sessions) {
        Algorithms algorithms = new Algorithms(provider, sessions);
        for (HashKind hash : HashKind.values()) {
            algorithms.addHash(hash);
        }
        algorithms.add(Kind.PSS_SIGNATURE, "RSASSA-PSS", names(PKCS1_ARC + 10, "PSS"), "rsa", null);
        algorithms.addCiphers();
        return algorithms.services;
    }

    private void addHash(HashKind hash) {
        boolean sha1 = hash == HashKind.SHA1;
        add(
                Kind.DIGEST,
                hash.standardName,
                sha1 ? names(hash.oid(), hash.shortName(), "SHA") : names(hash.oid(), hash.shortName()),
                hash.service,
                hash);
        add(Kind.HMAC, "Hmac" + hash.shortName(), names("1.2.840.113549.2." + hash.hmacArc), hash.service, hash);
        // Java 17 has none for these two.
        if (hash != HashKind.SHA512_224 && hash != HashKind.SHA512_256) {
            List<String> aliases = sha1 ? names("1.2.840.113549.1.5.12") : List.of();
            add(Kind.PBKDF2, "PBKDF2WithHmac" + hash.shortName(), aliases, hash.service, hash);
        }
        add(
                Kind.PKCS1_SIGNATURE,
                hash.shortName() + "withRSA",
                sha1 ? names(PKCS1_ARC + hash.signatureArc, "1.3.14.3.2.29") : names(PKCS1_ARC + hash.signatureArc),
                "rsa",
                hash);
    }

    private void addCiphers() {
        add(Kind.BLOCK_CIPHER, "AES", names(AES_ARC), "aes-modes", null);
        add(Kind.GCM, "AES/GCM/NoPadding", List.of(), "aes-gcm", null);
        add(Kind.BLOCK_CIPHER, "DES", List.of(), "des-modes", null);
        add(Kind.BLOCK_CIPHER, "DESede", List.of("TripleDES"), "tdes-modes", null);
        add(Kind.RSA_CIPHER, "RSA", List.of(), "rsa", null);
        for (int size = 0; size < 3; size++) {
            String name = "AES_" + (128 + 64 * size);
            String arc = AES_ARC + ".";
            add(Kind.ECB_OF_ONE_KEY_SIZE, name + "/ECB/NoPadding", names(arc + (20 * size + 1)), "aes-modes", null);
            add(Kind.CBC_OF_ONE_KEY_SIZE, name + "/CBC/NoPadding", names(arc + (20 * size + 2)), "aes-modes", null);
            add(Kind.GCM, name + "/GCM/NoPadding", names(arc + (20 * size + 6)), "aes-gcm", null);
        }
    }

    private static List<String> names(String oid, String... others) {
        List<String> names = new ArrayList<>(List.of("OID." + oid, oid));
        names.addAll(List.of(others));
        return names;
    }

    private void add(Kind kind, String name, List<String> aliases, String service, @Nullable HashKind hash) {
        services.add(new Offer(provider, kind, name, aliases, sessions.link(service), hash));
    }
}
