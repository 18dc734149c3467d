package org.juggle.comodules.rsa;

import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.InvalidKeyException;
import java.security.Key;
import java.security.KeyFactory;
import java.security.ProviderException;
import java.security.interfaces.RSAKey;
import java.security.interfaces.RSAPrivateCrtKey;
import java.security.interfaces.RSAPrivateKey;
import java.security.interfaces.RSAPublicKey;
import java.security.spec.RSAPrivateCrtKeySpec;
import java.security.spec.RSAPublicKeySpec;
import java.util.Arrays;
import javax.crypto.Cipher;
import org.jspecify.annotations.Nullable;
import org.juggle.comodule.Declined;
import org.juggle.comodule.Portable;
import org.juggle.services.crypto.RsaService;

/** The Java side: the JDK's RSA, which blinds, and checks what it signs. */
public final class Rsa implements RsaService, Portable {
    private @Nullable RSAKey key;
    private @Nullable Cipher cipher;

    /** By the provider's name, as the first provider may be the one that calls this service. */
    static Cipher cipherFor(RSAKey key) {
        if (!(key instanceof RSAPublicKey || key instanceof RSAPrivateKey)) {
            throw new IllegalArgumentException("the key is neither a public nor a private one");
        }
        try {
            Cipher cipher = Cipher.getInstance("RSA/ECB/NoPadding", "SunJCE");
            cipher.init(Cipher.ENCRYPT_MODE, (Key) key);
            return cipher;
        } catch (InvalidKeyException e) {
            throw new IllegalArgumentException("the JDK refuses the key: " + e.getMessage(), e);
        } catch (GeneralSecurityException e) {
            throw new ProviderException("the JDK has no RSA", e);
        }
    }

    @Override
    public void loadKey(RSAKey next) {
        cipher = cipherFor(next);
        key = next;
    }

    @Override
    public byte[] apply(byte[] number) {
        if (key == null) {
            throw new IllegalStateException("no key has been loaded");
        }
        if (cipher == null) {
            cipher = cipherFor(key);
        }
        try {
            return cipher.doFinal(number);
        } catch (GeneralSecurityException e) {
            // The JDK keeps what it could not take.
            cipher = null;
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    @Override
    public Object[] toPlain() {
        if (key instanceof RSAPrivateCrtKey crt) {
            return new Object[] {
                crt.getModulus(),
                crt.getPublicExponent(),
                crt.getPrivateExponent(),
                crt.getPrimeP(),
                crt.getPrimeQ(),
                crt.getPrimeExponentP(),
                crt.getPrimeExponentQ(),
                crt.getCrtCoefficient()
            };
        } else if (key instanceof RSAPublicKey open) {
            return new Object[] {open.getModulus(), open.getPublicExponent()};
        }
        throw new Declined("there is no key, or a private one without its CRT form");
    }

    /** The same key stays the same object, by which both sides keep what they have prepared for it. */
    @Override
    public void fromPlain(Object[] plain) {
        if ((key instanceof RSAPrivateCrtKey || key instanceof RSAPublicKey) && Arrays.equals(plain, toPlain())) {
            return;
        }
        BigInteger[] parts = Arrays.copyOf(plain, plain.length, BigInteger[].class);
        try {
            KeyFactory keys = KeyFactory.getInstance("RSA", "SunRsaSign");
            loadKey((RSAKey)
                    (parts.length == 2
                            ? keys.generatePublic(new RSAPublicKeySpec(parts[0], parts[1]))
                            : keys.generatePrivate(new RSAPrivateCrtKeySpec(
                                    parts[0], parts[1], parts[2], parts[3], parts[4], parts[5], parts[6], parts[7]))));
        } catch (GeneralSecurityException e) {
            throw new IllegalArgumentException("the JDK refuses the key", e);
        }
    }

    public @Nullable RSAKey save() {
        return key;
    }

    public void restore(@Nullable RSAKey saved) {
        if (saved != key) {
            key = saved;
            cipher = null;
        }
    }
}
