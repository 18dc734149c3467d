package org.juggle.console.options;

import org.jspecify.annotations.Nullable;
import org.juggle.console.LogLevel;
import picocli.CommandLine.Option;

/** The options of the commands that run for long. */
public final class LogOptions {
    @Option(
            names = "--log-level",
            paramLabel = "LEVEL",
            description = "Logs with time and level: off, error, warning, info (each juggle too) or debug. "
                    + "A run that is headless or has a socket logs at info.")
    @Nullable
    public LogLevel level;
}
