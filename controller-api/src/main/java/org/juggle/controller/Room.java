package org.juggle.controller;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * A region, and the services that must leave before another can have it.
 *
 * @param occupants those in it, or in a region that shares a slot with it
 */
public record Room(String region, int slots, List<ServiceStatus> occupants) {
    /** Every region that no pinned service stands in the way of, the smallest first. */
    public static List<Room> allIn(Snapshot snapshot) {
        List<Room> rooms = new ArrayList<>();
        for (RegionStatus region : snapshot.board().regions()) {
            List<ServiceStatus> occupants = new ArrayList<>();
            boolean pinned = false;
            for (ServiceStatus service : snapshot.services()) {
                String place = service.region().orElse(null);
                if (place != null
                        && (place.equals(region.name()) || region.blockedBy().contains(place))) {
                    occupants.add(service);
                    pinned |= service.pinned();
                }
            }
            if (!pinned) {
                rooms.add(new Room(region.name(), region.slots().size(), List.copyOf(occupants)));
            }
        }
        rooms.sort(Comparator.comparingInt(Room::slots));
        return rooms;
    }

    /**
     * A request that evicts the occupants for a service. A free room is not insisted on: the extender takes
     * the free region that leaves most others free.
     */
    public JuggleRequest requestFor(ServiceStatus service) {
        JuggleRequest request = JuggleRequest.of(service.key());
        return occupants.isEmpty()
                ? request
                : request.into(region)
                        .evicting(occupants.stream().map(ServiceStatus::key).toList());
    }
}
