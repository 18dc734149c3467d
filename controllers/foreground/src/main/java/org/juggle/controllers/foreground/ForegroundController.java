package org.juggle.controllers.foreground;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.juggle.controller.Application;
import org.juggle.controller.CallStatistics;
import org.juggle.controller.Controller;
import org.juggle.controller.Controls;
import org.juggle.controller.JuggleException;
import org.juggle.controller.Room;
import org.juggle.controller.ServiceStatus;
import org.juggle.controller.Side;
import org.juggle.controller.SideStatistics;
import org.juggle.controller.Snapshot;

/** The services that the focused application uses get the hardware, and busy others share what is left. */
final class ForegroundController implements Controller {
    static final String SETTLE_MILLIS = "settleMillis";
    static final String IDLE_MILLIS = "idleMillis";

    private static final Duration WORK_BETWEEN_LOOKS = Duration.ofMillis(20);
    private static final Duration AFTER_FAILURE = Duration.ofSeconds(5);
    private static final Duration NEVER = Duration.ofDays(365);

    /** What is remembered of a service. */
    private static final class History {
        long calls;
        long calledAt;
        long failedAt;
        Priority priority = Priority.IDLE;

        History(long calls, long now) {
            this.calls = calls;
            this.calledAt = now - NEVER.toNanos();
            this.failedAt = calledAt;
        }
    }

    private Map<String, History> histories = new HashMap<>();
    private SettledFocus settled = new SettledFocus();

    @Override
    public void activate() {
        histories = new HashMap<>();
        settled = new SettledFocus();
    }

    @Override
    public void steer(Controls controls) throws JuggleException {
        Snapshot snapshot = controls.snapshot();
        if (snapshot.board().problem().isPresent()) {
            return;
        }
        long now = System.nanoTime();
        Optional<Application> focus =
                settled.follow(snapshot.controller().focus(), now, (long) (controls.setting(SETTLE_MILLIS) * 1e6));
        long waitNanos = settled.waitNanos() > 0 ? settled.waitNanos() : NEVER.toNanos();
        for (ServiceStatus service : candidates(controls, snapshot, focus, now)) {
            long barred =
                    Math.max(service.hold().toNanos(), AFTER_FAILURE.toNanos() - (now - historyOf(service).failedAt));
            if (service.keptOut().isPresent() || !service.hold().isZero()) {
                controls.explain(service.key(), Explanations.barred(service));
            }
            if (barred > 0) {
                waitNanos = Math.min(waitNanos, barred);
            } else if (service.keptOut().isEmpty() && tryToPlace(controls, snapshot, service, focus)) {
                waitNanos = 0;
                break;
            }
        }
        if (waitNanos < NEVER.toNanos()) {
            controls.steerAgainIn(Duration.ofNanos(waitNanos));
        }
    }

    /** Brings the histories up to date, and returns the services that want hardware, the most entitled first. */
    private List<ServiceStatus> candidates(Controls controls, Snapshot snapshot, Optional<Application> focus, long now)
            throws JuggleException {
        Map<String, History> current = new HashMap<>();
        List<ServiceStatus> candidates = new ArrayList<>();
        for (ServiceStatus service : snapshot.services()) {
            long calls = 0;
            for (SideStatistics side : service.sides().values()) {
                calls += side.count();
            }
            History history = histories.get(service.key());
            if (history == null) {
                history = new History(calls, now);
                controls.watch(service.key(), WORK_BETWEEN_LOOKS);
            }
            history.calledAt = calls != history.calls ? now : history.calledAt;
            history.calls = calls;
            history.priority = Priority.of(
                    focus.isPresent() && uses(focus.get(), service),
                    now - history.calledAt < controls.setting(IDLE_MILLIS) * 1e6);
            current.put(service.key(), history);
            if (history.priority != Priority.IDLE && service.side() == Side.JAVA && !service.hardwareOnly()) {
                candidates.add(service);
            }
        }
        histories = current;
        candidates.sort(Comparator.comparing((ServiceStatus service) -> historyOf(service).priority)
                .thenComparingLong(service -> service.total(Side.JAVA, CallStatistics::nanos))
                .reversed());
        return candidates;
    }

    private static boolean uses(Application application, ServiceStatus service) {
        for (Application consumer : service.consumers()) {
            if (consumer.id() == application.id()) {
                return !service.keptInJava().contains(consumer.id());
            }
        }
        return false;
    }

    private History historyOf(ServiceStatus service) {
        return requireNonNull(histories.get(service.key()));
    }

    /** Returns whether it tried a juggle, after which the snapshot is stale. */
    private boolean tryToPlace(Controls controls, Snapshot snapshot, ServiceStatus service, Optional<Application> focus)
            throws JuggleException {
        Priority priority = historyOf(service).priority;
        try {
            Room room = cheapest(controls.roomsFor(service, snapshot), priority);
            if (room == null) {
                controls.explain(
                        service.key(), Explanations.waits(service, controls.regionsFor(service.key()), snapshot));
                return false;
            }
            String reason = priority.isFocused()
                    ? Explanations.goesForFocus(service, room, focus.orElseThrow())
                    : Explanations.goesAsBusy(service, room, whyTheFocusLeavesRoom(snapshot, focus));
            controls.juggle(room.requestFor(service).because(reason));
            if (priority.isFocused()) {
                settled.juggledUntil(System.nanoTime());
            }
        } catch (JuggleException e) {
            // A person's juggle that was under way has taken the room, and the next look will name it.
            if (e.isRefusal() && !pins(controls.snapshot()).equals(pins(snapshot))) {
                return true;
            }
            historyOf(service).failedAt = System.nanoTime();
            controls.explain(service.key(), Explanations.failed(service, e));
        }
        return true;
    }

    private static List<String> pins(Snapshot snapshot) {
        return snapshot.services().stream()
                .filter(ServiceStatus::pinned)
                .map(service -> service.key() + " " + service.regions())
                .toList();
    }

    private String whyTheFocusLeavesRoom(Snapshot snapshot, Optional<Application> focus) {
        if (settled.waitNanos() > 0) {
            return "the focus has yet to settle";
        }
        return focus.isEmpty()
                ? "no application has the focus"
                : Explanations.focusLeavesRoom(snapshot.services().stream()
                        .filter(service -> historyOf(service).priority.isFocused() && service.side() == Side.JAVA)
                        .toList());
    }

    private @Nullable Room cheapest(List<Room> rooms, Priority claimant) {
        Room best = null;
        long lowest = Long.MAX_VALUE;
        for (Room room : rooms) {
            // A spare region goes before any service, and a free one before that.
            long cost = room.occupants().isEmpty() ? 0 : 1;
            boolean allowed = true;
            for (ServiceStatus occupant : room.displaced()) {
                Priority priority = historyOf(occupant).priority;
                allowed &= priority.compareTo(claimant) < 0 && !occupant.hardwareOnly();
                cost += 2 * priority.weight();
            }
            if (allowed && cost < lowest) {
                best = room;
                lowest = cost;
            }
        }
        return best;
    }
}
