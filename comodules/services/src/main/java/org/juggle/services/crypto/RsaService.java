package org.juggle.services.crypto;

import java.security.interfaces.RSAKey;
import java.security.interfaces.RSAPrivateKey;
import java.security.interfaces.RSAPublicKey;

/** The RSA function alone. It is safe only under a padding, such as the provider's OAEP and PSS. */
public interface RsaService {
    /**
     * Sets the key of this session.
     *
     * @param key an {@link RSAPublicKey} or an {@link RSAPrivateKey}
     * @throws IllegalArgumentException if the JDK refuses the key; the key before it stays in force
     */
    void loadKey(RSAKey key);

    /**
     * Raises a number to the key's exponent. A private operation is blinded, and its result is checked
     * where the key has its CRT form.
     *
     * @param number big-endian, and no longer than the modulus
     * @return big-endian, as long as the modulus
     * @throws IllegalStateException if no key has been loaded
     * @throws IllegalArgumentException if the number is not below the modulus, or the key's parts disagree
     */
    byte[] apply(byte[] number);
}
