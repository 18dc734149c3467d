package org.juggle.jce;

import java.io.IOException;
import java.security.Security;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.juggle.jce.sessions.Host;
import org.juggle.jce.sessions.HostLoader;
import org.juggle.jce.sessions.Sessions;

/** Puts the provider in first place before a program starts. {@code juggle java} runs it with {@code -javaagent}. */
public final class Agent {
    private Agent() {}

    public static void premain(@Nullable String arguments) throws InterruptedException {
        Security.insertProviderAt(new JuggleProvider(Host.isNeeded() ? hosted() : new Sessions()), 1);
    }

    private static Sessions hosted() throws InterruptedException {
        Consumer<Throwable> fail = failure -> {
            JuggleProvider.warn(String.valueOf(failure.getMessage()));
            System.exit(1);
        };
        Sessions sessions = new Sessions();
        try {
            Host host = HostLoader.load();
            if ((Host.isBoardWanted() || Host.isGuest())
                    && !Host.isWatched()
                    && System.getProperty("juggle.on", "auto").equalsIgnoreCase("auto")) {
                return new Sessions(first -> HostLoader.start(host, first, JuggleProvider::warnOfNoFramework));
            }
            HostLoader.start(host, sessions, fail).join();
        } catch (IOException e) {
            fail.accept(e);
        }
        return sessions;
    }
}
