package org.juggle.controller;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * A region, and the services that must leave before another can have it.
 *
 * @param occupants those in it, or in a region that shares a slot with it
 * @param displaced those of them that hold no region elsewhere, and so would go back to Java
 */
public record Room(String region, int slots, List<ServiceStatus> occupants, List<ServiceStatus> displaced) {
    /** Every region that no pinned service stands in the way of, the smallest first. */
    public static List<Room> allIn(Snapshot snapshot) {
        List<Room> rooms = new ArrayList<>();
        for (RegionStatus region : snapshot.board().regions()) {
            List<ServiceStatus> occupants = new ArrayList<>();
            List<ServiceStatus> displaced = new ArrayList<>();
            boolean pinned = false;
            for (ServiceStatus service : snapshot.services()) {
                if (!service.regions().isEmpty() && service.regions().stream().anyMatch(region::isBlockedBy)) {
                    occupants.add(service);
                    pinned |= service.pinned();
                    if (service.regions().stream().allMatch(region::isBlockedBy)) {
                        displaced.add(service);
                    }
                }
            }
            if (!pinned) {
                rooms.add(
                        new Room(region.name(), region.slots().size(), List.copyOf(occupants), List.copyOf(displaced)));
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
