package org.juggle.extender.status;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.juggle.board.Board;
import org.juggle.board.BoardRegion;
import org.juggle.board.Fault;
import org.juggle.board.Simulation;
import org.juggle.comodule.HardwareFault;
import org.juggle.controller.Application;
import org.juggle.controller.ArmedFault;
import org.juggle.controller.BoardStatus;
import org.juggle.controller.CallStatistics;
import org.juggle.controller.ControllerStatus;
import org.juggle.controller.Decision;
import org.juggle.controller.FaultKind;
import org.juggle.controller.FigureKind;
import org.juggle.controller.JuggleEvent;
import org.juggle.controller.Probation;
import org.juggle.controller.RegionStatus;
import org.juggle.controller.Savings;
import org.juggle.controller.ServiceStatus;
import org.juggle.controller.Side;
import org.juggle.controller.SideStatistics;
import org.juggle.controller.SizeClass;
import org.juggle.controller.Snapshot;
import org.juggle.extender.placement.CurrentBoard;
import org.juggle.extender.placement.Placement;
import org.juggle.extender.placement.RegionTable;
import org.juggle.extender.placement.RegionUsage;

/** The immutable snapshots of {@code controller-api}. */
public final class Statuses {
    public record OfAll(
            BoardStatus board,
            List<ServiceStatus> services,
            List<JuggleEvent> history,
            Optional<Instant> forgottenUntil,
            List<String> problems,
            ControllerStatus controller)
            implements Snapshot {
        @Override
        public String toJson() {
            return StatusJson.of(this);
        }
    }

    public record OfController(
            String name,
            List<String> available,
            Map<String, Double> settings,
            Optional<String> problem,
            boolean busy,
            Optional<Application> focus,
            List<Decision> decisions)
            implements ControllerStatus {}

    record OfBoard(
            String name,
            Optional<String> problem,
            FigureKind clock,
            List<RegionStatus> regions,
            List<String> injectableFaults,
            List<FaultKind> faultKinds,
            List<ArmedFault> armedFaults,
            Duration uptime,
            OptionalDouble joules,
            boolean joulesMeasured,
            long copiedBytes)
            implements BoardStatus {}

    record OfRegion(
            String name,
            List<Integer> slots,
            Optional<String> occupant,
            List<String> blockedBy,
            boolean connected,
            long juggles,
            Duration occupied)
            implements RegionStatus {}

    public record OfService(
            String name,
            String key,
            OptionalLong serviceId,
            String interfaceName,
            List<String> interfaceNames,
            String bundle,
            boolean hardwareOnly,
            List<String> regions,
            long smallestCall,
            List<Long> keptInJava,
            int sessions,
            long juggles,
            long releases,
            long faults,
            long failedJuggles,
            Optional<String> lastFault,
            Duration hold,
            long fallbacks,
            long declined,
            Optional<String> lastDeclined,
            long setterCalls,
            boolean repeatable,
            boolean verified,
            Optional<Probation> probation,
            Optional<String> keptOut,
            Optional<String> doubtOfSize,
            long checks,
            long selfTests,
            long trials,
            List<CallStatistics> calls,
            boolean pinned,
            Optional<String> explanation,
            List<Application> consumers,
            Map<Side, SideStatistics> sides,
            List<SizeClass> sizeClasses,
            Savings savings,
            Duration hardwareWallTime,
            Duration queued)
            implements ServiceStatus {
        @Override
        public String toJson() {
            return StatusJson.of(this);
        }
    }

    private static final List<FaultKind> FAULT_KINDS = Stream.of(Fault.values())
            .map(fault -> new FaultKind(fault.label(), fault.effect(), !fault.isOfPort()))
            .toList();

    private Statuses() {}

    private static List<ArmedFault> armedFaults(Board board) {
        try {
            return board.simulation().map(Simulation::armedFaults).orElse(List.of()).stream()
                    .map(armed -> new ArmedFault(armed.fault().label(), armed.region()))
                    .toList();
        } catch (HardwareFault closedMeanwhile) {
            return List.of();
        }
    }

    public static BoardStatus of(@Nullable RegionTable table, List<ServiceStatus> services) {
        if (table == null) {
            return new OfBoard(
                    "none",
                    Optional.of(CurrentBoard.NO_BOARD),
                    FigureKind.MEASURED,
                    List.of(),
                    List.of(),
                    List.of(),
                    List.of(),
                    Duration.ZERO,
                    OptionalDouble.empty(),
                    false,
                    0);
        }
        Board board = table.board();
        List<Placement> placements = table.placements();
        OptionalDouble measured = board.measuredJoules();
        boolean simulated = board.simulation().isPresent();
        List<RegionStatus> regions = board.regions().stream()
                .map(region -> of(region, placements, table.usage().of(region)))
                .toList();
        Duration uptime = table.usage().uptime();
        return new OfBoard(
                board.name(),
                board.problem(),
                simulated ? FigureKind.MODELLED : FigureKind.MEASURED,
                regions,
                simulated ? Stream.of(Fault.values()).map(Fault::label).toList() : List.of(),
                simulated ? FAULT_KINDS : List.of(),
                armedFaults(board),
                uptime,
                measured.isPresent()
                        ? measured
                        : board.power()
                                .map(power -> OptionalDouble.of(joules(power, uptime, services)))
                                .orElse(OptionalDouble.empty()),
                measured.isPresent(),
                board.copiedBytes());
    }

    private static double joules(Board.Power power, Duration uptime, List<ServiceStatus> services) {
        double nanojoules = power.idleWatts() * uptime.toNanos();
        for (ServiceStatus service : services) {
            long inHardware = service.total(Side.FPGA, CallStatistics::nanos)
                    + service.savings().reconfiguration().toNanos();
            nanojoules += (power.softwareWatts() - power.idleWatts()) * service.total(Side.JAVA, CallStatistics::nanos)
                    + (power.hardwareWatts() - power.idleWatts()) * inHardware;
        }
        return nanojoules / 1e9;
    }

    private static RegionStatus of(BoardRegion region, List<Placement> placements, RegionUsage.Of use) {
        Optional<String> occupant = placements.stream()
                .filter(placement -> placement.region().equals(region))
                .map(placement -> placement.occupant().name())
                .findFirst();
        List<String> blockedBy = placements.stream()
                .map(Placement::region)
                .filter(other -> !other.equals(region) && RegionTable.overlap(other, region))
                .map(BoardRegion::name)
                .toList();
        return new OfRegion(
                region.name(),
                region.slots(),
                occupant,
                blockedBy,
                region.isConnected(),
                use.juggles(),
                use.occupied());
    }
}
