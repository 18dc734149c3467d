package org.juggle.comodules.rsa;

import java.security.GeneralSecurityException;
import java.security.InvalidKeyException;
import java.security.Key;
import java.security.ProviderException;
import java.security.interfaces.RSAKey;
import java.security.interfaces.RSAPrivateKey;
import java.security.interfaces.RSAPublicKey;
import javax.crypto.Cipher;
import org.jspecify.annotations.Nullable;
import org.juggle.services.crypto.RsaService;

/** The Java side: the JDK's RSA, which blinds, and checks what it signs. */
public final class Rsa implements RsaService {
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
