package org.juggle.shell;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.juggle.controller.Application;
import org.juggle.controller.BoardStatus;
import org.juggle.controller.ControllerStatus;
import org.juggle.controller.Decision;
import org.juggle.controller.FigureKind;
import org.juggle.controller.JuggleEvent;
import org.juggle.controller.JuggleRequest;
import org.juggle.controller.RegionStatus;
import org.juggle.controller.ServiceStatus;
import org.juggle.controller.Snapshot;
import org.juggle.controller.Step;
import org.juggle.shell.text.Table;
import org.juggle.shell.text.Text;

/** What the commands print. */
final class Views {
    private static final int DECISIONS_SHOWN = 20;
    private static final DateTimeFormatter TIME_OF_DAY = DateTimeFormatter.ofPattern("HH:mm:ss.SSS", Locale.ROOT);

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
                    service.regions().isEmpty() ? "-" : String.join(",", service.regions()),
                    String.join(", ", service.interfaceNames()),
                    service.bundle());
            notesOn(service, !snapshot.controller().name().equals("manual"))
                    .forEach(note -> notes.add(service.name() + ": " + note));
        }
        notes.addAll(snapshot.problems());
        snapshot.controller().problem().ifPresent(notes::add);
        return (snapshot.services().isEmpty() ? "No accelerated service is installed.\n" : table.toString())
                + lines(notes);
    }

    private static List<String> notesOn(ServiceStatus service, boolean steered) {
        List<String> notes = new ArrayList<>();
        if (service.hardwareOnly()) {
            notes.add("hardware only, so it is registered only while it is in a region");
        }
        if (service.pinned() && steered) {
            notes.add("pinned until it is released");
        }
        if (service.verified()) {
            notes.add("verified, so every call runs on both sides");
        }
        service.probation()
                .ifPresent(probation ->
                        notes.add("on probation, so callers get Java's results: " + (int) (100 * probation.done())
                                + "% done, after " + Text.count(probation.calls()) + " calls on both sides"));
        service.keptOut()
                .ifPresent(cause ->
                        notes.add("kept out until its bitstream is replaced or juggled with --force, as " + cause));
        service.doubtOfSize().ifPresent(doubt -> notes.add("not known to fit a real region, as " + doubt));
        if (service.smallestCall() == JuggleRequest.NO_CALLS) {
            notes.add("on trial, so only sampled calls go to hardware");
        } else if (service.smallestCall() > 0) {
            notes.add("calls of fewer than " + Text.count(service.smallestCall()) + " bytes stay in Java");
        }
        if (!service.keptInJava().isEmpty()) {
            notes.add("calls of the bundles " + service.keptInJava() + " stay in Java");
        }
        if (!service.hold().isZero()) {
            notes.add("held back for another " + Text.duration(service.hold()) + ", as it keeps faulting");
        }
        service.lastFault().ifPresent(fault -> notes.add("last fault: " + fault));
        service.lastDeclined().ifPresent(reason -> notes.add("last declined: " + reason));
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

    static String spread(JuggleEvent event, List<String> regions) {
        return place(event, regions) + "\n";
    }

    private static String place(JuggleEvent event, List<String> regions) {
        return event.service() + " runs in "
                + (regions.size() > 1
                        ? String.join(", ", regions)
                        : event.region().orElseThrow());
    }

    static String juggled(JuggleEvent event, List<String> regions, BoardStatus board) {
        String place = place(event, regions);
        if (!event.steps().containsKey(Step.CONNECT)) {
            return place + " already\n";
        }
        String written = event.steps().containsKey(Step.WRITE)
                ? Text.count(event.bitstreamBytes()) + " bytes written"
                : "a fixed core";
        return place + ": " + written + ", " + Text.duration(event.duration()) + " in all ("
                + board.clock().label() + ")\n";
    }

    static String controller(ControllerStatus controller) {
        List<String> lines = new ArrayList<>(List.of("The controller is " + controller.name() + "; there are "
                + String.join(", ", controller.available()) + "."));
        controller.problem().ifPresent(problem -> lines.add("Problem: " + problem));
        controller
                .settings()
                .forEach((name, value) -> lines.add("  " + name + " "
                        + BigDecimal.valueOf(value).stripTrailingZeros().toPlainString()));
        List<Decision> decisions = controller.decisions();
        for (Decision decision : decisions.subList(Math.max(0, decisions.size() - DECISIONS_SHOWN), decisions.size())) {
            lines.add(timeOfDay(decision.time()) + " " + decision.controller() + ": " + decision.sentence());
        }
        return lines(lines);
    }

    static String focus(ControllerStatus controller) {
        return lines(List.of(controller.focus().map(Application::name).orElse("no application") + " has the focus"));
    }

    static String timeOfDay(Instant time) {
        return TIME_OF_DAY.format(time.atZone(ZoneId.systemDefault()));
    }

    static String lines(List<String> lines) {
        return lines.stream().map(line -> Text.printable(line) + "\n").collect(joining());
    }
}
