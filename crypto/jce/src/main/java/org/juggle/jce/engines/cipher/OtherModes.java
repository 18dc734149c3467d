package org.juggle.jce.engines.cipher;

import java.security.NoSuchAlgorithmException;
import java.security.Provider;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import javax.crypto.NoSuchPaddingException;
import org.jspecify.annotations.Nullable;
import org.juggle.jce.engines.support.Jdk;
import org.juggle.jce.sessions.ServiceLink;
import org.juggle.jce.sessions.Sessions;

/**
 * The JDK's modes and paddings of AES and DES that Juggle lacks. They are offered in the JDK's name, for programs that
 * ask one cipher's provider for another.
 */
public final class OtherModes {
    private static final int MOST_REMEMBERED = 256;
    private static final Map<String, Optional<Provider.Service>> KNOWN = new ConcurrentHashMap<>();
    private static final ServiceLink NOWHERE = new Sessions().link("");

    private OtherModes() {}

    public static Provider.@Nullable Service find(String transformation) {
        Optional<Provider.Service> service = KNOWN.get(transformation);
        if (service == null) {
            service = isLacking(transformation) ? ofJdk(transformation) : Optional.empty();
            if (KNOWN.size() < MOST_REMEMBERED) {
                KNOWN.put(transformation, service);
            }
        }
        return service.orElse(null);
    }

    private static boolean isLacking(String transformation) {
        String[] parts = transformation.toUpperCase(Locale.ROOT).split("/", -1);
        if (parts.length != 3
                || parts[1].isEmpty()
                || !List.of("AES", "DES", "DESEDE", "TRIPLEDES").contains(parts[0])) {
            return false;
        }
        try {
            BlockCipher own = new BlockCipher(NOWHERE, parts[0]);
            own.engineSetMode(parts[1]);
            own.engineSetPadding(parts[2]);
            return false;
        } catch (NoSuchAlgorithmException | NoSuchPaddingException e) {
            return true;
        }
    }

    private static Optional<Provider.Service> ofJdk(String transformation) {
        try {
            Provider jdk = Jdk.cipher(transformation).getProvider();
            return Optional.of(
                    new Provider.Service(
                            jdk,
                            "Cipher",
                            transformation,
                            InJdk.class.getName(),
                            List.of(),
                            Map.of("SupportedKeyFormats", "RAW")) {
                        @Override
                        public Object newInstance(@Nullable Object parameter) {
                            return new InJdk(transformation);
                        }
                    });
        } catch (NoSuchAlgorithmException | NoSuchPaddingException e) {
            return Optional.empty();
        }
    }

    private static final class InJdk extends JdkBackedCipher {
        private final String transformation;

        InJdk(String transformation) {
            super(NOWHERE);
            this.transformation = transformation;
        }

        @Override
        protected String transformation() {
            return transformation;
        }

        @Override
        protected @Nullable CipherEngine newEngine(Setup given) {
            return null;
        }
    }
}
