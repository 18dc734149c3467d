package org.juggle.console;

import java.io.PrintStream;
import java.util.List;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.juggle.framework.log.Log;
import picocli.CommandLine.Option;

/** Prints each log record as one line on standard error, unless the user has set up the JDK's logging. */
public final class OneLineLog extends Handler {
    /** The option of the commands that run for long. */
    public static final class Options {
        @Option(
                names = "--log-level",
                paramLabel = "LEVEL",
                description = "Logs with time and level: off, error, warning, info (each juggle too) or debug. "
                        + "A run that is headless or has a socket logs at info.")
        @Nullable
        public Least level;
    }

    /** Each is named as in {@link System.Logger.Level}. */
    public enum Least {
        OFF,
        ERROR,
        WARNING,
        INFO,
        DEBUG
    }

    // Kept here, because a shell redirects System.err and the log manager holds loggers weakly.
    private static final Logger JUGGLE = Logger.getLogger("org.juggle");
    private static final Logger EVENTS = Logger.getLogger(Log.EVENTS);
    private static final Logger BUNDLES = Logger.getLogger(Log.BUNDLES);
    private static final OneLineLog INSTANCE = new OneLineLog();

    private final PrintStream errors = System.err;
    private volatile boolean stamped;

    /** For a command, which reports what it does itself. */
    public static void install() {
        if (Stream.of("config.file", "config.class", "manager")
                .allMatch(name -> System.getProperty("java.util.logging." + name) == null)) {
            JUGGLE.setUseParentHandlers(false);
            JUGGLE.addHandler(INSTANCE);
            EVENTS.setLevel(Level.OFF);
            BUNDLES.setLevel(Level.WARNING);
        }
    }

    /** For a service: every event, with its time and level. Null leaves the level as it is set up. */
    public static void serve(@Nullable Least least) {
        if (List.of(JUGGLE.getHandlers()).contains(INSTANCE)) {
            INSTANCE.stamped = true;
            EVENTS.setLevel(null);
            BUNDLES.setLevel(null);
        }
        if (least != null) {
            Level level = Level.parse(
                    String.valueOf(System.Logger.Level.valueOf(least.name()).getSeverity()));
            JUGGLE.setLevel(level);
            INSTANCE.setLevel(level);
        }
    }

    /** For a command that fails on whatever would be logged, and so says it in its own one line. */
    public static void silence() {
        JUGGLE.setLevel(Level.OFF);
        BUNDLES.setLevel(Level.OFF);
    }

    @Override
    public void publish(LogRecord record) {
        if (isLoggable(record)) {
            String message = String.valueOf(record.getMessage());
            errors.println(stamped ? Log.stamped(record.getInstant(), levelOf(record), message) : Log.plain(message));
        }
    }

    private static System.Logger.Level levelOf(LogRecord record) {
        return Stream.of(System.Logger.Level.values())
                .filter(level -> level.getSeverity() >= record.getLevel().intValue())
                .findFirst()
                .orElseThrow();
    }

    @Override
    public void flush() {
        errors.flush();
    }

    /** At exit the JDK removes and closes every handler, while a service still has its releases to log. */
    @Override
    public void close() {
        if (stamped) {
            JUGGLE.addHandler(this);
        }
    }
}
