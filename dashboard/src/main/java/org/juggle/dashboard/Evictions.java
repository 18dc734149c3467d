package org.juggle.dashboard;

import java.util.Comparator;
import java.util.List;
import org.juggle.controller.RegionStatus;
import org.juggle.controller.ServiceStatus;
import org.juggle.controller.Snapshot;

/** The ways to make room for a service. */
final class Evictions {
    private Evictions() {}

    /**
     * The sets of services, by key, whose leaving would free one of these regions, the smallest first. None holds a
     * service that could stay. There is none if room is not what the service lacks.
     */
    static List<List<String>> toMakeRoom(ServiceStatus service, List<String> regions, Snapshot snapshot) {
        List<List<String>> sets = snapshot.board().regions().stream()
                .filter(region -> regions.contains(region.name()))
                .map(region -> inTheWay(region, service, snapshot))
                .distinct()
                .sorted(Comparator.comparingInt(List::size))
                .toList();
        if (!service.hold().isZero() || service.keptOut().isPresent() || sets.contains(List.of())) {
            return List.of();
        }
        return sets.stream()
                .filter(set -> sets.stream().noneMatch(other -> other.size() < set.size() && set.containsAll(other)))
                .toList();
    }

    private static List<String> inTheWay(RegionStatus region, ServiceStatus service, Snapshot snapshot) {
        return snapshot.services().stream()
                .filter(other -> other.regions().stream().anyMatch(region::isBlockedBy))
                .map(ServiceStatus::key)
                .filter(key -> !key.equals(service.key()))
                .toList();
    }
}
