package org.juggle.console;

import java.util.List;

/** Which standard streams are terminals, as {@code bin/juggle} found them. */
public final class Terminals {
    private Terminals() {}

    /** Takes {@code in}, {@code out} or {@code err}. */
    public static boolean isTerminal(String stream) {
        return List.of(System.getProperty("juggle.terminals", "").split(",", -1))
                .contains(stream);
    }
}
