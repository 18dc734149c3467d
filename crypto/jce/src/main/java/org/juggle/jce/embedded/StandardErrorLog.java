package org.juggle.jce.embedded;

import java.lang.System.Logger;
import java.text.MessageFormat;
import java.time.Instant;
import java.util.Optional;
import java.util.ResourceBundle;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.juggle.framework.log.Log;

/**
 * The log of a framework inside somebody else's program: its warnings, one line each. With the system
 * property {@code juggle.log.level}, it is all from that level on, with the time.
 */
public final class StandardErrorLog implements Logger {
    private static final Optional<Logger.Level> LEAST = Stream.of(Logger.Level.values())
            .filter(level -> level.name().equalsIgnoreCase(System.getProperty("juggle.log.level")))
            .findFirst();

    private static volatile boolean muted;

    private final String name;

    private StandardErrorLog(String name) {
        this.name = name;
    }

    /** {@link LogDiversion} puts it in the place of {@link System#getLogger(String)}. */
    public static Logger getLogger(String name) {
        return new StandardErrorLog(name);
    }

    static void setMuted(boolean mute) {
        muted = mute;
    }

    @Override
    public String getName() {
        return name;
    }

    @Override
    public boolean isLoggable(Logger.Level level) {
        Logger.Level byDefault = name.equals(Log.EVENTS) ? Logger.Level.OFF : Logger.Level.WARNING;
        return !muted && level.getSeverity() >= LEAST.orElse(byDefault).getSeverity();
    }

    @Override
    public void log(Logger.Level level, @Nullable ResourceBundle bundle, String message, @Nullable Throwable thrown) {
        if (isLoggable(level)) {
            String text = message + (thrown == null ? "" : ": " + thrown);
            System.err.println(LEAST.isPresent() ? Log.stamped(Instant.now(), level, text) : Log.plain(text));
        }
    }

    @Override
    public void log(Logger.Level level, @Nullable ResourceBundle bundle, String format, Object @Nullable ... values) {
        log(
                level,
                bundle,
                values == null || values.length == 0 ? format : MessageFormat.format(format, values),
                (Throwable) null);
    }
}
