package org.juggle.jce.engines.support;

import static java.util.Objects.requireNonNull;

import java.security.InvalidKeyException;
import java.security.Key;
import java.security.KeyFactory;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.Provider;
import java.security.Security;
import java.security.Signature;
import java.security.interfaces.RSAKey;
import javax.crypto.Cipher;
import javax.crypto.NoSuchPaddingException;
import javax.crypto.SecretKeyFactory;
import org.jspecify.annotations.Nullable;

/** The JDK's own algorithms, by their providers' names, as the first provider may be this one. */
public final class Jdk {
    private static final JdkProvider DIGESTS = new JdkProvider("SUN");
    private static final JdkProvider CIPHERS = new JdkProvider("SunJCE");
    private static final JdkProvider SIGNATURES = new JdkProvider("SunRsaSign");

    /** Once seen it is kept, so objects go on working when it is removed, as the JDK's own do. */
    private static final class JdkProvider {
        final String name;
        volatile @Nullable Provider seen;

        JdkProvider(String name) {
            this.name = name;
        }

        boolean isInstalled() {
            Provider now = Security.getProvider(name);
            if (now != null && seen == null) {
                seen = now;
            }
            return now != null;
        }

        Provider get() throws NoSuchAlgorithmException {
            if (seen == null && !isInstalled()) {
                throw new NoSuchAlgorithmException(
                        "Juggle needs the JDK's provider " + name + ", which is not installed");
            }
            return requireNonNull(seen);
        }

        boolean has(String type, String algorithm) {
            return isInstalled() && requireNonNull(seen).getService(type, algorithm) != null;
        }
    }

    private Jdk() {}

    /** Whether all the providers are there that Juggle builds on. FIPS set-ups remove them. */
    public static boolean isInstalled() {
        return DIGESTS.isInstalled() && SIGNATURES.isInstalled() && CIPHERS.isInstalled();
    }

    /** Whether those are there that Juggle's algorithms of this type build on. */
    public static boolean supports(String type) {
        return switch (type) {
            case "MessageDigest" -> DIGESTS.isInstalled();
            case "Signature" -> DIGESTS.isInstalled() && SIGNATURES.isInstalled();
            default -> DIGESTS.isInstalled() && CIPHERS.isInstalled();
        };
    }

    public static boolean has(String type, String algorithm) {
        return switch (type) {
            case "MessageDigest" -> DIGESTS.has(type, algorithm);
            case "Cipher", "Mac" -> CIPHERS.has(type, algorithm);
            case "Signature" -> SIGNATURES.has(type, algorithm);
            default -> SIGNATURES.has(type, algorithm) || CIPHERS.has(type, algorithm);
        };
    }

    public static MessageDigest digest(String algorithm) throws NoSuchAlgorithmException {
        return MessageDigest.getInstance(algorithm, DIGESTS.get());
    }

    public static Cipher cipher(String transformation) throws NoSuchAlgorithmException, NoSuchPaddingException {
        return Cipher.getInstance(transformation, CIPHERS.get());
    }

    public static SecretKeyFactory secretKeyFactory(String algorithm) throws NoSuchAlgorithmException {
        return SecretKeyFactory.getInstance(algorithm, CIPHERS.get());
    }

    public static Signature signature(String algorithm) throws NoSuchAlgorithmException {
        return Signature.getInstance(algorithm, SIGNATURES.get());
    }

    /** Takes a key that the JDK has accepted for RSA, which may have no more than an encoding. */
    public static RSAKey rsaKey(Key key) throws InvalidKeyException {
        try {
            return key instanceof RSAKey known
                    ? known
                    : (RSAKey) KeyFactory.getInstance("RSA", SIGNATURES.get()).translateKey(key);
        } catch (NoSuchAlgorithmException e) {
            throw new InvalidKeyException(e);
        }
    }
}
