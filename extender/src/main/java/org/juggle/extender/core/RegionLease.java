package org.juggle.extender.core;

import java.util.function.Consumer;
import java.util.function.Function;
import org.juggle.board.BoardRegion;
import org.juggle.comodule.HardwareFault;
import org.juggle.extender.support.Log;

/**
 * The right to touch a region, from a juggle's first step until it is revoked. The check and the
 * access are one atomic step, so nothing done under an old lease can reach the next core.
 */
public final class RegionLease {
    private final BoardRegion region;
    private final Object revoking = new Object();
    private volatile boolean revoked;
    private volatile long activity;
    private volatile boolean cancelled;
    private volatile boolean distrusted;
    /** Whether the region has been touched and not yet isolated again. */
    private boolean used;

    public RegionLease(BoardRegion region) {
        this.region = region;
    }

    public synchronized <T> T call(Function<BoardRegion, T> access) {
        // Before the check, so that a revocation which comes after the check sees the access.
        int step = activity % 2 == 0 ? 1 : 2;
        activity += step;
        try {
            if (revoked) {
                throw new HardwareFault("the core is no longer in " + region.name());
            }
            used = true;
            return access.apply(region);
        } finally {
            activity += step;
        }
    }

    public void run(Consumer<BoardRegion> access) {
        call(leased -> {
            access.accept(leased);
            return true;
        });
    }

    /** After a wrong answer, and before {@link #revoke}. It does not wait for an access under way. */
    public void distrust() {
        distrusted = true;
    }

    boolean isRevoked() {
        return revoked;
    }

    /** Grows with each access, and is odd during one, also if another is nested in it. */
    public long activity() {
        return activity;
    }

    /** Cuts a wait short, and leaves the region isolated and cleared. Only the writing of a bitstream is waited for. */
    public void revoke() {
        // Once only, and before any thread frees the region: a later cancellation would hit the next core.
        synchronized (revoking) {
            boolean first = !revoked;
            revoked = true;
            if (first && activity % 2 != 0) {
                region.cancelWaits();
                cancelled = true;
            }
        }
        synchronized (this) {
            // A lease that was never used may be of a board that has gone.
            if (used || cancelled) {
                try {
                    if (distrusted) {
                        region.discardPending();
                    }
                    region.isolate();
                } catch (HardwareFault e) {
                    // The next juggle isolates it again, and fails if it still cannot.
                    Log.warn(region.name() + " could not be isolated: " + e.getMessage());
                }
                used = false;
                cancelled = false;
            }
        }
    }
}
