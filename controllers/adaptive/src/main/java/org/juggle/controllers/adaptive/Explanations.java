package org.juggle.controllers.adaptive;

import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.juggle.controller.Activity;
import org.juggle.controller.JuggleException;
import org.juggle.controller.Room;
import org.juggle.controller.ServiceStatus;
import org.juggle.controller.Side;
import org.juggle.controller.SizeClass;

/** The controller's reasons, one sentence each. */
final class Explanations {
    private Explanations() {}

    static String goes(
            ServiceStatus service, Activity activity, Demand demand, Room room, double leadNanos, double juggleNanos) {
        String evicted = room.displaced().stream().map(ServiceStatus::name).collect(joining(" and "));
        String move = evicted.isEmpty() ? "" : " in place of " + evicted;
        String cost = ", and a juggle costs " + time(juggleNanos) + ".";
        if (demand.breakEven().isEmpty()) {
            boolean tried = activity.trials() > 0
                    || activity.sizeClasses().stream().anyMatch(calls -> calls.side() == Side.FPGA);
            return service.name() + " is tried in hardware" + move + ", as it is busy and "
                    + (tried ? "has yet to win there." : "has never run there.");
        }
        return service.name() + " goes to hardware" + move
                + (leadNanos < juggleNanos
                        ? ", as the work has turned to it and it has been faster there."
                        : ", as it would have saved " + time(leadNanos) + (evicted.isEmpty() ? "" : " more")
                                + " there lately" + cost);
    }

    static String spreads(ServiceStatus service, double queuedNanos) {
        return service.name() + " takes a further region, as its calls have waited " + time(queuedNanos)
                + " for each other.";
    }

    static String stays(ServiceStatus service, Activity activity, Demand demand) {
        long breakEven = demand.breakEven().orElse(0);
        return service.name() + " stays in hardware"
                + (breakEven > 1 ? String.format(Locale.ROOT, " for calls from %,d bytes", breakEven) : "")
                + comparison(activity, demand, Comparator.comparingDouble(calls -> advantage(calls, demand)))
                        .map(text -> ", as " + text
                                + (demand.isWarming() ? ", which is close while its driver is cold." : "."))
                        .orElse(".");
    }

    static String loses(ServiceStatus service, Activity activity, Demand demand, boolean isAppealed) {
        return service.name() + " goes back to Java, as "
                + comparison(activity, demand, Comparator.comparingDouble(SizeClass::recentBytes))
                        .orElse("its driver took none of its calls")
                + (isAppealed ? "; that is too close or too noisy to stand, so it will be tried again." : ".");
    }

    private static double advantage(SizeClass calls, Demand demand) {
        return demand.costs().leastNanos(calls.method(), Side.JAVA, calls.recentBytes()) - calls.recentNanos();
    }

    /** Compares the two sides on the most telling calls that hardware has run. */
    private static Optional<String> comparison(Activity service, Demand demand, Comparator<SizeClass> telling) {
        return service.sizeClasses().stream()
                .filter(calls -> calls.side() == Side.FPGA && calls.recentNanos() > 0)
                .max(telling)
                .map(calls -> calls.method()
                        + (calls.recentBytes() > 0
                                ? String.format(Locale.ROOT, " of %,.0f bytes", calls.recentBytes())
                                : "")
                        + " takes " + time(calls.recentNanos()) + " in hardware and "
                        + time(demand.costs().leastNanos(calls.method(), Side.JAVA, calls.recentBytes())) + " in Java");
    }

    static String waits(ServiceStatus service, boolean hasRoom) {
        return service.name() + " stays in Java, as "
                + (hasRoom
                        ? "it would not save enough more than the services in hardware do."
                        : "every region that it fits is pinned.");
    }

    static String faulted(ServiceStatus service) {
        if (service.keptOut().isPresent()) {
            return service.name() + " stays in Java, as its bitstream is kept out.";
        }
        return service.name() + " is in Java after a fault, and may return "
                + (service.hold().isZero()
                        ? "once that would pay."
                        : "when its hold of " + time((double) service.hold().toNanos()) + " has passed.");
    }

    static String rests(ServiceStatus service, double nanos) {
        return service.name() + " stays in Java for at least " + time(nanos)
                + ", as someone else took it out of hardware.";
    }

    static String failed(ServiceStatus service, JuggleException cause) {
        return service.name() + " stays in Java for now: " + cause.getMessage() + ".";
    }

    private static String time(double nanos) {
        List<String> units = List.of("ns", "us", "ms", "s");
        int unit = (int) Math.min(units.size() - 1, Math.log10(Math.max(1, nanos)) / 3);
        double value = nanos / Math.pow(1000, unit);
        return String.format(Locale.ROOT, value < 10 ? "%.1f %s" : "%.0f %s", value, units.get(unit));
    }
}
