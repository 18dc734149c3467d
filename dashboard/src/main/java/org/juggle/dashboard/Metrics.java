package org.juggle.dashboard;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import io.prometheus.metrics.model.snapshots.Exemplars;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.Quantiles;
import io.prometheus.metrics.model.snapshots.SummarySnapshot.SummaryDataPointSnapshot;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.regex.Pattern;
import org.juggle.controller.BoardStatus;
import org.juggle.controller.CallStatistics;
import org.juggle.controller.ControllerStatus;
import org.juggle.controller.FigureKind;
import org.juggle.controller.Latency;
import org.juggle.controller.RegionStatus;
import org.juggle.controller.Savings;
import org.juggle.controller.ServiceStatus;
import org.juggle.controller.Side;
import org.juggle.controller.SideStatistics;
import org.juggle.controller.Snapshot;

/** A snapshot as Prometheus's metrics. Whatever comes from a clock has the label {@code kind}. */
final class Metrics {
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}]");
    private static final double NANOS_PER_SECOND = 1e9;

    private final Exposition out = new Exposition();
    private final FigureKind clock;

    private Metrics(FigureKind clock) {
        this.clock = clock;
    }

    static Reply of(Snapshot snapshot) throws IOException {
        Metrics metrics = new Metrics(snapshot.board().clock());
        metrics.board(snapshot.board());
        metrics.controller(snapshot.controller());
        metrics.out.gauge(
                "comodule_problems",
                "Problems of installed co-modules.",
                Labels.EMPTY,
                snapshot.problems().size());
        Map<String, Long> namesakes =
                snapshot.services().stream().collect(groupingBy(service -> printable(service.name()), counting()));
        for (ServiceStatus service : snapshot.services()) {
            boolean unique = namesakes.getOrDefault(printable(service.name()), 0L) == 1;
            Labels labels = Labels.of("service", printable(unique ? service.name() : service.key()));
            metrics.service(service, labels);
            metrics.savings(service, labels.add("kind", metrics.clock.label()));
            service.sides().forEach((side, calls) -> metrics.side(side, calls, labels));
            service.calls().forEach(row -> metrics.consumer(row, labels));
        }
        return metrics.out.toReply();
    }

    private void board(BoardStatus board) {
        Labels timed = Labels.of("kind", clock.label());
        out.flag(
                "board_usable",
                "Whether there is hardware.",
                timed.add("board", printable(board.name())),
                board.problem().isEmpty());
        out.counter("board_uptime_seconds", "Time on the board's clock.", timed, seconds(board.uptime()));
        if (board.joulesMeasured()) {
            out.gauge(
                    "board_measured_energy_joules",
                    "Added up from the board's power sensor.",
                    timed,
                    board.joules().orElseThrow());
        } else {
            board.joules()
                    .ifPresent(joules -> out.gauge(
                            "board_estimated_energy_joules",
                            "Estimated from the board's power figures.",
                            timed,
                            joules));
        }
        for (RegionStatus region : board.regions()) {
            Labels labels = Labels.of("region", printable(region.name()));
            out.flag(
                    "region_occupied",
                    "Whether it holds a core.",
                    labels,
                    region.occupant().isPresent());
            out.counter("region_juggles", "Cores loaded into it.", labels, (double) region.juggles());
            out.counter(
                    "region_occupied_seconds",
                    "Time for which it held a core.",
                    labels.merge(timed),
                    seconds(region.occupied()));
        }
    }

    private void controller(ControllerStatus controller) {
        out.flag(
                "controller_healthy",
                "Whether the active controller is there, returns and throws nothing.",
                Labels.of("controller", printable(controller.name())),
                controller.problem().isEmpty());
    }

    private void service(ServiceStatus service, Labels labels) {
        out.flag("in_hardware", "Whether the service is in a region.", labels, service.side() == Side.FPGA);
        out.flag("pinned", "Whether a person put it there.", labels, service.pinned());
        out.gauge("sessions", "Open sessions.", labels, service.sessions());
        out.gauge("hold_seconds", "How much longer it is held in Java for faulting.", labels, seconds(service.hold()));
        out.counter("juggles", "Moves to hardware.", labels, (double) service.juggles());
        out.counter("faults", "Hardware faults.", labels, (double) service.faults());
        out.counter("failed_juggles", "Juggles that began and failed.", labels, (double) service.failedJuggles());
        out.counter("fallbacks", "Calls that finished in Java after a fault.", labels, (double) service.fallbacks());
        out.counter("declined", "Calls that the driver left to Java.", labels, (double) service.declined());
        out.counter("checks", "Hardware calls that were compared with Java.", labels, (double) service.checks());
        out.counter(
                "self_tests", "Hardware calls that known answers vouched for.", labels, (double) service.selfTests());
    }

    private void savings(ServiceStatus service, Labels labels) {
        Savings savings = service.savings();
        out.counter("reconfiguration_seconds", "Time spent juggling.", labels, seconds(savings.reconfiguration()));
        out.gauge("saved_seconds", "Time saved, net of reconfiguration.", labels, seconds(savings.timeSaved()));
        savings.speedup()
                .ifPresent(ratio -> out.gauge("speedup_ratio", "Java's time over the hardware's.", labels, ratio));
        service.breakEven()
                .ifPresent(bytes -> out.gauge(
                        "break_even_bytes", "The size from which hardware is faster.", labels, (double) bytes));
        savings.joules()
                .ifPresent(joules ->
                        out.gauge("estimated_energy_joules", "Drawn during its calls and juggles.", labels, joules));
        savings.joulesSaved()
                .ifPresent(joules ->
                        out.gauge("estimated_saved_joules", "Saved against running only in Java.", labels, joules));
    }

    private void side(Side side, SideStatistics calls, Labels service) {
        Labels labels = service.add("side", side.label());
        out.counter("calls", "Calls, counted exactly.", labels, (double) calls.count());
        out.counter("call_bytes", "The sum of the calls' sizes.", labels, (double) calls.bytes());
        Latency latency = calls.latency();
        Quantiles quantiles = latency.equals(Latency.NONE)
                ? Quantiles.EMPTY
                : Quantiles.builder()
                        .quantile(0.5, latency.p50Nanos() / NANOS_PER_SECOND)
                        .quantile(0.9, latency.p90Nanos() / NANOS_PER_SECOND)
                        .quantile(0.99, latency.p99Nanos() / NANOS_PER_SECOND)
                        .build();
        Labels timed = labels.add("kind", (side == Side.JAVA ? FigureKind.MEASURED : clock).label());
        out.summary(
                "call_duration_seconds",
                "What calls took since the service started; in Java, from a sample.",
                new SummaryDataPointSnapshot(
                        calls.count(), seconds(calls.time()), quantiles, timed, Exemplars.EMPTY, 0));
    }

    private void consumer(CallStatistics row, Labels service) {
        Labels labels = service.merge(Labels.of(
                "consumer",
                printable(row.consumer()),
                "method",
                printable(row.method()),
                "side",
                row.side().label()));
        out.counter("consumer_calls", "Calls by consumer and method.", labels, (double) row.count());
        out.counter("consumer_bytes", "The sum of those calls' sizes.", labels, (double) row.bytes());
    }

    /** The format escapes line breaks and quotes, but not what would steer a terminal. */
    private static String printable(String name) {
        return UNPRINTABLE.matcher(name).replaceAll("?");
    }

    private static double seconds(Duration duration) {
        return duration.toNanos() / NANOS_PER_SECOND;
    }
}
