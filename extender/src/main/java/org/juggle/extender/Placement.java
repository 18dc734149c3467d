package org.juggle.extender;

import java.time.Duration;
import org.juggle.board.BoardRegion;

/** One stay of a service in a region, from a juggle's first step until the region is free again. */
final class Placement {
    /** A drain gives up on a call that has not touched the hardware for this long, by the wall clock. */
    private static final Duration DRAIN_SILENCE = Duration.ofSeconds(5);
    /** It gives up on any call after this long on the board's clock, where a slow host does not count. */
    private static final Duration DRAIN_LIMIT = Duration.ofSeconds(30);
    /** A stopping bundle waits this long for calls in hardware. They then finish in Java. */
    private static final Duration STOP_GRACE = Duration.ofSeconds(2);

    private final AcceleratedService service;
    private final Floor floor;
    private final BoardRegion region;
    private final Gate gate = new Gate();
    private final RegionLease lease;
    private final SharedCore core;
    private final Routing routing;
    private volatile boolean retiring;
    private boolean hasServed;

    Placement(AcceleratedService service, Floor floor, BoardRegion region) {
        this.service = service;
        this.floor = floor;
        this.region = region;
        this.routing = new Routing(service.calls().alarm());
        this.lease = new RegionLease(region);
        this.core = new SharedCore(service.type(), floor.board(), lease);
    }

    AcceleratedService service() {
        return service;
    }

    BoardRegion region() {
        return region;
    }

    Gate gate() {
        return gate;
    }

    RegionLease lease() {
        return lease;
    }

    SharedCore core() {
        return core;
    }

    Routing routing() {
        return routing;
    }

    boolean isRetiring() {
        return retiring;
    }

    /** Routes calls to hardware, unless the placement is on its way out. Returns whether it did. */
    synchronized boolean open() {
        if (retiring) {
            return false;
        }
        hasServed = true;
        gate.open();
        return true;
    }

    /** Waits for the calls inside the closed gate. Returns false if one will not leave. */
    boolean drain() {
        Meter meter = Meter.start(floor.board());
        long activity = lease.activity();
        while (!gate.awaitDrained(DRAIN_SILENCE)) {
            long before = activity;
            activity = lease.activity();
            if ((activity == before && activity % 2 == 0) || meter.nanos() > DRAIN_LIMIT.toNanos()) {
                return false;
            }
        }
        return true;
    }

    /** Frees the region, after a fault in a call. Other calls that it cuts off report no second fault. */
    void fail(Throwable fault, Runnable countFault) {
        if (vacate()) {
            countFault.run();
            service.faulted(region, Log.describe(fault));
        }
    }

    /** Frees the region within a deadline, because the service, the board or the extender is going. */
    void retire(String reason) {
        shut();
        if (!core.isInUseByThisThread()) {
            gate.awaitDrained(STOP_GRACE);
        }
        release(reason);
    }

    void retireLater(String reason) {
        shut();
        service.inBackground(() -> retire(reason));
    }

    /** Frees the region now. */
    void release(String reason) {
        if (vacate()) {
            service.released(region, reason);
        }
    }

    private synchronized boolean shut() {
        retiring = true;
        gate.close();
        return hasServed;
    }

    /** Safe at any time and from any thread. Returns whether this took a service out of hardware. */
    boolean vacate() {
        boolean wasServing = shut();
        boolean first = lease.revoke();
        service.clearPlacement(this);
        floor.remove(this);
        core.tidy();
        return first && wasServing;
    }
}
