package org.juggle.controller;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.osgi.annotation.versioning.ProviderType;

/** A reconfigurable area. Immutable. */
@ProviderType
public interface RegionStatus {
    String name();

    /** The adjacent slots that it covers. Regions that share one exclude each other. */
    List<Integer> slots();

    /** The name of the service whose core is here, or is being loaded. */
    Optional<String> occupant();

    /** The occupied regions that share a slot with this one. */
    List<String> blockedBy();

    /** Whether a service stands in the way of this region with the one of that name. */
    default boolean isBlockedBy(String held) {
        return held.equals(name()) || blockedBy().contains(held);
    }

    /** Whether its bridge is connected rather than isolated. */
    boolean connected();

    /** How often a service has come here. */
    long juggles();

    /** How much of the board's {@linkplain BoardStatus#uptime uptime} it has held a core. */
    Duration occupied();
}
