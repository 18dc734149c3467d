package org.juggle.extender.placement;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;
import org.juggle.board.Board;
import org.juggle.board.BoardRegion;

/** How often and how long each region of a board has held a core, on the board's clock. Thread-safe. */
public final class RegionUsage {
    public record Of(long juggles, Duration occupied) {}

    private static final class Use {
        long juggles;
        long endedNanos;
        OptionalLong since = OptionalLong.empty();

        long nanos(long now) {
            return endedNanos + now - since.orElse(now);
        }
    }

    private final Board board;
    private final long openedAt;
    private long latest;
    private final Map<String, Use> uses = new HashMap<>();

    RegionUsage(Board board) {
        this.board = board;
        this.openedAt = board.nanoTime();
        this.latest = openedAt;
    }

    synchronized void begin(BoardRegion region) {
        use(region).since = OptionalLong.of(now());
    }

    public synchronized void countJuggle(BoardRegion region) {
        use(region).juggles++;
    }

    synchronized void end(BoardRegion region) {
        Use use = use(region);
        use.endedNanos = use.nanos(now());
        use.since = OptionalLong.empty();
    }

    public synchronized Of of(BoardRegion region) {
        Use use = use(region);
        return new Of(use.juggles, Duration.ofNanos(use.since.isEmpty() ? use.endedNanos : use.nanos(now())));
    }

    public synchronized Duration uptime() {
        return Duration.ofNanos(now() - openedAt);
    }

    /** A thread may be behind the one before it on a simulated clock, and a board that has closed reads 0. */
    private long now() {
        latest = Math.max(latest, board.nanoTime());
        return latest;
    }

    private Use use(BoardRegion region) {
        return uses.computeIfAbsent(region.name(), name -> new Use());
    }
}
