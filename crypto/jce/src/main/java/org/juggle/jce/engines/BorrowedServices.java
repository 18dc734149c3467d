package org.juggle.jce.engines;

import java.security.Provider;
import java.security.Security;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.juggle.jce.engines.cipher.OtherModes;
import org.juggle.jce.engines.support.Jdk;

/**
 * What the JDK's providers have beside the algorithms that Juggle took from them. Programs ask a cipher's provider for
 * its parameters, its keys or another cipher, and must get what they would have got without Juggle.
 */
public final class BorrowedServices {
    private static final Set<String> TYPES = Set.of(
            "AlgorithmParameters",
            "AlgorithmParameterGenerator",
            "KeyGenerator",
            "SecretKeyFactory",
            "KeyFactory",
            "KeyPairGenerator",
            "Cipher",
            "Mac",
            "Signature",
            "MessageDigest");

    private BorrowedServices() {}

    /**
     * The other provider's own service, so objects name that provider. It is the one that a search without {@code
     * borrower} would find, so the order of the providers still holds.
     */
    public static Provider.@Nullable Service find(Provider borrower, String type, String algorithm) {
        if (!TYPES.contains(type)) {
            return null;
        }
        boolean isCipher = type.equals("Cipher");
        boolean hasByName = Jdk.has(type, algorithm);
        Provider.Service otherMode = isCipher && !hasByName && Jdk.supports(type) ? OtherModes.find(algorithm) : null;
        if (!hasByName && otherMode == null) {
            return null;
        }
        for (Provider other : Security.getProviders()) {
            if (otherMode != null
                    && other.getName().equals(otherMode.getProvider().getName())) {
                return otherMode;
            }
            if (other.getName().equals(borrower.getName())) {
                continue;
            }
            Provider.Service service = other.getService(type, algorithm);
            // A provider may offer a transformation under the name of its bare cipher.
            if (service != null || (isCipher && other.getService(type, algorithm.split("/", 2)[0]) != null)) {
                return service;
            }
        }
        return null;
    }
}
