package org.juggle.jce.engines.rsa;

import static java.util.Objects.requireNonNull;

import java.security.InvalidKeyException;
import java.security.Key;
import java.security.NoSuchAlgorithmException;
import java.security.PrivateKey;
import java.security.ProviderException;
import java.security.interfaces.RSAKey;
import javax.crypto.BadPaddingException;
import javax.crypto.Cipher;
import javax.crypto.IllegalBlockSizeException;
import javax.crypto.NoSuchPaddingException;
import org.jspecify.annotations.Nullable;
import org.juggle.jce.engines.support.Jdk;
import org.juggle.jce.sessions.Lease;
import org.juggle.jce.sessions.ServiceLink;
import org.juggle.services.crypto.RsaService;

/** The RSA function under one key: in a session while there are any, and else in the JDK. */
final class RsaFunction {
    private final ServiceLink link;
    private @Nullable RSAKey key;
    private @Nullable Lease<RsaService> lease;
    private @Nullable RSAKey keyOfLease;

    RsaFunction(ServiceLink link) {
        this.link = link;
    }

    /** Takes a key that the JDK has accepted. */
    void useKey(Key next) throws InvalidKeyException {
        key = Jdk.rsaKey(next);
    }

    /** Ends the session if it holds a private key other than this. */
    void keepOnly(@Nullable Key next) {
        if (lease != null && keyOfLease instanceof PrivateKey held && !held.equals(next)) {
            lease.close();
            lease = null;
            keyOfLease = null;
        }
    }

    int modulusBits() {
        return requireNonNull(key).getModulus().bitLength();
    }

    int modulusBytes() {
        return (modulusBits() + Byte.SIZE - 1) / Byte.SIZE;
    }

    /** Whether there is a session. */
    boolean renew() {
        Lease<RsaService> next = link.renew(lease, RsaService.class);
        if (next != lease) {
            lease = next;
            keyOfLease = null;
        }
        return lease != null;
    }

    /** Takes a number no longer than the modulus, and refuses one that is not below it. */
    byte[] apply(byte[] number) throws BadPaddingException {
        RSAKey now = requireNonNull(key);
        try {
            if (!renew()) {
                Cipher jdk = Jdk.cipher("RSA/ECB/NoPadding");
                jdk.init(Cipher.ENCRYPT_MODE, (Key) now);
                return jdk.doFinal(number);
            }
            return requireNonNull(lease).call(service -> {
                if (keyOfLease != now) {
                    service.loadKey(now);
                    keyOfLease = now;
                }
                return service.apply(number);
            });
        } catch (IllegalArgumentException e) {
            throw new BadPaddingException(e.getMessage());
        } catch (NoSuchAlgorithmException
                | NoSuchPaddingException
                | InvalidKeyException
                | IllegalBlockSizeException e) {
            throw new ProviderException(e);
        }
    }
}
