package org.juggle.jce;

import java.security.Provider;
import java.util.List;
import org.juggle.jce.engines.Algorithms;
import org.juggle.jce.sessions.HostLoader;
import org.juggle.jce.sessions.Sessions;

/**
 * Runs AES, DES, SHA and RSA through Juggle's services, and so in Java or in hardware as Juggle decides. Until those
 * services are there, the JDK's providers do the work.
 */
public final class JuggleProvider extends Provider {
    public static final String NAME = "Juggle";

    private static final long serialVersionUID = 1L;

    /** A provider for a program without a framework. At its first use it starts one, in the background. */
    public JuggleProvider() {
        this(new Sessions(JuggleProvider::startInBackground));
    }

    JuggleProvider(Sessions sessions) {
        this(sessions, System.getProperty("java.runtime.name", ""));
    }

    JuggleProvider(Sessions sessions, String runtimeName) {
        super(NAME, "0.1", "AES, DES, SHA and RSA, in Java or in an FPGA");
        boolean oracle = runtimeName.startsWith("Java(TM)");
        if (oracle) {
            warn("Oracle's JDK takes Cipher and Mac only from providers that Oracle has signed, so those stay in "
                    + "the JDK; use an OpenJDK build to accelerate them");
        }
        for (Service service : Algorithms.of(this, sessions)) {
            if (!oracle || !List.of("Cipher", "Mac").contains(service.getType())) {
                putService(service);
            }
        }
    }

    private static void startInBackground(Sessions sessions) {
        HostLoader.start(() -> HostLoader.load().start(), sessions, JuggleProvider::warnOfNoFramework);
    }

    static void warnOfNoFramework(Throwable cause) {
        warn("the JDK's providers do the work, as " + cause.getMessage());
    }

    /** Not through a logger: a provider is made while the JVM starts, before the program has set up its logging. */
    static void warn(String message) {
        System.err.println("juggle: " + message);
    }
}
