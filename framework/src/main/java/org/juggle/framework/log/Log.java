package org.juggle.framework.log;

import static java.util.stream.Collectors.joining;

import java.lang.System.Logger.Level;
import java.lang.reflect.InvocationTargetException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The launcher's log, the names of Juggle's other loggers, and the two forms of a line on standard error. */
public final class Log {
    /** The logger of juggles, releases, refusals and changes of controller. */
    public static final String EVENTS = "org.juggle.events";
    /** The logger of what bundles tell the Log Service. */
    public static final String BUNDLES = "org.juggle.bundles";

    private Log() {}

    /** Not kept, as asking for one starts the logging that a program may not have set up yet. */
    private static System.Logger logger() {
        return System.getLogger("org.juggle");
    }

    public static void info(String message) {
        logger().log(Level.INFO, message);
    }

    public static void warn(String message) {
        logger().log(Level.WARNING, message);
    }

    /** A throwable and its causes, in one line. */
    public static String causes(@Nullable Throwable thrown) {
        return Stream.iterate(thrown, Objects::nonNull, Throwable::getCause)
                .limit(5)
                .filter(cause -> !(cause instanceof InvocationTargetException))
                .map(Throwable::toString)
                .collect(joining("; "));
    }

    public static String plain(String message) {
        return "juggle: " + message.replaceAll("[\\p{Cc}\\p{Cf}]", "?");
    }

    public static String stamped(Instant time, Level level, String message) {
        return DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSX", Locale.ROOT)
                        .format(time.atOffset(ZoneOffset.UTC))
                + " " + level + " " + plain(message);
    }
}
