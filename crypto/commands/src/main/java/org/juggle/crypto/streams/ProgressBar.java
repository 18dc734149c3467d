package org.juggle.crypto.streams;

import java.time.Duration;
import java.util.OptionalLong;
import org.juggle.console.Terminals;
import org.juggle.shell.text.Text;

/** A bar on standard error, if that is a terminal. It erases itself. */
public final class ProgressBar implements AutoCloseable {
    private static final int WIDTH = 30;
    private static final Duration REDRAW = Duration.ofMillis(100);
    private static final String ERASE_LINE = "\r\033[K";

    private final OptionalLong total;
    private final boolean visible;
    private long drawnAt = System.nanoTime() - REDRAW.toNanos();

    /** {@code wanted} is false where other output shares the terminal. */
    public ProgressBar(OptionalLong total, boolean wanted) {
        this.total = total;
        this.visible = wanted && Terminals.isTerminal("err");
    }

    public void show(long done) {
        if (!visible || System.nanoTime() - drawnAt < REDRAW.toNanos()) {
            return;
        }
        drawnAt = System.nanoTime();
        String bar = "";
        if (total.orElse(0) > 0) {
            double share = Math.min(1, (double) done / total.getAsLong());
            int filled = (int) (share * WIDTH);
            bar = "[" + "#".repeat(filled) + "-".repeat(WIDTH - filled) + "] " + (int) (share * 100) + "%  ";
        }
        System.err.print(ERASE_LINE + bar + Text.number(done / 1e6) + " MB");
    }

    @Override
    public void close() {
        if (visible) {
            System.err.print(ERASE_LINE);
        }
    }
}
