package org.juggle.extender.operation;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.juggle.board.BoardRegion;
import org.juggle.controller.JuggleRequest;
import org.juggle.extender.placement.Occupant;
import org.juggle.extender.placement.Placement;
import org.juggle.extender.placement.RegionTable;

/**
 * Who stays and who goes for a request, as the board is now.
 *
 * @param kept the regions that the service holds and goes on holding
 * @param leaving the evicted services' regions, and the service's others
 * @param missing how many regions it has yet to take
 */
record Departures(List<Placement> kept, List<Placement> leaving, List<Placement> staying, int missing) {
    static Departures of(RegionTable table, JuggleRequest request, Occupant service, List<? extends Occupant> evicted) {
        Optional<BoardRegion> named = table.board().regions().stream()
                .filter(region -> request.region().equals(Optional.of(region.name())))
                .findFirst();
        List<Placement> all = table.placements();
        List<Placement> own = placementsOf(service, all);
        List<Placement> usable = own.stream()
                .filter(placement -> placement.gate().isOpen() && (isIn(placement, named) || !blocks(placement, named)))
                .sorted(Comparator.comparing(placement -> !isIn(placement, named)))
                .toList();
        int wanted = request.regionCount().orElse(request.region().isPresent() ? 1 : Math.max(1, usable.size()));
        boolean lacksNamed =
                request.region().isPresent() && usable.stream().noneMatch(placement -> isIn(placement, named));
        List<Placement> kept = usable.subList(0, Math.min(usable.size(), lacksNamed ? wanted - 1 : wanted));

        List<Placement> leaving = new ArrayList<>();
        for (Occupant victim : evicted.stream().distinct().toList()) {
            List<Placement> held = placementsOf(victim, all);
            List<Placement> inTheWay =
                    held.stream().filter(placement -> blocks(placement, named)).toList();
            leaving.addAll(inTheWay.isEmpty() ? held : inTheWay);
        }
        own.stream().filter(placement -> !kept.contains(placement)).forEach(leaving::add);
        List<Placement> staying =
                all.stream().filter(placement -> !leaving.contains(placement)).toList();
        return new Departures(kept, leaving, staying, wanted - kept.size());
    }

    private static List<Placement> placementsOf(Occupant service, List<Placement> all) {
        return all.stream().filter(placement -> placement.occupant() == service).toList();
    }

    private static boolean isIn(Placement placement, Optional<BoardRegion> region) {
        return region.equals(Optional.of(placement.region()));
    }

    private static boolean blocks(Placement placement, Optional<BoardRegion> region) {
        return region.isPresent() && RegionTable.overlap(placement.region(), region.get());
    }

    boolean leavesARegionTo(Occupant service) {
        return !placementsOf(service, staying).isEmpty();
    }

    boolean keeps(String region) {
        return kept.stream().anyMatch(placement -> placement.region().name().equals(region));
    }
}
