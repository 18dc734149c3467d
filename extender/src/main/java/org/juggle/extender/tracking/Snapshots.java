package org.juggle.extender.tracking;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.juggle.board.Board;
import org.juggle.controller.ControllerStatus;
import org.juggle.controller.ServiceStatus;
import org.juggle.controller.Snapshot;
import org.juggle.controller.host.ProblemSource;
import org.juggle.extender.events.EventLog;
import org.juggle.extender.placement.CurrentBoard;
import org.juggle.extender.status.Statuses;
import org.osgi.util.tracker.ServiceTracker;

/** Gathers the state of the board and of every service. Thread-safe. */
public record Snapshots(
        CurrentBoard board,
        CoModuleTracker modules,
        EventLog events,
        ServiceTracker<ProblemSource, ProblemSource> outside) {
    public Snapshot take(ControllerStatus controller) {
        Optional<Board.Power> power = board.power();
        List<ServiceStatus> services = modules.services()
                .map(service -> service.status(power))
                .sorted(Comparator.comparing(ServiceStatus::name))
                .toList();
        return new Statuses.OfAll(
                Statuses.of(board.find().orElse(null), services),
                services,
                events.history(),
                events.forgottenUntil(),
                Stream.concat(
                                modules.problems().stream(),
                                outside.getTracked().values().stream().flatMap(source -> source.problems().stream()))
                        .toList(),
                controller);
    }
}
