package org.juggle.extender.remote;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.juggle.comodule.Portable;
import org.juggle.comodule.values.Copier;
import org.juggle.extender.proxy.Implementation;
import org.juggle.extender.proxy.ServiceType;
import org.juggle.extender.values.Secrets;

/** A Java object's exported state, as it goes to another process. */
public final class PlainState {
    private PlainState() {}

    public static @Nullable Object of(Implementation side, Object java) throws Throwable {
        return java instanceof Portable portable ? portable.toPlain() : side.exportState(java);
    }

    public static void give(Implementation side, Object java, @Nullable Object state) throws Throwable {
        if (java instanceof Portable portable) {
            portable.fromPlain((Object[]) requireNonNull(state));
        } else {
            side.importState(java, state);
        }
    }

    /** Other state may share arrays with the object. */
    public static void erase(Object java, @Nullable Object state) {
        if (java instanceof Portable) {
            Copier.erase(state);
        }
        Secrets.forget(state);
    }

    /** Two processes have the same service if this is equal: its classes' bytes, and its methods in their order. */
    public static String fingerprintOf(ServiceType type) {
        try {
            // By the provider's name, as the first provider may be Juggle's own.
            MessageDigest digest = MessageDigest.getInstance("SHA-256", "SUN");
            for (Implementation side : Stream.concat(Stream.ofNullable(type.java()), Stream.of(type.driver()))
                    .toList()) {
                for (Class<?> own = side.type(); own.getClassLoader() != null; own = own.getSuperclass()) {
                    try (InputStream file =
                            own.getResourceAsStream("/" + own.getName().replace('.', '/') + ".class")) {
                        digest.update(file == null ? new byte[0] : file.readAllBytes());
                    }
                }
            }
            type.methods().forEach(plan -> digest.update((plan.label() + plan.role()).getBytes(UTF_8)));
            return HexFormat.of().formatHex(digest.digest());
        } catch (IOException | GeneralSecurityException e) {
            throw new IllegalStateException("the classes of a service cannot be read", e);
        }
    }
}
