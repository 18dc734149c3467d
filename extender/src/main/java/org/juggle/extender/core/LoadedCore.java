package org.juggle.extender.core;

import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.juggle.bitstreams.Bitstream;
import org.juggle.board.BoardRegion;
import org.juggle.comodule.Declined;

/** The logic in a region, and whose data it may still hold. Used only in one's turn. */
public final class LoadedCore {
    private final RegionLease lease;
    private final Optional<Bitstream> bitstream;
    private final boolean forgets;

    /** The owner of what a reset leaves in a core that does not forget. A fixed core's outlasts this object. */
    private final AtomicReference<@Nullable Object> residue;

    private final AtomicLong rewrites = new AtomicLong();

    /** A fixed core has no bitstream. */
    public LoadedCore(
            RegionLease lease,
            Optional<Bitstream> bitstream,
            boolean forgets,
            AtomicReference<@Nullable Object> residue) {
        this.lease = lease;
        this.bitstream = bitstream;
        this.forgets = forgets;
        this.residue = residue;
    }

    /** Whether a reset is known to leave nothing in it. */
    public boolean forgets() {
        return forgets;
    }

    public boolean canBeRewritten() {
        return bitstream.isPresent();
    }

    long rewrites() {
        return rewrites.get();
    }

    /** Declines a user who would get what another has left, if nothing can clear that. */
    void checkOpenTo(CoreUser user) {
        if (holdsDataOfOtherThan(user) && bitstream.isEmpty()) {
            throw new Declined("the core may hold another session's data, as it is not known to forget; give it a"
                    + " reset that clears it, and say forgets = yes in the board file");
        }
    }

    /** Notes that the user's data goes into the core, which is rewritten first if it may hold another's. */
    void passTo(CoreUser user) {
        if (holdsDataOfOtherThan(user)) {
            checkOpenTo(user);
            rewrite();
        }
        residue.set(user.owner);
    }

    boolean holdsDataOfOtherThan(CoreUser user) {
        Object owner = residue.get();
        return !forgets && owner != null && owner != user.owner;
    }

    void reset() {
        lease.run(region -> {
            region.isolate();
            region.connect();
        });
    }

    /** Makes the core as new as can be: that mends an upset, and clears all. A fixed core is only reset. */
    void rewrite() {
        rewrites.incrementAndGet();
        lease.run(region -> {
            region.discardPending();
            region.isolate();
        });
        if (bitstream.isPresent()) {
            lease.run(region -> region.load(bitstream.get()));
            residue.set(null);
        }
        lease.run(BoardRegion::connect);
    }
}
