package org.juggle.shell;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import org.juggle.controller.BoardStatus;
import org.juggle.controller.CallStatistics;
import org.juggle.controller.FigureKind;
import org.juggle.controller.JuggleEvent;
import org.juggle.controller.RegionStatus;
import org.juggle.controller.ServiceStatus;
import org.juggle.controller.Side;
import org.juggle.controller.Snapshot;
import org.juggle.controller.Step;
import org.juggle.shell.text.Table;
import org.juggle.shell.text.Text;

/** What the commands print. */
final class Views {
    private Views() {}

    static String services(Snapshot snapshot) {
        Table table = new Table(">ID", "NAME", "SIDE", "REGION", "INTERFACE", "BUNDLE");
        List<String> notes = new ArrayList<>();
        for (ServiceStatus service : snapshot.services()) {
            boolean ambiguous = snapshot.services().stream()
                            .filter(other -> other.name().equals(service.name()))
                            .count()
                    > 1;
            boolean nowhere = service.hardwareOnly() && service.region().isEmpty();
            table.row(
                    service.serviceId().isPresent() ? service.serviceId().getAsLong() : "-",
                    ambiguous ? service.key() : service.name(),
                    nowhere ? "-" : service.side().label(),
                    service.region().orElse("-"),
                    service.interfaceName(),
                    service.bundle());
            notesOn(service).forEach(note -> notes.add(service.name() + ": " + note));
        }
        notes.addAll(snapshot.problems());
        return (snapshot.services().isEmpty() ? "No accelerated service is installed.\n" : table.toString())
                + lines(notes);
    }

    private static List<String> notesOn(ServiceStatus service) {
        List<String> notes = new ArrayList<>();
        if (service.hardwareOnly()) {
            notes.add("hardware only, so it is registered only while it is in a region");
        }
        if (service.smallestCall() > 0) {
            notes.add("calls of fewer than " + Text.count(service.smallestCall()) + " bytes stay in Java");
        }
        if (!service.keptInJava().isEmpty()) {
            notes.add("calls of the bundles " + service.keptInJava() + " stay in Java");
        }
        if (!service.hold().isZero()) {
            notes.add("held back for another " + Text.duration(service.hold()) + ", as it keeps faulting");
        }
        service.lastFault().ifPresent(fault -> notes.add("last fault: " + fault));
        return notes;
    }

    static String regions(BoardStatus board) {
        if (board.problem().isPresent()) {
            return lines(List.of(
                    "No hardware, so services run in Java: " + board.problem().get()));
        }
        Table table = new Table("REGION", "SLOTS", "BRIDGE", "HOLDS");
        for (RegionStatus region : board.regions()) {
            table.row(
                    region.name(),
                    region.slots().stream().map(String::valueOf).collect(joining("+")),
                    region.connected() ? "connected" : "isolated",
                    region.occupant()
                            .orElse(
                                    region.blockedBy().isEmpty()
                                            ? "-"
                                            : "(overlaps " + String.join(", ", region.blockedBy()) + ")"));
        }
        return "Board " + board.name() + (board.clock() == FigureKind.MODELLED ? " (simulated)\n" : "\n") + table;
    }

    static String juggled(JuggleEvent event, BoardStatus board) {
        String place = event.service() + " runs in " + event.region().orElseThrow();
        if (!event.steps().containsKey(Step.WRITE)) {
            return place + " already\n";
        }
        return place + ": " + Text.count(event.bitstreamBytes()) + " bytes written, " + Text.duration(event.duration())
                + " in all (" + board.clock().label() + ")\n";
    }

    static String statistics(List<ServiceStatus> services, BoardStatus board) {
        Table summary = new Table(
                "SERVICE",
                "SIDE",
                ">SESSIONS",
                ">JAVA CALLS",
                ">FPGA CALLS",
                ">SETTERS",
                ">JUGGLES",
                ">FAULTS",
                ">FALLBACKS",
                ">DECLINED");
        Table calls = new Table(
                "SERVICE",
                "CONSUMER",
                "METHOD",
                "SIDE",
                ">CALLS",
                ">BYTES",
                ">CYCLES",
                ">MEAN TIME",
                ">RATE",
                "TIME IS");
        for (ServiceStatus service : services) {
            summary.row(
                    service.name(),
                    service.side().label(),
                    service.sessions(),
                    Text.count(service.total(Side.JAVA, CallStatistics::count)),
                    Text.count(service.total(Side.FPGA, CallStatistics::count)),
                    Text.count(service.setterCalls()),
                    service.juggles(),
                    service.faults(),
                    service.fallbacks(),
                    service.declined());
            for (CallStatistics row : service.calls()) {
                boolean inJava = row.side() == Side.JAVA;
                calls.row(
                        service.name(),
                        row.consumer(),
                        row.method(),
                        row.side().label(),
                        Text.count(row.count()),
                        Text.count(row.bytes()),
                        inJava ? "-" : Text.count(row.cycles()),
                        Text.duration((double) row.nanos() / row.count()),
                        Text.rate(row.bytes(), row.nanos()),
                        (inJava ? FigureKind.MEASURED : board.clock()).label());
            }
        }
        boolean anyCall = services.stream().anyMatch(service -> !service.calls().isEmpty());
        return summary + (anyCall ? "\n" + calls : "");
    }

    private static String lines(List<String> lines) {
        return lines.stream().map(line -> Text.printable(line) + "\n").collect(joining());
    }
}
