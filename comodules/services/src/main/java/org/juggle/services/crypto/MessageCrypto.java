package org.juggle.services.crypto;

import org.osgi.annotation.versioning.ProviderType;

/**
 * Ciphers and hashes for whole messages. Each call stands alone and returns its result, so any thread may make it, and
 * OSGi Remote Services can carry it to another machine.
 *
 * <p>A cipher is {@code AES}, {@code DES} or {@code DESede}, with {@code /ECB} or {@code /CBC}; or it is
 * {@code AES/CTR} or {@code AES/GCM}. Nothing is padded. ECB takes an empty IV, and GCM's tag has 16 bytes. A wrong
 * name, length or tag gives an {@link IllegalArgumentException}.
 */
@ProviderType
public interface MessageCrypto {
    /** The service property that is {@code true} for the one that spreads its calls over all the others. */
    String SPREAD = "juggle.spread";

    byte[] encrypt(String cipher, byte[] key, byte[] iv, byte[] message);

    byte[] decrypt(String cipher, byte[] key, byte[] iv, byte[] message);

    /** By {@code SHA-1}, or a member of SHA-2 such as {@code SHA-256}. */
    byte[] digest(String algorithm, byte[] message);
}
