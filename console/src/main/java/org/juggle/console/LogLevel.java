package org.juggle.console;

import java.util.logging.Level;

/** The values of {@code --log-level}. */
public enum LogLevel {
    OFF,
    ERROR,
    WARNING,
    INFO,
    DEBUG;

    Level inTheJdk() {
        return switch (this) {
            case OFF -> Level.OFF;
            case ERROR -> Level.SEVERE;
            case WARNING -> Level.WARNING;
            case INFO -> Level.INFO;
            case DEBUG -> Level.FINE;
        };
    }
}
