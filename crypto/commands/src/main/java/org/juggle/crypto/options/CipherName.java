package org.juggle.crypto.options;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.juggle.services.crypto.CipherService.Mode;

/** A cipher of {@code openssl enc}, and the service that runs it. */
public record CipherName(String name, String service, int keyBytes, int blockBytes, Mode mode) {
    /** By each name that OpenSSL has for it. */
    public static final Map<String, CipherName> ALL = all();

    private static Map<String, CipherName> all() {
        Map<String, CipherName> all = new TreeMap<>();
        for (int bits : List.of(128, 192, 256)) {
            for (Mode mode : Mode.values()) {
                add(all, "aes-" + bits, "aes-modes", bits / Byte.SIZE, 16, mode);
            }
            all.put("aes" + bits, all.get("aes-" + bits + "-cbc"));
        }
        for (Mode mode : List.of(Mode.ECB, Mode.CBC)) {
            add(all, "des", "des-modes", 8, 8, mode);
            add(all, "des-ede", "tdes-modes", 16, 8, mode);
            add(all, "des-ede3", "tdes-modes", 24, 8, mode);
        }
        Map.of("des", "des-cbc", "des3", "des-ede3-cbc", "des-ede", "des-ede-ecb", "des-ede3", "des-ede3-ecb")
                .forEach((alias, name) -> all.put(alias, all.get(name)));
        return Collections.unmodifiableMap(all);
    }

    private static void add(
            Map<String, CipherName> all, String cipher, String service, int keyBytes, int blockBytes, Mode mode) {
        String name = cipher + "-" + mode.name().toLowerCase(Locale.ROOT);
        all.put(name, new CipherName(name, service, keyBytes, blockBytes, mode));
    }

    /** What the JDK calls it. */
    public String algorithm() {
        return name.startsWith("aes") ? "AES" : name.startsWith("des-ede") ? "DESede" : "DES";
    }

    public int ivBytes() {
        return mode == Mode.ECB ? 0 : blockBytes;
    }
}
