package org.juggle.extender.placement;

import org.juggle.board.BoardRegion;
import org.juggle.extender.proxy.ServiceType;

/** What a placement needs of the service that it holds. */
public interface Occupant {
    String name();

    ServiceType type();

    /** One of its calls has waited so long for a core. */
    void queued(long nanos);

    /** Whether its build has shown that its core holds nothing after a reset. */
    boolean coreForgetsInReset();

    /** The placement has given up its region. */
    void clearPlacement(Placement ended);

    /** It was taking calls in this region, and has left in good order. */
    void released(BoardRegion region, String reason);

    /** Its core in this region has failed. With {@code left}, that is what took it out of there. */
    void faulted(BoardRegion region, String cause, boolean left);

    void inBackground(Runnable task);
}
