package org.juggle.extender;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.juggle.board.Board;
import org.juggle.board.BoardRegion;
import org.juggle.board.Fault;
import org.juggle.controller.BoardStatus;
import org.juggle.controller.CallStatistics;
import org.juggle.controller.FigureKind;
import org.juggle.controller.JuggleEvent;
import org.juggle.controller.RegionStatus;
import org.juggle.controller.ServiceStatus;
import org.juggle.controller.Snapshot;

/** The immutable snapshots of {@code controller-api}. */
final class Statuses {
    record OfAll(BoardStatus board, List<ServiceStatus> services, List<JuggleEvent> history, List<String> problems)
            implements Snapshot {}

    record OfBoard(
            String name,
            Optional<String> problem,
            FigureKind clock,
            List<RegionStatus> regions,
            List<String> injectableFaults)
            implements BoardStatus {}

    record OfRegion(
            String name, List<Integer> slots, Optional<String> occupant, List<String> blockedBy, boolean connected)
            implements RegionStatus {}

    record OfService(
            String name,
            String key,
            OptionalLong serviceId,
            String interfaceName,
            String bundle,
            boolean hardwareOnly,
            Optional<String> region,
            long smallestCall,
            List<Long> keptInJava,
            int sessions,
            long juggles,
            long releases,
            long faults,
            Optional<String> lastFault,
            Duration hold,
            long fallbacks,
            long declined,
            long setterCalls,
            List<CallStatistics> calls)
            implements ServiceStatus {}

    static final String NO_BOARD = "no board is registered; is the bundle org.juggle.drivers-jni started?";

    private Statuses() {}

    static BoardStatus of(@Nullable Floor floor) {
        if (floor == null) {
            return new OfBoard("none", Optional.of(NO_BOARD), FigureKind.MEASURED, List.of(), List.of());
        }
        Board board = floor.board();
        List<Placement> placements = floor.placements();
        boolean simulated = board.simulation().isPresent();
        return new OfBoard(
                board.name(),
                board.problem(),
                simulated ? FigureKind.MODELLED : FigureKind.MEASURED,
                board.regions().stream().map(region -> of(region, placements)).toList(),
                simulated ? Stream.of(Fault.values()).map(Fault::label).toList() : List.of());
    }

    private static RegionStatus of(BoardRegion region, List<Placement> placements) {
        Optional<String> occupant = placements.stream()
                .filter(placement -> placement.region().equals(region))
                .map(placement -> placement.service().name())
                .findFirst();
        List<String> blockedBy = placements.stream()
                .map(Placement::region)
                .filter(other -> !other.equals(region) && Floor.overlap(other, region))
                .map(BoardRegion::name)
                .toList();
        return new OfRegion(region.name(), region.slots(), occupant, blockedBy, region.isConnected());
    }
}
