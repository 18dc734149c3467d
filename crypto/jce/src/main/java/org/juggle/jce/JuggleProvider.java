package org.juggle.jce;

import java.security.Provider;
import java.util.Collections;
import java.util.Enumeration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.juggle.jce.engines.Algorithms;
import org.juggle.jce.engines.BorrowedServices;
import org.juggle.jce.engines.hash.Pbkdf2;
import org.juggle.jce.engines.support.Jdk;
import org.juggle.jce.sessions.Host;
import org.juggle.jce.sessions.HostLoader;
import org.juggle.jce.sessions.Sessions;

/**
 * Runs AES, DES, SHA and RSA through Juggle's services, and so in Java or in hardware as Juggle decides. Until those
 * services are there, the JDK's providers do the work.
 */
public final class JuggleProvider extends Provider {
    public static final String NAME = "Juggle";

    private static final long serialVersionUID = 1L;

    /** A provider for a program without a framework. If a board is named, its first use starts one. */
    public JuggleProvider() {
        this(Host.isNeeded() ? new Sessions(JuggleProvider::startInBackground) : new Sessions());
    }

    JuggleProvider(Sessions sessions) {
        this(sessions, System.getProperty("java.runtime.name", ""));
    }

    JuggleProvider(Sessions sessions, String runtimeName) {
        super(NAME, "0.1", "AES, DES, SHA and RSA, in Java or in an FPGA");
        boolean oracle = runtimeName.startsWith("Java(TM)");
        if (oracle) {
            warn("Oracle's JDK takes Cipher, Mac and SecretKeyFactory only from providers that Oracle has signed, so "
                    + "those stay in the JDK; use an OpenJDK build to accelerate them");
        }
        for (Service service : Algorithms.of(this, sessions)) {
            if (!oracle || !List.of("Cipher", "Mac", "SecretKeyFactory").contains(service.getType())) {
                putService(service);
            }
        }
    }

    /** Without the JDK's providers it offers nothing of its own, so programs get what they would without it. */
    @Override
    public @Nullable Service getService(String type, String algorithm) {
        Service own = Pbkdf2.isRunningInJdk() ? null : super.getService(type, algorithm);
        return own != null && Jdk.supports(own.getType()) ? own : BorrowedServices.find(this, type, algorithm);
    }

    @Override
    public Set<Service> getServices() {
        Set<Service> offered = new LinkedHashSet<>(super.getServices());
        offered.removeIf(service -> !Jdk.supports(service.getType()));
        return Collections.unmodifiableSet(offered);
    }

    @Override
    @SuppressWarnings({"JdkObsolete", "UnsynchronizedOverridesSynchronized"}) // Security.getAlgorithms reads it
    public Enumeration<Object> keys() {
        List<Object> keys = Collections.list(super.keys());
        keys.removeIf(key -> !isOffered(key.toString()));
        return Collections.enumeration(keys);
    }

    @Override
    public @Nullable String getProperty(String key) {
        return isOffered(key) ? super.getProperty(key) : null;
    }

    private static boolean isOffered(String property) {
        String type = property.replace("Alg.Alias.", "").split("\\.", 2)[0];
        return type.equals("Provider") || Jdk.supports(type);
    }

    /** A copy could not make its objects, so it comes back as a new provider. */
    private Object readResolve() {
        return new JuggleProvider();
    }

    private static void startInBackground(Sessions sessions) {
        HostLoader.start(() -> HostLoader.load().start(), sessions, JuggleProvider::warnOfNoFramework);
    }

    static void warnOfNoFramework(Throwable cause) {
        if (isExiting()) {
            return;
        }
        warn("the JDK's providers do the work, as " + cause.getMessage());
    }

    /** Not through a logger: a provider is made while the JVM starts, before the program has set up its logging. */
    static void warn(String message) {
        System.err.println("juggle: " + message);
    }

    private static boolean isExiting() {
        try {
            Runtime.getRuntime().removeShutdownHook(Thread.currentThread());
            return false;
        } catch (IllegalStateException e) {
            return true;
        }
    }
}
