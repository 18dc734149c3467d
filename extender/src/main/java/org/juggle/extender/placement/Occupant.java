package org.juggle.extender.placement;

import org.juggle.board.BoardRegion;
import org.juggle.extender.proxy.ServiceType;
import org.juggle.extender.stats.WorkAlarm;

/** What a placement needs of the service that it holds. */
public interface Occupant {
    String name();

    ServiceType type();

    WorkAlarm alarm();

    /** Whether its build has shown that its core holds nothing after a reset. */
    boolean coreForgetsInReset();

    /** The placement has given up its region. */
    void clearPlacement(Placement ended);

    /** It was taking calls in this region, and has left in good order. */
    void released(BoardRegion region, String reason);

    /** Its core in this region has failed. With {@code left}, that is what took it out of hardware. */
    void faulted(BoardRegion region, String cause, boolean left);

    void inBackground(Runnable task);
}
