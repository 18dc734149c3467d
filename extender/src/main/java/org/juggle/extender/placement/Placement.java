package org.juggle.extender.placement;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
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

    private final Occupant occupant;
    private final RegionTable table;
    private final BoardRegion region;
    private final Gate gate = new Gate();
    private final RegionLease lease;
    private final SharedCore core;
    private final Routing routing;
    private volatile boolean retiring;
    private volatile boolean vacating;
    private boolean hasServed;
    private final AtomicBoolean vacated = new AtomicBoolean();
    private final AtomicBoolean faulted = new AtomicBoolean();

    public Placement(Occupant occupant, RegionTable table, BoardRegion region, Optional<Bitstream> bitstream) {
        this.occupant = occupant;
        this.table = table;
        this.region = region;
        this.routing = new Routing(occupant.alarm());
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
                        bitstream.isPresent() ? new AtomicReference<>() : table.residueIn(region)));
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

    /** How many services share the board with this one, itself included. */
    public int placementsOnBoard() {
        return Math.max(1, table.placements().size());
    }

    public boolean hasFaulted() {
        return faulted.get();
    }

    public boolean isRetiring() {
        return retiring;
    }

    /** Routes calls to hardware, unless the placement is on its way out. Returns whether it did. */
    public synchronized boolean open() {
        if (retiring) {
            return false;
        }
        hasServed = true;
        gate.open();
        return true;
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
        StackRoom.require();
        lease.distrust();
        boolean first = vacate();
        if (first) {
            faulted.set(true);
            occupant.faulted(region, cause, true);
        }
        return first;
    }

    /** As {@link #fail}, but the core is known to have been wrong, so it is reported even if the region is free by now. */
    public void failForWrongResult(String cause) {
        if (!fail(cause) && faulted.compareAndSet(false, true)) {
            occupant.faulted(region, cause, false);
        }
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
        synchronized (this) {
            if (hasServed && !vacating) {
                open();
                return;
            }
        }
        release("it was leaving when an error cut that off");
    }

    /** Frees the region now. */
    public void release(String reason) {
        if (vacate()) {
            occupant.released(region, reason);
        }
    }

    private synchronized boolean shut() {
        retiring = true;
        gate.close();
        return hasServed;
    }

    /** Safe at any time, from any thread, and again. Returns whether this took a service out of hardware. */
    public boolean vacate() {
        vacating = true;
        boolean wasServing = shut();
        lease.revoke();
        core.tidy();
        occupant.clearPlacement(this);
        table.remove(this);
        return vacated.compareAndSet(false, true) && wasServing;
    }
}
