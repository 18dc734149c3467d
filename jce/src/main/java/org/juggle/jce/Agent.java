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
        Consumer<Throwable> fail = failure -> {
            JuggleProvider.warn(String.valueOf(failure.getMessage()));
            System.exit(1);
        };
        Host host;
        try {
            host = HostLoader.load();
        } catch (IOException e) {
            fail.accept(e);
            return;
        }
        Sessions sessions;
        if (System.getProperty("juggle.on", "auto").equalsIgnoreCase("auto")) {
            sessions = new Sessions(first -> HostLoader.start(host, first, JuggleProvider::warnOfNoFramework));
        } else {
            sessions = new Sessions(first -> {});
            HostLoader.start(host, sessions, fail).join();
        }
        Security.insertProviderAt(new JuggleProvider(sessions), 1);
    }
}
