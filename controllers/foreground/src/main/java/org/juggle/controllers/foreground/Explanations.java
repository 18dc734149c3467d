package org.juggle.controllers.foreground;

import static java.util.stream.Collectors.joining;

import java.util.List;
import org.juggle.controller.Application;
import org.juggle.controller.JuggleException;
import org.juggle.controller.RegionStatus;
import org.juggle.controller.Room;
import org.juggle.controller.ServiceStatus;
import org.juggle.controller.Snapshot;

/** The controller's reasons, one sentence each. */
final class Explanations {
    private Explanations() {}

    static String goesForFocus(ServiceStatus service, Room room, Application focus) {
        return goes(service, room) + focus.name() + " uses it and has the focus.";
    }

    static String goesAsBusy(ServiceStatus service, Room room, String whyTheFocusLeavesRoom) {
        return goes(service, room) + "it is busy and " + whyTheFocusLeavesRoom + ".";
    }

    private static String goes(ServiceStatus service, Room room) {
        return service.name() + " goes to hardware"
                + (room.displaced().isEmpty() ? "" : " in place of " + names(room.displaced())) + ", as ";
    }

    /** @param waiting the services in Java that the focused application uses */
    static String focusLeavesRoom(List<ServiceStatus> waiting) {
        return waiting.isEmpty()
                ? "the focus does not need the region"
                : waiting.stream()
                        .map(service -> service.name() + ", which the focus uses, " + obstacle(service))
                        .collect(joining(", and "));
    }

    private static String obstacle(ServiceStatus service) {
        if (service.keptOut().isPresent()) {
            return "has a bitstream that is kept out";
        }
        return service.hold().isZero() ? "cannot have the region now" : "is held back after a fault";
    }

    static String barred(ServiceStatus service) {
        return service.name() + " stays in Java, as it " + obstacle(service) + ".";
    }

    /** @param fitting the regions that it has a bitstream for */
    static String waits(ServiceStatus service, List<String> fitting, Snapshot snapshot) {
        if (fitting.isEmpty()) {
            return service.name() + " stays in Java, as it has no bitstream for this board.";
        }
        List<RegionStatus> regions = snapshot.board().regions().stream()
                .filter(region -> fitting.contains(region.name()))
                .toList();
        List<ServiceStatus> inTheWay = snapshot.services().stream()
                .filter(other -> regions.stream().anyMatch(region -> blocks(other, region)))
                .toList();
        List<ServiceStatus> pinned =
                inTheWay.stream().filter(ServiceStatus::pinned).toList();
        List<ServiceStatus> others =
                inTheWay.stream().filter(other -> !other.pinned()).toList();
        String pins = names(pinned) + (pinned.size() == 1 ? " is" : " are") + " pinned";
        if (Room.allIn(snapshot).stream().noneMatch(room -> fitting.contains(room.region()))) {
            return service.name() + " stays in Java, as " + pins + " where it would fit.";
        }
        return service.name() + " stays in Java, as it ranks too low to make room among " + names(others)
                + (pinned.isEmpty() ? "" : ", and " + pins) + ".";
    }

    private static boolean blocks(ServiceStatus service, RegionStatus region) {
        return service.regions().stream().anyMatch(region::isBlockedBy);
    }

    static String failed(ServiceStatus service, JuggleException cause) {
        return service.name() + " stays in Java for now: " + cause.getMessage() + ".";
    }

    private static String names(List<ServiceStatus> services) {
        return services.stream().map(ServiceStatus::name).collect(joining(" and "));
    }
}
