package org.juggle.extender.placement;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.juggle.bitstreams.Bitstream;
import org.juggle.board.Board;
import org.juggle.board.BoardRegion;
import org.juggle.extender.core.Gate;
import org.juggle.extender.core.LoadedCore;
import org.juggle.extender.core.RegionLease;
import org.juggle.extender.core.SharedCore;
import org.juggle.extender.support.BoardStopwatch;
import org.juggle.extender.support.CleanUp;
import org.juggle.extender.support.StackRoom;

/** One stay of a service in a region, from a juggle's first step until the region is free again. */
public final class Placement {
    /** A drain gives up on a call that has not touched the hardware for this long, by the wall clock. */
    private static final Duration DRAIN_SILENCE = Duration.ofSeconds(5);
    /** It gives up on any call after this long on the board's clock, where a slow host does not count. */
    private static final Duration DRAIN_LIMIT = Duration.ofSeconds(30);
    /** What stops waits this long for calls in hardware, all regions together. They then finish in Java. */
    private static final Duration STOP_GRACE = Duration.ofSeconds(2);

    /** A placement only ever moves to a later stage. */
    enum Stage {
        /** Its juggle is under way. */
        STARTING,
        /** It takes calls, unless a drain has closed its gate for now. */
        SERVING,
        /** It was stopped or failed before it took a call. */
        ABANDONED,
        /** It takes no more calls, and those inside may finish. */
        RETIRING,
        /** Its region is being freed. After an error, whoever comes next does that again. */
        VACATING,
        /** It has left in good order. */
        RELEASED,
        /** Its core has failed, perhaps to be found out only after it left. */
        FAULTED;

        boolean canBecome(Stage next) {
            return switch (next) {
                case STARTING -> false;
                case SERVING -> this == STARTING || this == SERVING;
                case ABANDONED -> this == STARTING;
                case RETIRING -> this == SERVING;
                case VACATING -> this == RETIRING;
                case RELEASED -> this == VACATING;
                case FAULTED -> this == VACATING || this == RELEASED;
            };
        }
    }

    private final Occupant occupant;
    private final RegionTable table;
    private final BoardRegion region;
    private final Gate gate = new Gate();
    private final RegionLease lease;
    private final SharedCore core;
    private final Routing routing;
    /** The calls that a fault cuts off fail too, and may get to report it first. */
    private final AtomicReference<@Nullable String> firstFault = new AtomicReference<>();

    /** Changed only by {@link #moveOn}. */
    private volatile Stage stage = Stage.STARTING;

    public Placement(
            Occupant occupant, RegionTable table, BoardRegion region, Optional<Bitstream> bitstream, Routing routing) {
        this.occupant = occupant;
        this.table = table;
        this.region = region;
        this.routing = routing;
        this.lease = new RegionLease(region);
        boolean forgets = switch (region.clearing()) {
            case NONE -> false;
            case RESET -> occupant.coreForgetsInReset();
            case COMPLETE -> true;
        };
        this.core = new SharedCore(
                occupant.type(),
                lease,
                new LoadedCore(
                        lease,
                        bitstream,
                        forgets,
                        bitstream.isPresent() ? new AtomicReference<>() : table.residueIn(region)),
                table.board()::threadNanos,
                occupant::queued);
    }

    public Board board() {
        return table.board();
    }

    public Occupant occupant() {
        return occupant;
    }

    public BoardRegion region() {
        return region;
    }

    public Gate gate() {
        return gate;
    }

    public RegionLease lease() {
        return lease;
    }

    public SharedCore core() {
        return core;
    }

    public Routing routing() {
        return routing;
    }

    /** How many placements the board has, this one included. */
    public int placementsOnBoard() {
        return Math.max(1, table.placements().size());
    }

    public boolean hasFaulted() {
        return stage == Stage.FAULTED;
    }

    public boolean isRetiring() {
        return stage != Stage.STARTING && stage != Stage.SERVING;
    }

    /** Returns the stage that it has left, or null if it cannot go to that one now. Only one stage has an open gate. */
    private synchronized @Nullable Stage moveOn(Stage next) {
        Stage before = stage;
        if (!before.canBecome(next)) {
            return null;
        }
        if (next == Stage.SERVING) {
            stage = next;
            gate.open();
        } else {
            gate.close();
            stage = next;
        }
        return before;
    }

    /** Routes calls to hardware, unless the placement is on its way out. Returns whether it did. */
    public boolean open() {
        return moveOn(Stage.SERVING) != null;
    }

    /** Waits for the calls inside the closed gate. Returns false if one will not leave. */
    public boolean drain() {
        BoardStopwatch stopwatch = BoardStopwatch.start(table.board());
        long activity = lease.activity();
        while (!gate.awaitDrained(DRAIN_SILENCE)) {
            long before = activity;
            activity = lease.activity();
            if ((activity == before && activity % 2 == 0) || stopwatch.nanos() > DRAIN_LIMIT.toNanos()) {
                return false;
            }
        }
        return true;
    }

    /** Frees the region after a fault. Returns false if it was free already: calls that are cut off report nothing. */
    public boolean fail(String cause) {
        return fail(cause, false);
    }

    /**
     * As {@link #fail}, but the core is known to have been wrong, so it is reported even if the region is free by now.
     */
    public void failForWrongResult(String cause) {
        fail(cause, true);
    }

    private boolean fail(String cause, boolean evenIfReleased) {
        StackRoom.require();
        firstFault.compareAndSet(null, cause);
        lease.distrust();
        vacate();
        Stage before;
        synchronized (this) {
            before = evenIfReleased || stage == Stage.VACATING ? moveOn(Stage.FAULTED) : null;
        }
        if (before != null) {
            occupant.faulted(
                    region, evenIfReleased ? cause : requireNonNull(firstFault.get()), before == Stage.VACATING);
        }
        return before == Stage.VACATING;
    }

    /** Frees regions within a deadline, because their services, the board or the extender are going. */
    public static void retire(List<Placement> placements, String reason) {
        placements.forEach(Placement::shut);
        long deadline = System.nanoTime() + STOP_GRACE.toNanos();
        CleanUp.each(placements, placement -> {
            if (!placement.core.isInUseByThisThread()) {
                placement.gate.awaitDrained(Duration.ofNanos(deadline - System.nanoTime()));
            }
            placement.release(reason);
        });
    }

    public void retireLater(String reason) {
        shut();
        occupant.inBackground(() -> retire(List.of(this), reason));
    }

    /** While no juggle runs, a placement is open or is being retired. This makes it so again after an error. */
    void settle() {
        Stage now = stage;
        if (now == Stage.SERVING) {
            open();
        } else if (now != Stage.RETIRING) {
            release("it was leaving when an error cut that off");
        }
    }

    /** Frees the region now. Safe at any time, from any thread, and again. */
    public void release(String reason) {
        vacate();
        if (moveOn(Stage.RELEASED) != null) {
            occupant.released(region, reason);
        }
    }

    private synchronized void shut() {
        moveOn(stage == Stage.STARTING ? Stage.ABANDONED : Stage.RETIRING);
    }

    private void vacate() {
        shut();
        moveOn(Stage.VACATING);
        lease.revoke();
        core.tidy();
        occupant.clearPlacement(this);
        table.remove(this);
    }
}
