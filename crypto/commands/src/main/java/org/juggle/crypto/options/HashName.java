package org.juggle.crypto.options;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A hash of {@code openssl dgst}, and the service that runs it.
 *
 * @param label as OpenSSL 3 prints it
 */
public record HashName(String label, String standardName, String service, int blockBytes) {
    /** By each name that OpenSSL has for it. */
    public static final Map<String, HashName> ALL = all();

    /** OpenSSL 3.0 labels it otherwise than when it is asked for by name. */
    public static final HashName DEFAULT = new HashName("SHA256", "SHA-256", "sha256", 64);

    private static Map<String, HashName> all() {
        Map<String, HashName> all = new TreeMap<>(Map.of("sha1", new HashName("SHA1", "SHA-1", "sha1", 64)));
        for (String bits : List.of("224", "256", "384", "512", "512/224", "512/256")) {
            boolean narrow = bits.startsWith("2");
            HashName hash =
                    new HashName("SHA2-" + bits, "SHA-" + bits, narrow ? "sha256" : "sha512", narrow ? 64 : 128);
            List.of("sha" + bits.replace('/', '-'), "sha-" + bits, "sha2-" + bits)
                    .forEach(name -> all.put(name, hash));
        }
        return Collections.unmodifiableMap(all);
    }
}
